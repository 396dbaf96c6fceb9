"""Naming sequences: a lineage down to genus, and a species where the evidence allows one."""

import re
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.references.classifier import Classifier
from twoway.references.files import NamingFiles
from twoway.references.habitats import feature_habitats, habitats, sample_habitats
from twoway.references.search import SpeciesIndex
from twoway.references.species import Match, match

CONFIDENCE = 80
ONLY_MATCH, TIE, NO_MATCH = "only match", "tie", "no match"
USUAL = "usual in the {}"


@dataclass(frozen=True)
class Naming:
    #: The ranks of each feature, with "" for the unknown.
    taxonomy: pd.DataFrame
    #: By feature: `species`, its `basis`, the best `identity`, and all tied `candidates`.
    matches: pd.DataFrame
    #: Each feature's shares, summed over the samples.
    abundance: pd.Series
    #: Why references are missing, by setting.
    unreachable: dict[str, str]

    def without(self, unwanted: Collection[str]) -> Self:
        """Without the features of these taxa. `unknown` stands for those with no kingdom."""
        lineages = self.taxonomy.assign(kingdom=self.taxonomy["kingdom"].replace("", "unknown"))
        kept = ~lineages.map(str.casefold).isin([name.casefold() for name in unwanted]).any(axis=1)
        parts = {name: getattr(self, name)[kept] for name in ("taxonomy", "matches", "abundance")}
        return replace(self, **parts)

    @property
    def notes(self) -> list[str]:
        """What was named and how, for the report."""
        basis, named = self.matches["basis"], self.matches["species"] != ""
        notes = []
        if named.any() or (basis == TIE).any():
            share = self.abundance[named].sum() / (self.abundance.sum() or 1)
            notes.append(
                f"{named.sum():,} of {len(named):,} sequences have a species name, and they hold "
                f"{share:.0%} of an average sample. Of the others, {(basis == TIE).sum():,} match "
                "several species about equally well. otus/species.tsv lists every tie."
            )
        elif not self.unreachable:
            notes.append("No sequence has a species name, as none matches reference.species.")
        for habitat in habitats():
            chosen = self.abundance.groupby(self.matches["species"][basis == USUAL.format(habitat)])
            if names := list(chosen.sum().sort_values(ascending=False, kind="stable").index):
                rest = f" and {len(names) - 5} more" if len(names) > 5 else ""
                notes.append(
                    "Where several species match, the one that is usual in the human "
                    f"{habitat} was chosen: {', '.join(names[:5]).replace('_', ' ')}{rest}. "
                    "If that is not the habitat, set --habitat."
                )
        if self.unreachable:
            settings = ["species"] * ("species" in self.unreachable)
            settings += ["sequences", "taxonomy"] * bool(self.unreachable.keys() - {"species"})
            notes.append(
                "Sequences lack the names in a default reference that could not be downloaded "
                f"({next(iter(self.unreachable.values()))}). Run again with a network, "
                f"or give copies as {', '.join(f'reference.{name}' for name in settings)}."
            )
        return notes


class Namer:
    """Prepared references, loaded when they are first needed."""

    def __init__(self, files: NamingFiles) -> None:
        self.files = files

    @classmethod
    def open(cls, folder: Path) -> Self:
        """From a run's own copy, `run.reference.naming`."""
        return cls(NamingFiles.read(folder))

    def name(self, sequences: pd.Series, counts: Counts, confidence: int = CONFIDENCE) -> Naming:
        """Name the `sequences` of features. Their `counts` show which habitats the samples have."""
        return self.add_species(self.classify(sequences, confidence), sequences, counts)

    def classify(self, sequences: pd.Series, confidence: int = CONFIDENCE) -> pd.DataFrame:
        """The ranks down to genus that `confidence` percent of bootstraps agree on."""
        found = None
        if self.files.lineages:
            classifier = _load(Classifier, self.files.lineages)
            found = classifier.classify(list(map(_as_dna, sequences)), confidence)
        table = pd.DataFrame(found, sequences.index, list(RANKS[:-1]), dtype=str)
        return table.fillna("")

    def add_species(self, lineages: pd.DataFrame, sequences: pd.Series, counts: Counts) -> Naming:
        """Fill in the species, and the genus, where these `lineages` have none."""
        features = sequences.index
        index = _load(SpeciesIndex, self.files.species) if self.files.species else None
        found = [match(_as_dna(sequence), index) if index else Match() for sequence in sequences]
        shares = counts.proportions()[:, counts.features.get_indexer(features)]
        where = [self.files.habitat] * len(found)
        if self.files.habitat == "auto" and shares.nnz:
            where = feature_habitats(shares, sample_habitats(shares, [m.species() for m in found]))
        columns = ["genus", "species", "basis", "identity", "candidates"]
        matches = pd.DataFrame(map(_row, found, where), features, columns)

        taxonomy = lineages.reindex(features, columns=list(RANKS)).astype(str).fillna("")
        taxonomy = taxonomy.mask(taxonomy == "", matches[["genus", "species"]]).fillna("")
        matches = matches.drop(columns="genus")
        abundance = pd.Series(shares.sum(axis=0), features)
        return Naming(taxonomy, matches.rename_axis("feature"), abundance, self.files.unreachable)


def _row(found: Match, where: str) -> tuple[str, str, str, float | None, str]:
    habitat = habitats().get(where)
    tied, species = found.species(habitat), found.choose(habitat)
    if species:
        basis = ONLY_MATCH if len(tied) == 1 else USUAL.format(where)
    else:
        basis = TIE if tied else NO_MATCH
    identity = found.identity and round(found.identity, 4)
    listed = ";".join(candidate.listed_as for candidate in found.tied(habitat))
    return _genus({species} if species else tied), species, basis, identity, listed


def _genus(species: Collection[str]) -> str:
    """The genus that all these species share. A name such as BVAB1 has none."""
    genera = {name.partition("_")[0] if "_" in name else "" for name in species}
    return genera.pop() if len(genera) == 1 else ""


def _as_dna(sequence: str) -> str:
    return re.sub(r"[^A-Z]", "", sequence.upper()).replace("U", "T")


def _load(kind: Any, folder: Path) -> Any:
    try:
        return kind(*(np.asarray(np.load(folder / f"{f.name}.npy", "r")) for f in fields(kind)))
    except (FileNotFoundError, EOFError, ValueError):
        raise TwowayError(f"{folder}: damaged; delete it to have it prepared again") from None
