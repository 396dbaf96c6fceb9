"""Other names of a taxon, from synonyms.tsv. Each of its rows has a source, and a relation:

- `same`: two names of one taxon.
- `within`: the name was split from the other, or 16S reads cannot tell them apart. A species
  keeps its epithet in the older genus.
- `usually`: without a species, the name stands for the other in vaginal samples.
- `hides`: in GTDB and Greengenes2, the genus takes in the other.
"""

import csv
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product

from twoway.taxonomy.taxa import Taxon, parse_taxon

#: A genus or higher taxon, and the stem of a species' epithet or "".
Name = tuple[str, str]


@cache
def _rows(relation: str) -> dict[Name, list[Name]]:
    related: dict[Name, list[Name]] = {}
    lines = files("twoway.taxonomy").joinpath("synonyms.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        if row["relation"] == relation:
            (name,), (other,) = (_pairs(parse_taxon(row[column])) for column in ("name", "of"))
            related.setdefault(name, []).append(other)
    return related


def _pairs(taxon: Taxon) -> Iterator[Name]:
    return product(taxon.names, taxon.epithets or [""])


def _accepted(name: Name) -> Name:
    """The one of its names under which a taxon is compared."""
    genus, epithet = _rows("same").get(name, [name])[0]
    return _rows("same").get((genus, ""), [(genus, "")])[0][0], epithet


def accepted_names(taxon: Taxon) -> list[Name]:
    return [_accepted(name) for name in _pairs(taxon)]


def related(name: Name, relation: str) -> list[Name]:
    return [_accepted(other) for other in _rows(relation).get(name, [])]


def older_genus(genus: str) -> str:
    """The genus that this one was split from, or itself."""
    return next((older for older, epithet in related((genus, ""), "within") if not epithet), genus)


def key(name: Name) -> Name:
    """A species under its older genus, so that it is one species whichever genus it is given."""
    genus, epithet = name
    return (older_genus(genus), epithet) if epithet else name


def is_listed(taxon: Taxon) -> bool:
    """Whether a name is among the synonyms, which tells that one such as UBA629 is a taxon's."""
    relations = (_rows(relation) for relation in ("same", "within", "usually"))
    return any((name, "") in rows for rows in relations for name in taxon.names) or any(
        name.startswith("bvab") for name in taxon.names
    )
