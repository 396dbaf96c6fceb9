"""16S primers: the common ones, finding them in reads, and cutting them off."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import edlib
from Bio.Data.IUPACData import ambiguous_dna_complement, ambiguous_dna_values

from twoway.errors import TwowayError
from twoway.reads.gene import strands

#: Named by position in E. coli. Each is written to cover its usual variants.
COMMON = {
    "27F": "AGRRTTYGATYHTGGYTYAG",
    "341F": "CCTAYGGGDBGCWSCAG",
    "515F": "GTGYCAGCMGCCGCGGTAA",
    "799F": "AACMGGATTAGATACCCKG",
    "967F": "MWACGCGARRAACCTTACC",
    "338R": "GCWGCCWCCCGTAGGWGT",
    "534R": "ATTACCGCGGCTGCTGG",
    "805R": "GACTACNVGGGTWTCTAATCC",
    "806R": "GGACTACNVGGGTWTCTAAT",
    "926R": "CCGYCAATTYMTTTRAGTTT",
    "1046R": "CGACRRCCATGCANCACCT",
    "1193R": "ACGTCATCCCCACCTTCC",
    "1392R": "ACGGGCGGTGWGTRC",
    "1492R": "RGYTACCTTGTTACGACTT",
}
REGIONS = {
    region: (COMMON[forward], COMMON[reverse])
    for region, forward, reverse in [
        ("V1-V2", "27F", "338R"),
        ("V1-V3", "27F", "534R"),
        ("V1-V9", "27F", "1492R"),
        ("V3", "341F", "534R"),
        ("V3-V4", "341F", "805R"),
        ("V3-V5", "341F", "926R"),
        ("V4", "515F", "806R"),
        ("V4-V5", "515F", "926R"),
        ("V5-V6", "799F", "1046R"),
        ("V5-V7", "799F", "1193R"),
        ("V6", "967F", "1046R"),
        ("V6-V8", "967F", "1392R"),
    ]
}
#: How far into a read a primer may end: after an adapter, a barcode and a spacer.
REACH = 80

_COMPLEMENT = str.maketrans(ambiguous_dna_complement)
#: Each code with each base that it stands for, as edlib takes them.
IUPAC = [(code, base) for code, bases in ambiguous_dna_values.items() for base in bases]


class Primers(NamedTuple):
    """The forward and the reverse mix, each 5' to 3'. An unknown one is empty."""

    forward: tuple[str, ...] = ()
    reverse: tuple[str, ...] = ()


class Match(NamedTuple):
    diffs: int
    start: int
    end: int


@dataclass(frozen=True)
class Survey:
    """What some reads start with."""

    share: float  # of the reads that carry a primer
    direction: str | None = None  # forward or reverse: the primer that most of those carry
    barcode: str = ""  # what most often comes before that primer
    barcode_share: float = 0  # of the reads with that primer, the share with this barcode


def chosen_primers(region: str | None, primers: Sequence[str | Sequence[str]]) -> Primers:
    """The primers that the settings name: those given, or else the region's."""
    if region and not primers:
        numbers = re.findall(r"\d", re.sub("(?i)16S", "", region))
        name = "-".join(f"V{number}" for number in dict.fromkeys(numbers[:1] + numbers[-1:]))
        if name not in REGIONS:
            raise TwowayError(
                f"unknown region {region}: name one of {', '.join(REGIONS)}, or give the primers"
            )
        primers = REGIONS[name]
    mixes = ([mix] if isinstance(mix, str) else mix for mix in primers)
    return Primers(*(tuple(map(plain, mix)) for mix in mixes))


def with_sheet_primer(primers: Primers, primer: str, direction: str) -> Primers:
    """A sheet names the primer that its reads start with, whichever end of the gene that is."""
    mix = tuple(dict.fromkeys(map(plain, primer.replace(",", " ").split())))
    return primers._replace(**{direction: mix}) if mix else primers


def plain(primer: str) -> str:
    """In capitals, with inosine as any base and uracil as thymine."""
    return primer.upper().replace("I", "N").replace("U", "T")


def reverse_complement(sequence: str) -> str:
    return sequence.translate(_COMPLEMENT)[::-1]


def find(mix: Iterable[str], sequence: str, diffs: int) -> Match | None:
    """The best match of any primer of a mix, with at most `diffs` substitutions and gaps."""
    matches = []
    for primer in mix if sequence else ():
        found = edlib.align(primer, sequence, "HW", "locations", diffs, IUPAC)
        # Of equal matches, the one as long as the primer has a substitution, not a gap.
        for start, last in found["locations"]:
            misfit = abs(last + 1 - start - len(primer))
            matches.append((found["editDistance"], misfit, start, last + 1))
    if not matches:
        return None
    edits, _, start, end = min(matches)
    return Match(edits, start, end)


def survey(sequences: Iterable[str], primers: Primers, diffs: int = 2) -> Survey:
    """Whether reads start with these primers, in which direction, and after which barcode."""
    heads = Counter(sequence[:REACH].upper() for sequence in sequences)
    barcodes: dict[str, Counter[str]] = {"forward": Counter(), "reverse": Counter()}
    for head, count in heads.items():
        for direction, mix in primers._asdict().items():
            if match := find(mix, head, diffs):
                barcodes[direction][head[: match.start]] += count
                break
    direction = max(barcodes, key=lambda name: barcodes[name].total())
    before = barcodes[direction]
    if not before:
        return Survey(0)
    barcode = before.most_common(1)[0][0]
    alike = sum(n for other, n in before.items() if _edits(other, barcode) <= 2)
    share = sum(map(Counter.total, barcodes.values())) / heads.total()
    return Survey(share, direction, barcode, alike / before.total())


def recognise(sequences: Sequence[str], diffs: int = 2) -> Primers:
    """The common primers at either end of many of these reads."""
    ends = [list(sequences), [reverse_complement(sequence) for sequence in sequences]]
    best = {"F": (0.3, ""), "R": (0.3, "")}
    for (name, primer), reads in product(COMMON.items(), ends):
        allowed = min(diffs, len(primer) // 8)
        found = ((read, find([primer], read[:REACH].upper(), allowed)) for read in reads)
        outside = [read[: match.start] for read, match in found if match]
        # With more of the gene beyond it, this is only a site where the reads happen to end.
        if outside and (strands(outside) != 0).mean() < 0.3:
            best[name[-1]] = max(best[name[-1]], (len(outside) / len(reads), primer))
    forward, reverse = (primer for _, primer in best.values())
    # Each of these matches the other's reads. By the region, like studies get like ends.
    if reverse in (COMMON["805R"], COMMON["806R"]):
        reverse = COMMON["805R" if forward == COMMON["341F"] else "806R"]
    return Primers(*((primer,) if primer else () for primer in (forward, reverse)))


def describe(primers: Primers) -> str:
    names = {primer: name for name, primer in COMMON.items()}
    return " and ".join("/".join(names.get(p, p) for p in mix) for mix in primers if mix)


def amplicon(sequence: str, primers: Primers, diffs: int) -> tuple[str, bool] | None:
    """What lies between a read's primers, and whether it started at the reverse one.

    None if it starts with neither. A read need not reach the far primer.
    """
    for backward, (near, far) in enumerate([primers, primers[::-1]]):
        if match := find(near, sequence[:REACH], diffs):
            return without_tail(sequence[match.end :], far, diffs), bool(backward)
    return None


def without_tail(sequence: str, far: Iterable[str], diffs: int) -> str:
    """A read up to the primer at the other end of its amplicon."""
    match = find(map(reverse_complement, far), sequence, diffs)
    return sequence[: match.start] if match else sequence


def _edits(first: str, second: str) -> int:
    return edlib.align(first, second)["editDistance"]
