"""Lineages from the strings of Greengenes, SILVA, GTDB, RDP and MetaPhlAn, or from names."""

import re
from collections.abc import Iterable, Sequence

from twoway.headings import RANKS

#: A name or "" for each of RANKS. The species is the full name, as in Lactobacillus_iners.
Lineage = tuple[str, ...]
UNKNOWN: Lineage = ("",) * len(RANKS)

_PREFIX = re.compile(r"(?:(?P<letter>sk|[dkpcofgst])(?:__|:)|D_(?P<level>\d+)__)")
_ROOTED = re.compile(r"(Root|Bacteria|Archaea|Eukaryota)(\(\d+\))?[;|]")
_LEVELS = {"sk": 0, "d": 0, "t": len(RANKS)} | {rank[0]: at for at, rank in enumerate(RANKS)}
_NO_NAME = re.compile(
    r"na|nan|none|other|_*|spp?\.?|(un(classified|cultured|identified|assigned|known)|ambiguous)"
    r"(\b|_).*|.*[_ ](unclassified|spp?\.?|bacterium)|.*metagenome|bacterium|human_gut",
    re.I,
)
_LATIN = re.compile(
    r"(?<![A-Za-z])(?:[A-Z][a-z]*(?:bacter|bacteri(?:um|a)|bacill(?:us|i)|coccus|monas|spira|vibrio"
    r"|myces|plasma|philus|oides|idium|obium|aceae|ales|cutes|detes|ota|sphaera|culum|[a-z]{3}ella)"
    r"|Sneathia|Dialister|Blautia|Roseburia|Alistipes|Akkermansia|Escherichia|Neisseria|Rothia"
    r"|Finegoldia|Mobiluncus|Dorea|Treponema|Gemella|Fannyhessea|Bacillus|Vibrio|Candida|Bacteria"
    r"|BVAB)(?![a-z])"
)
_SHORT_BINOMIAL = re.compile(r"[A-Z]\.[ _]?[a-z]{4,}$")
_ACCESSION = r"(?:[A-Z]{1,4}_?\d{5,}(?:\.\d+)*[_ ]+)"
_NAME = re.compile(
    rf"{_ACCESSION}?(?:(?P<letter>[dkpcofgs])_+)?_?(?:Candidatus[_ ])?(?P<first>[A-Z][a-z]{{2,}})"
    r"(?:[_ .]+(?P<epithet>[a-z]{3,}))?(?![A-Za-z])"
)
_NOT_EPITHETS = {"cluster", "group", "genus", "family", "sensu", "incertae", "type", "spp", "otu"}
_NOT_GENERA = re.compile(r".*([bB]acteria|ota|cutes|detes|ae)|Incertae|Others?|Total|Un?known")


def is_lineage(text: str) -> bool:
    return bool(_PREFIX.match(text) or _ROOTED.match(text))


def is_taxon(text: str) -> bool:
    """Whether a label is surely a microbe's name. Many real names are not recognised."""
    return bool(_LATIN.search(text) or _SHORT_BINOMIAL.match(text) or _PREFIX.match(text))


def has_accession(text: str) -> bool:
    return bool(re.match(_ACCESSION, text))


def split_lineage(text: str) -> list[str]:
    """The parts of a lineage. R turns the semicolons in a heading into points."""
    return [part.strip() for part in re.split(r"[;|]|[,.]+ ?(?=[pcofgs](?:__|:))", text)]


def parse_lineage(text: str) -> Lineage:
    return from_parts(split_lineage(text))


def from_parts(parts: Iterable[str]) -> Lineage:
    """A lineage from names in order. A prefix such as g__ gives a name's rank."""
    names = list(UNKNOWN)
    level = -1
    for part in parts:
        name = re.sub(r'\([\d.]+\)$|"', "", part).strip()
        if level < 0 and name.lower() in ("root", "cellular organisms"):
            continue
        level += 1
        if prefix := _PREFIX.match(name):
            level = _LEVELS[prefix["letter"]] if prefix["letter"] else int(prefix["level"])
            name = name[prefix.end() :].strip()
        if level < len(RANKS) and not _NO_NAME.fullmatch(name):
            names[level] = names[level] or name
    names[-1] = _species(names[-2], names[-1])
    return tuple(names)


def from_names(labels: Sequence[str]) -> list[Lineage]:
    """What features' own names tell of their lineages."""
    mostly_taxa = sum(map(is_taxon, labels)) >= len(labels) / 4
    return [
        parse_lineage(label)
        if is_lineage(label)
        else _from_name(label)
        if mostly_taxa or is_taxon(label) or has_accession(label)
        else UNKNOWN
        for label in labels
    ]


def _from_name(label: str) -> Lineage:
    match = _NAME.match(re.sub(r'["\[\]{}]', "", label))
    if not match or _NO_NAME.fullmatch(match["first"]):
        return UNKNOWN
    first, epithet = match["first"], match["epithet"]
    letter = match["letter"] or {"ceae": "f", "ales": "o"}.get(first[-4:])
    if letter not in (None, "g", "s"):
        return from_parts([f"{letter}__{first}"])
    if _NOT_GENERA.fullmatch(first):
        return UNKNOWN
    return from_parts([f"g__{first}", epithet if epithet and epithet not in _NOT_EPITHETS else ""])


def _species(genus: str, name: str) -> str:
    if name[:1].islower():
        name = f"{genus} {name}" if genus else ""
    elif genus and re.fullmatch(rf"{re.escape(genus)}[a-z]+", name):  # early Greengenes
        name = f"{genus} {name.removeprefix(genus)}"
    return "_".join(name.split())
