"""A taxon's name, stripped of what differs between databases."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_ACCESSION = re.compile(r"^[A-Z]{2}_\d{6,}(\.\d+)?[_ ]+")
_PREFIX = re.compile(r"^(?:[dkpcofgs]_+(?=[A-Z0-9])|(?:Candidatus|Ca\.?)[_ ]+)+")
_BVAB = re.compile(r"BVAB[-_ ]?(\d|TM7)", re.I)
_LATIN = re.compile(r"[A-Z][a-z]{3,}")
_ABOVE_GENUS = re.compile(r"[A-Z][a-z]+(aceae|ales)")
_OF_FAMILY = re.compile(r"\([A-Z][a-z]+aceae\)")
#: GTDB's _A, Greengenes2's _388775 and SILVA's _1 split a genus that others keep whole.
_SUFFIX = re.compile(r"[A-Z]{1,2}|\d+")
_EPITHET = re.compile(r"[a-z]{3,}|sp\d{6,}")
_NOT_EPITHETS = re.compile(
    r"spp|strain|str|subsp|serovar|group|subgroup|cluster|complex|clade|sensu|type|otu|oral|taxon"
    r"|genus|genera|species|genomosp|incertae|bacterium|un(classified|cultured|identified|known)"
    r"|organism|metagenome|other|gut|human|ribosomal"
)
#: Latin endings follow the genus, so Atopobium parvulum became Lancefieldella parvula.
_ENDING = re.compile(r"(us|um|a|is|e)$")


class Taxon(NamedTuple):
    """A genus, or a higher taxon if there is none, and a species. Either may list alternatives."""

    names: tuple[str, ...] = ()
    epithets: tuple[str, ...] = ()


def plain(name: str) -> str:
    """A name without its case, punctuation and rank prefix."""
    return re.sub(r"[\W_]+", " ", _bare(name)).strip().casefold()


def parse_taxon(text: str) -> Taxon:
    """Read a name such as `g_Escherichia.Shigella` or `Lactobacillus gasseri/johnsonii`."""
    if numbers := _BVAB.findall(text):
        return Taxon(tuple(f"bvab{number.lower()}" for number in numbers))
    text = _OF_FAMILY.sub("", text)
    first, *rest = re.split(r"[\s_]+", _bare(text))
    if not _LATIN.match(first):  # a placeholder, such as UBA629 or Family_XI
        return Taxon((plain(first),), _epithets(rest, ()))
    words = [word for word in re.split(r"[\s_./|,()-]+", _bare(text)) if word]
    genera = list(takewhile(_LATIN.fullmatch, words)) or [re.sub(r"\d+$", "", words[0])]
    rest = words[len(genera) :]
    if genera[0] == "Family" or (_ABOVE_GENUS.fullmatch(genera[0]) and _is_clade(rest)):
        return Taxon((plain(text),))  # one of SILVA's, such as Lachnospiraceae NK4A136 group
    return Taxon(tuple(genus.casefold() for genus in genera), _epithets(rest, genera))


def _bare(name: str) -> str:
    return _PREFIX.sub("", _ACCESSION.sub("", re.sub(r'["\[\]{}]', "", name).strip()))


def _is_clade(words: Sequence[str]) -> bool:
    return bool(words) and words[0][0].isupper() and not words[0].startswith("OTU")


def _epithets(words: Sequence[str], genera: Sequence[str]) -> tuple[str, ...]:
    kept = (word for word in words if word not in genera and not _SUFFIX.fullmatch(word))
    found = takewhile(
        lambda word: _EPITHET.fullmatch(word) and not _NOT_EPITHETS.fullmatch(word), kept
    )
    return tuple(_ENDING.sub("", word) for word in found)
