"""From reads to a table."""

from typing import Annotated, Literal

from pydantic import Field

from twoway.settings.fields import (
    AS_LIST,
    AS_TYPED,
    Auto,
    Count,
    CountOrAuto,
    CountOrZero,
    CountZeroOrAuto,
    Flag,
    Option,
    Section,
    Share,
    Text,
    Texts,
    must_be,
)

Primer = Annotated[str, Field(pattern="^[ACGTURYSWKMBDHVNacgturyswkmbdhvn]{10,}$")]
Primers = Annotated[
    list[Primer | Annotated[list[Primer], Field(min_length=1)]],
    Field(max_length=2),
    AS_LIST,
    must_be("the forward and the reverse primer, each at least 10 IUPAC bases or a list of such"),
]
Window = Annotated[
    Annotated[list[Count], Field(min_length=2, max_length=2)] | Auto,
    AS_TYPED,
    must_be("two columns, such as [502, 1868], or auto"),
]
Bias = Annotated[
    Literal[0] | Annotated[float, Field(gt=1)], AS_TYPED, must_be("a number above 1, or 0")
]
Percentage = Annotated[int, Field(ge=0, le=100), must_be("a percentage from 0 to 100")]


class Clean(Section):
    """Cleaning the reads."""

    region: Annotated[Text | None, Option("NAME")] = None
    """The amplified region: V1-V2, V1-V3, V3-V4, V3-V5, V4, V4-V5 and so on; or give primers."""
    primers: Annotated[Primers, Option("F,R")] = []
    """Forward and reverse, each 5' to 3'; a list in place of one is a mix."""
    primer_diffs: CountOrZero = 2
    """Mismatches allowed in a primer."""
    barcode_diffs: CountOrZero = 1
    """Mismatches allowed in a barcode."""
    pairs: Literal["auto", "merge", "first"] = "auto"
    """Illumina: merge, or first for the first reads alone; auto merges unless that loses taxa."""
    max_errors: Annotated[float, Field(gt=0), must_be("a number above 0")] = 1.0
    """ASVs: most expected errors in a read that is evidence for a sequence."""
    min_reads: Annotated[int, Field(ge=3), AS_TYPED, must_be("a whole number from 3")] = 8
    """ASVs: fewest reads of one in the whole study; half as many if none other is within 3%."""
    cut_to: CountZeroOrAuto = "auto"
    """ASVs: the length that unmerged reads are cut to; 0 keeps them whole."""
    denoise: Literal["auto", "flowgrams", "quality"] = "auto"
    """454: flowgrams, or quality for the quality window; auto needs all runs alike."""
    min_flows: CountOrAuto = "auto"
    """454: shorter flowgrams are dropped."""
    max_flows: CountOrAuto = "auto"
    """454: longer flowgrams are cut."""
    denoise_iterations: Annotated[int, Field(ge=10), must_be("a whole number from 10")] = 10
    """454: most iterations of shhh.flows, from 10; mothur's own limit is 1000."""
    quality_window: Count = 50
    """Reads without mates or flowgrams: bases in the sliding window."""
    quality_average: CountZeroOrAuto = "auto"
    """The mean quality in that window below which a read is cut; 0 for none."""
    min_length: CountOrAuto = "auto"
    """Bases after trimming."""
    max_length: CountOrAuto = "auto"
    max_ambiguous: CountOrZero = 0
    """N bases in a read."""
    max_homopolymer: Count = 8
    window: Window = "auto"
    """[start, end], the columns of the reference alignment that reads must span."""
    trim_reference: Flag = True
    """Align to the amplified region only, which is faster."""
    precluster_diffs: CountZeroOrAuto = "auto"
    """auto allows one difference in 100 bases."""
    chimeras: Literal["vsearch", "uchime"] = "vsearch"
    """vsearch or uchime."""
    confidence: Percentage = 80
    """Bootstrap percentage that a taxon name needs."""
    unwanted: Texts = ["Chloroplast", "Mitochondria", "unknown", "Archaea", "Eukaryota"]
    """Lineages to remove."""
    min_kept: Share = 0.3
    """Stop if cleaning keeps less than this share of the reads."""
    max_bias: Bias = 2.0
    """Stop if an abundant taxon keeps this many times fewer of its reads than others; 0 never."""
    batch_size: CountOrAuto = "auto"
    """Samples in one cleaning job."""


class Otus(Section):
    """Grouping the cleaned reads."""

    method: Annotated[Literal["auto", "asv", "opti", "average"], Option()] = "auto"
    """asv (exact sequences), opti (OptiClust) or average (average neighbour).
    auto is asv for Illumina reads and opti for 454 and Ion Torrent.
    """
    cutoff: Annotated[float, Field(gt=0, le=0.2), must_be("a distance above 0, up to 0.2")] = 0.03
    """opti and average: the distance within an OTU."""
