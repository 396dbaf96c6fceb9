"""The steps of cleaning as users are told of them, and stopping when one loses too much."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from twoway.errors import TwowayError


class Step(NamedTuple):
    name: str
    reason: str  # why it drops a read
    advice: str  # the likely cause when it drops most of them, or most of one taxon


_FORWARD = "set clean.pairs: first to use the first reads alone"
#: The steps of all routes, by the ending of their column in samples.tsv. A route has only some.
STEPS = {
    "raw": Step("Raw reads", "", ""),
    "flows": Step(
        "Flowgram trimming",
        "too few clean flows, or errors in the barcode or primer",
        "the flowgrams are shorter than clean.min_flows",
    ),
    "quality": Step(
        "Quality trimming",
        "poor quality from the first bases on",
        "qualities are below clean.quality_average from the start of the reads",
    ),
    "merged": Step(
        "Pair merging",
        "the two reads do not overlap",
        f"the pairs are too short or too poor to overlap: {_FORWARD}",
    ),
    "primers": Step(
        "Primer removal",
        "no primer at the start",
        "the reads have other primers than clean.region or clean.primers names",
    ),
    "length": Step(
        "Length filter",
        "too short or too long",
        "the reads are shorter than clean.cut_to, or outside clean.min_length and clean.max_length",
    ),
    "screened": Step(
        "Screening",
        "too short or too long, N bases or long homopolymers",
        "the reads are outside clean.min_length and clean.max_length, or over clean.max_ambiguous "
        f"or clean.max_homopolymer; if pairs disagree where they overlap, {_FORWARD}",
    ),
    "aligned": Step(
        "Alignment",
        "not spanning the region that all reads share",
        "the reads do not span clean.window, come from several regions, "
        "or are not of the gene in reference.alignment",
    ),
    "denoised": Step(
        "Denoising",
        "near no sequence that enough good reads show",
        "the reads are too few or too poor for any sequence to recur: see clean.max_errors and "
        f"clean.min_reads, or {_FORWARD}",
    ),
    "chimeras": Step(
        "Chimera removal",
        "a join of two more abundant sequences",
        "the PCR made many chimeras, or primers are still on the reads",
    ),
    "lineages": Step(
        "Lineage removal",
        "of an unwanted lineage, or of none",
        "the reads are of taxa in clean.unwanted (host DNA, chloroplasts, archaea), "
        "or reference.sequences does not know them",
    ),
}


def check_losses(left: Mapping[str, int], least: float, of: str = "the reads") -> None:
    """Refuse to go on if the steps left under a share `least` of the reads."""
    raw, *_, final = left.values()
    if not raw:
        raise TwowayError(
            "the samples have no reads: the files are empty, or no read starts with their barcodes"
        )
    if final and final >= least * raw:
        return
    kept = {step: left[step] / left[before] for before, step in pairwise(left) if left[before]}
    worst = min(kept, key=kept.__getitem__)
    raise TwowayError(
        f"cleaning kept {final / raw:.0%} of {of}, under clean.min_kept: "
        f"{STEPS[worst].name.lower()} lost {1 - kept[worst]:.0%} of what reached it. "
        f"Most likely {STEPS[worst].advice}"
    )
