"""Lineages from the strings of Greengenes, SILVA, GTDB, RDP and MetaPhlAn, or from names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from twoway.headings import RANKS
from twoway.taxonomy.abbreviations import spelt_out

#: A name or "" for each of RANKS. The species is the full name, as in Lactobacillus_iners.
Lineage = tuple[str, ...]
UNKNOWN: Lineage = ("",) * len(RANKS)

_LEVELS = (
    dict.fromkeys(("sk", "d", "superkingdom", "domain"), 0)
    | dict.fromkeys(("t", "strain", "subspecies"), len(RANKS))
    | {word: at for at, rank in enumerate(RANKS) for word in (rank, rank[0])}
)
_PREFIX = re.compile(rf"(?P<rank>{'|'.join(_LEVELS)})(?:__|:)|D_(?P<level>\d+)__")
_DOMAIN = r"(Bacteria|Archaea|Eukaryota|Viruses|Fungi)"
_ROOTED = re.compile(rf"(root|cellular organisms|{_DOMAIN})(\([\d.]+\))? ?[;|]", re.I)
_PATH = re.compile(r"[A-Z][a-z]{4,}(; ?([A-Z][a-z]{3,}[^;]*|__)){2}")
# Ranks between the seven, which NCBI and RDP list: kingdoms, subclasses, suborders and clades.
_KINGDOM = re.compile(r"\w+(ati|_none)|Fungi|Metazoa|Viridiplantae|Opisthokonta|Dikarya|.+ group")
_SUBRANK = re.compile(r"[A-Z][a-z]+(ineae|mycotina|(bacter|microb|mycet|rupt)idae)")
_SUPPORT = re.compile(r"\d+\.\d+")  # a confidence that stands between the names
_ENDINGS = {RANKS.index("order"): "ales", RANKS.index("family"): "aceae"}
_NO_NAME = re.compile(
    r"na|nan|none|other|_*|_+\d+|spp?\.?|(un(classified|cultured|identified|assigned|known)|ambiguous)"
    r"(\b|_).*|.*[_ ](unclassified|spp?\.?|bacterium)|.*metagenome|bacterium|human_gut",
    re.I,
)
_LATIN = re.compile(
    r"(?<![A-Za-z])(?:[A-Z][a-z]*(?:bacter|bacteri(?:um|a)|bacill(?:us|i)|coccus|monas|spira|vibrio"
    r"|myces|plasma|philus|oides|idium|obium|aceae|cutes|detes|sphaera|culum|spirillum|spora|planes"
    r"|mycetes|chaetes|flexi|microbia|[a-z]{3}(?:ella|ales|ota|stipes|granulum|fractor))"
    r"|Sneathia|Dialister|Blautia|Roseburia|Alistipes|Akkermansia|Escherichia|Neisseria|Rothia"
    r"|Finegoldia|Mobiluncus|Dorea|Treponema|Gemella|Fannyhessea|Bacill(?:us|i)|Vibrio|Candida|Bacteria"
    r"|Clostridia|Bacteroidia|et rel|BVAB|Candidatus|Ca[._ ]+[A-Z][a-z]{4,})(?![a-z])"
)
_SHORT_BINOMIAL = re.compile(r"[A-Z]\.[ _.]?[a-z]{4,}$")

_CONFIDENCE = re.compile(r'\([\d.]+%?\)$|"')
_ACCESSION = r"(?:[A-Z]{1,4}_?\d{5,}(?:\.\d+)*[_ ]+)"
_NAME = re.compile(
    rf"{_ACCESSION}?(?:(?P<letter>[dkpcofgs])_+)?_?(?:Ca(?:ndidatus|\.)?[_ ])?"
    r"(?P<first>[A-Z][a-z]{2,})(?:[_ .]+(?P<epithet>[a-z]{3,}))?(?![A-Za-z])"
)
_NOT_EPITHETS = {"cluster", "group", "genus", "family", "sensu", "incertae", "type", "spp", "otu"}
_NOT_GENERA = re.compile(r".*([bB]acteria|ota|cutes|detes|ae)|Incertae|Others?|Total|Un?known")


def is_lineage(text: str) -> bool:
    return bool(_PREFIX.match(text) or _ROOTED.match(text) or _PATH.match(text))


@lru_cache(maxsize=2**16)
def is_taxon(text: str) -> bool:
    """Whether a label is surely a microbe's name. Many real names are not recognised."""
    return bool(
        _LATIN.search(text)
        or _SHORT_BINOMIAL.match(text)
        or is_lineage(text)
        or spelt_out(text) != text
    )


def in_usual_case(labels: Sequence[str]) -> Sequence[str]:
    """The labels, capitalised if that shows more taxa: all may be in upper or in lower case."""
    some = labels[:200]
    if sum(is_taxon(label.capitalize()) for label in some) <= 2 * sum(map(is_taxon, some)):
        return labels
    return [label.capitalize() if label.islower() or label.isupper() else label for label in labels]


def without_prefix(name: str) -> str:
    return name[prefix.end() :].strip() if (prefix := _PREFIX.match(name)) else name


def has_accession(text: str) -> bool:
    return bool(re.match(_ACCESSION, text))


def split_lineage(text: str) -> list[str]:
    """The parts of a lineage. R turns the semicolons in a heading into points."""
    return [part.strip() for part in re.split(r"[;|]|[,.]+ ?(?=[pcofgs](?:__|:))", text)]


def parse_lineage(text: str) -> Lineage:
    return from_parts(split_lineage(text))


def from_paths(paths: Sequence[tuple[str, ...]]) -> list[Lineage]:
    """The lineages of one table, in which a kingdom seen in one lineage is known in all."""
    unique = {p: (names, _surplus(names)) for p in set(paths) for names in [_names(p)]}
    kingdoms = {names[1] for names, surplus in unique.values() if surplus > 0}
    kingdoms -= {names[1] for names, surplus in unique.values() if names[3:] and not surplus}
    found = {
        path: _ranked(names, surplus or int(len(names) > 1 and names[1] in kingdoms))
        for path, (names, surplus) in unique.items()
    }
    return [found[path] for path in paths]


def from_parts(parts: Iterable[str]) -> Lineage:
    """A lineage from names in order. A prefix such as g__ gives a name's rank."""
    return from_paths([tuple(parts)])[0]


def _names(parts: Iterable[str]) -> list[str]:
    """The parts without confidences, quotes, the root, and ranks that are none of the seven."""
    names = [name for name in map(_bare, parts) if name is not None]
    if all(name.startswith(f"D_{n}__") for n, name in enumerate(names)):  # places, and not ranks
        names = list(map(without_prefix, names))
    while names and names[0].lower() in ("root", "cellular organisms"):
        del names[0]
    while names[1:] and _KINGDOM.fullmatch(names[1]) and not _PREFIX.match(names[1]):
        del names[1]
    return names


@lru_cache(maxsize=2**16)
def _bare(part: str) -> str | None:
    name = _CONFIDENCE.sub("", part).strip()
    return None if _SUBRANK.fullmatch(name) or _SUPPORT.fullmatch(name) else name


def _surplus(names: list[str]) -> int:
    """How many places too late the order or the family stands, as their endings show."""
    if names and _PREFIX.match(names[0]):
        return 0
    shifts = [
        at - level
        for level, ending in _ENDINGS.items()
        for at, name in enumerate(names)
        if name.endswith(ending) and not _NO_NAME.fullmatch(name)
    ]
    return 0 if 0 in shifts or not shifts else shifts[0]


def _ranked(names: list[str], surplus: int) -> Lineage:
    if surplus > 0:
        names = [names[0], *names[1 + surplus :]]
    elif surplus < 0:  # ranks are left out: the top ones, or those that have no name
        at = 0
        if re.fullmatch(_DOMAIN, names[0]):
            at = next(n for n, name in enumerate(names) if name.endswith(("ales", "aceae")))
        names = [*names[:at], *[""] * -surplus, *names[at:]]
    lineage = list(UNKNOWN)
    level = -1
    for name in names:
        stated, name = _level_and_name(name)
        level = level + 1 if stated is None else stated
        if level < len(RANKS):
            lineage[level] = lineage[level] or name
    lineage[-1] = _species(lineage[-2], lineage[-1])
    return tuple(lineage)


@lru_cache(maxsize=2**16)
def _level_and_name(part: str) -> tuple[int | None, str]:
    """The level that a prefix gives, if any, and the name unless it is a placeholder."""
    level, name = None, without_prefix(part)
    if prefix := _PREFIX.match(part):
        level = _LEVELS[prefix["rank"]] if prefix["rank"] else int(prefix["level"])
    return level, "" if _NO_NAME.fullmatch(name) else name


def from_names(labels: Sequence[str]) -> list[Lineage]:
    """What features' own names tell of their lineages."""
    labels = in_usual_case(labels)
    taxa = list(map(is_taxon, labels))
    mostly_taxa = sum(taxa) >= len(labels) / 4
    paths = [
        tuple(split_lineage(label))
        if is_lineage(label) or label.count(";") > 1
        else _from_name(label)
        if mostly_taxa or is_sure or has_accession(label)
        else ()
        for label, is_sure in zip(labels, taxa, strict=True)
    ]
    return from_paths(paths)


def _from_name(label: str) -> tuple[str, ...]:
    match = _NAME.match(spelt_out(re.sub(r'["\[\]{}]', "", label)))
    if not match or _NO_NAME.fullmatch(match["first"]):
        return (f"s__{label}",) if _SHORT_BINOMIAL.match(label) else ()
    first, epithet = match["first"], match["epithet"]
    letter = match["letter"] or {"ceae": "f", "ales": "o"}.get(first[-4:])
    if letter not in (None, "g", "s"):
        return (f"{letter}__{first}",)
    if _NOT_GENERA.fullmatch(first):
        return ()
    return (f"g__{first}", epithet if epithet and epithet not in _NOT_EPITHETS else "")


def _species(genus: str, name: str) -> str:
    if name[:1].islower() and not (genus and name.startswith(genus)):
        name = f"{genus} {name}" if genus else ""
    elif genus and _SHORT_BINOMIAL.match(name) and name[0] == genus[0]:
        name = f"{genus} {name[2:].lstrip(' _.')}"
    elif (
        genus and name.startswith(genus) and re.fullmatch("[a-z]+", name[len(genus) :])
    ):  # early Greengenes
        name = f"{genus} {name.removeprefix(genus)}"
    return "_".join(name.split())
