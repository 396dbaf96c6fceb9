"""Matching a table's features to those of a model or of reference centres, by name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.headings import RANKS
from twoway.taxonomy import lineages, synonyms
from twoway.taxonomy.naming import is_feature_id
from twoway.taxonomy.ranks import complete
from twoway.taxonomy.synonyms import Name
from twoway.taxonomy.taxa import Taxon, parse_taxon, plain

MAIN_SPECIES = 0.8  # of a genus in the centres; the genus alone then stands for that species
USED = 0.1  # of a genus in the centres, for their feature without a species to take the table's
DECISIVE = 0.5  # the rise in two centres' similarity when the species of a genus are pooled
_GTDB = re.compile(r"[a-z]_(?:[A-Z]{1,2}|\d{5,})(?![^_ ;])|[_ ]sp\d{9}")


@dataclass(frozen=True)
class Matching:
    """What each feature of a table is, in the terms of some centres."""

    centres: pd.DataFrame  # proportions, as they were given
    #: By feature: its `taxon`; what it `matched` and `how`, or missing; its mean `share`; and
    #: `undecided`, its genus if the centres turn on which species that is, or missing.
    features: pd.DataFrame
    #: The name of each of the centres' features. Those that the table does not split are pooled.
    columns: pd.Series

    @property
    def names(self) -> pd.Series:
        """Each feature's name among the centres', or else one that none of theirs has."""
        own = self.features["taxon"]
        return self.features["matched"].fillna(own.mask(own.isin(self.columns), own + " (other)"))

    def pool(self, centres: pd.DataFrame) -> pd.DataFrame:
        return centres.T.groupby(self.columns, sort=False).sum().T

    def pool_counts(self, centres: Counts) -> Counts:
        return centres.on_features(pd.Index(self.columns.unique(), name="feature"), self.columns)

    @property
    def renamed(self) -> pd.Index:
        """The centres' features, and then the table's that match none."""
        return pd.Index(pd.concat([self.columns, self.names]).unique(), name="feature")

    def counts(self, counts: Counts) -> Counts:
        return counts.on_features(self.renamed, self.names)


class _Feature(NamedTuple):
    label: str  # its own name, or its lowest taxon's
    names: list[Name]  # alternatives; none if it is no taxon
    higher: list[str]  # from its family up

    @property
    def genus(self) -> str:
        return self.names[0][0] if self.names else ""

    @property
    def has_species(self) -> bool:
        return bool(self.names and self.names[0][1])


def match_features(
    centres: pd.DataFrame, counts: Counts, taxonomy: pd.DataFrame | None
) -> Matching:
    """Match by name, then by species, genus and family under any database's names."""
    known = _Known(centres)
    features = _describe(counts.features, taxonomy)
    rows = [
        known.find(name, feature) for name, feature in zip(counts.features, features, strict=True)
    ]
    table = pd.DataFrame(rows, counts.features, ["matched", "how"], dtype="str")
    # As VALENCIA does, the sequences of one taxon count together even if the centres lack it.
    labels = [
        f.label if known.are_taxa else name
        for name, f in zip(counts.features, features, strict=True)
    ]
    table.insert(0, "taxon", labels)
    table["share"] = counts.proportions().sum(axis=0) / max(np.count_nonzero(counts.totals), 1)
    genus = pd.Series([feature.genus for feature in features], counts.features)
    unnamed = (genus != "") & ~np.array([feature.has_species for feature in features])
    table["undecided"] = pd.Series(dtype="str")

    columns = pd.Series(centres.columns, centres.columns)
    if (table["how"].dropna() != "name").any():  # the centres' own names would have the newer one
        found = set(table["matched"])
        for newer, older in known.splits():
            columns[newer] = older if older in found and newer not in found else newer
    for name in genus[unnamed].unique():
        members, rows_of = known.members.get(name, []), unnamed & (genus == name)
        if known.turn_on(members):
            placed = table["matched"].isin(centres.idxmax(axis=1))
            table.loc[rows_of & ~placed, "undecided"] = name.capitalize()
        elif hidden := _hidden_in(name, known, table, rows_of):
            table.loc[rows_of, "undecided"] = f"{name.capitalize()} or {hidden.capitalize()}"
        elif known.needs_species(name) and _mostly_unnamed(table, rows_of, members):
            columns[members] = pooled = f"{name.capitalize().replace('Bvab', 'BVAB')} spp."
            table.loc[rows_of | table["matched"].isin(members), ["matched", "how"]] = (
                pooled,
                "genus",
            )
    return Matching(centres, table, columns)


def _mostly_unnamed(table: pd.DataFrame, unnamed: pd.Series, members: list[str]) -> bool:
    """Whether most of a genus lacks a species that the centres have, and their name for that."""
    loose = unnamed & (table["how"] != "name") & (table["how"] != "main species")
    return bool(
        table["share"][loose].sum() > table["share"][~loose & table["matched"].isin(members)].sum()
    )


def _hidden_in(genus: str, known: "_Known", table: pd.DataFrame, rows: pd.Series) -> str:
    """A genus of the centres that a table with GTDB's names mostly gives under this other one."""
    for hidden, _ in synonyms.related((genus, ""), "hides"):
        theirs = known.members.get(hidden, [])
        found = table["share"][table["matched"].isin(theirs)].sum()
        if (
            theirs
            and table["share"][rows].sum() > found
            and any(map(_GTDB.search, [*table.index, *table["taxon"]]))
        ):
            return hidden
    return ""


def _describe(names: pd.Index, taxonomy: pd.DataFrame | None) -> list[_Feature]:
    """Each feature's taxon, from its lineage, or from its own name where that says more."""
    described: dict[tuple[str, ...], _Feature] = {}
    features = []
    for name, *lineage in complete(taxonomy, names)[list(RANKS)].itertuples(name=None):
        coded = is_feature_id(name) or lineages.is_lineage(name) or name.isdecimal()
        own = "" if coded else name
        if (texts := (own, *lineage)) not in described:
            described[texts] = _feature(own, lineage)
        features.append(described[texts]._replace(label=described[texts].label or name))
    return features


def _feature(name: str, lineage: list[str]) -> _Feature:
    *higher, genus, species = lineage
    higher = [text for text in reversed(higher) if text]
    texts = [text for text in (species, genus, *higher[:1]) if text]
    own = parse_taxon(name) if name else Taxon()
    given = parse_taxon(texts[0]) if texts else Taxon()
    if species and genus and not given.epithets:  # such as uncultured_Eubacterium, of any genus
        texts, given = texts[1:], parse_taxon(genus)
    is_taxon = bool(texts) or lineages.is_taxon(name) or synonyms.is_listed(own)
    says_more = not genus or synonyms.is_listed(own) or own.names[:1] == given.names[:1]
    if (
        name
        and is_taxon
        and says_more
        and (len(own.epithets) >= len(given.epithets) or "BVAB" in name)
    ):
        return _Feature(texts[0] if own == given else name, synonyms.accepted_names(own), higher)
    return _Feature(texts[0] if texts else name, synonyms.accepted_names(given), higher)


class _Known:
    """The centres' features, by each of their names. Of several with one name, the largest wins."""

    def __init__(self, centres: pd.DataFrame) -> None:
        self.centres, self.mass = centres, centres.sum()
        self.gram = centres.to_numpy() @ centres.to_numpy().T
        order = self.mass.sort_values(kind="stable", ascending=False).index
        self.spelt: dict[str, str] = {}
        self.named: dict[Name, str] = {}
        self.members: dict[str, list[str]] = {}
        self.with_species: set[str] = set()
        taxa = 0.0
        for column, feature in zip(order, _describe(order, None), strict=True):
            self.spelt.setdefault(plain(column), column)
            taxa += self.mass[column] * bool(feature.names)
            for name in feature.names:
                self.named.setdefault(synonyms.key(name), column)
            for genus in {
                g for name, _ in feature.names for g in (name, synonyms.older_genus(name))
            }:
                self.members.setdefault(genus, []).append(column)
                self.with_species |= {genus} if feature.has_species else set()
        self.spelt.pop("", None)
        self.are_taxa = taxa > self.mass.sum() / 2
        self.has_genera = any(
            not re.search(r"(aceae|ales|ia|ota|tes|illi)$", name) for name in self.members
        )

    def find(self, name: str, feature: _Feature) -> tuple[str | None, str | None]:
        """The centres' feature that this one is or belongs to, and how that is known."""
        if name in self.mass:
            return name, "name"
        # A bare genus is left to the taxa: Corynebacterium is mostly SILVA's Corynebacterium_1.
        for text in (name, feature.label):
            if (" " in plain(text) or not feature.names) and plain(text) in self.spelt:
                return self.spelt[plain(text)], "spelling"
        for how, names in self._candidates(feature):
            if found := [self.named[n] for n in map(synonyms.key, names) if n in self.named]:
                return max(found, key=self.mass.__getitem__), how
        return None, None

    def splits(self) -> Iterator[tuple[str, str]]:
        """Each species that older tables count as another, such as L. mulieris, with that other."""
        for name, column in self.named.items():
            for older in synonyms.related(name, "within") if name[1] else []:
                if synonyms.key(older) in self.named:
                    yield column, self.named[synonyms.key(older)]

    def needs_species(self, genus: str) -> bool:
        """Whether the centres list several species of a genus, and hardly use the genus itself."""
        members, own = self.members.get(genus, []), self.named.get((genus, ""))
        used = own is not None and self.mass[own] > USED * self.mass[members].sum()
        return genus in self.with_species and len(members) > 1 and not used

    def turn_on(self, members: list[str]) -> bool:
        """Whether some centres differ only in which of these features they hold."""
        if len(members) < 2:
            return False
        part = self.centres[members].to_numpy()
        pooled = self.gram - part @ part.T + np.outer(part.sum(axis=1), part.sum(axis=1))
        return bool((_similarities(pooled) - _similarities(self.gram)).max() > DECISIVE)

    def _candidates(self, feature: _Feature) -> Iterator[tuple[str, list[Name]]]:
        def related(names: list[Name], relation: str) -> list[Name]:
            return [other for name in names for other in synonyms.related(name, relation)]

        genera = [(genus, "") for genus, _ in feature.names]
        if feature.has_species:
            yield "species", feature.names
            yield "synonym", related(feature.names, "within")
        yield "genus", genera
        usual = [] if feature.has_species else related(genera, "usually")
        yield "synonym", usual
        wider = related(genera, "within")
        yield "synonym", [name for name in wider if name[1]]
        yield "synonym", wider
        if not feature.has_species:
            yield "main species", [n for genus, _ in genera + usual for n in self._main(genus)]
        for level, text in enumerate(feature.higher):
            if level == 0 or not self.has_genera:
                yield "higher rank", synonyms.accepted_names(parse_taxon(text))

    def _main(self, genus: str) -> list[Name]:
        members = self.members.get(genus)
        if not members or self.mass[members[0]] < MAIN_SPECIES * self.mass[members].sum():
            return []
        return [name for name, column in self.named.items() if column == members[0]]


def _similarities(gram: np.ndarray) -> np.ndarray:
    squares = gram.diagonal()
    return gram / (squares[:, None] + squares - gram)
