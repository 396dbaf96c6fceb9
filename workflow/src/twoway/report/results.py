"""The results of a run, read from its output folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from twoway.counts import Counts
from twoway.files import read_json, read_tsv
from twoway.importing.read import read_table
from twoway.metadata.privacy import Shared, shareable
from twoway.metadata.variables import Variable, describe
from twoway.models.result import Fit
from twoway.settings.parsing import parse_settings


@dataclass(frozen=True)
class Model:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def fit(self) -> Fit:
        return Fit.read(self.folder)

    @cached_property
    def assignments(self) -> pd.DataFrame:
        return self.fit.assignments

    @cached_property
    def types(self) -> pd.DataFrame:
        from twoway.figures.legends import coloured_types

        types = read_tsv(self.folder / "types.tsv", text=("name",))
        return coloured_types(types, self.fit, self.fit).loc[types.index]

    @cached_property
    def compositions(self) -> pd.DataFrame:
        """Features by types."""
        return read_tsv(self.folder / "compositions.tsv").T

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return read_tsv(self.folder / "pairs.tsv")


@dataclass(frozen=True)
class Results:
    folder: Path
    lead_name: str

    def table(self, path: str, *text: str) -> pd.DataFrame:
        """A table, or an empty one if this kind of run writes none."""
        file = self.folder / path
        return read_tsv(file, text=text) if file.exists() else pd.DataFrame()

    def facts(self, path: str) -> dict[str, Any]:
        """A JSON file, or nothing if this kind of run writes none."""
        file = self.folder / path
        return read_json(file) if file.exists() else {}

    @property
    def route(self) -> str | None:
        return parse_settings(self.settings).route

    @property
    def has_counts(self) -> bool:
        return self.route != "distances"

    @property
    def has_reads(self) -> bool:
        return self.route in ("archive", "reads")

    @cached_property
    def lead(self) -> Model:
        return Model(self.folder / "models" / self.lead_name)

    @cached_property
    def models(self) -> list[Model]:
        """The leading model first."""
        other = "pcoa" if self.lead_name == "composition" else "composition"
        return [self.lead, Model(self.folder / "models" / other)][: 1 + self.has_counts]

    @cached_property
    def counts(self) -> Counts:
        return read_table(self.folder / "otus/counts.biom").counts

    @property
    def are_reads(self) -> bool:
        return self.has_counts and self.counts.are_reads

    @cached_property
    def taxon_names(self) -> pd.Series:
        return self.table("otus/taxonomy.tsv", "name")["name"]

    @cached_property
    def provenance(self) -> dict[str, Any]:
        return read_json(self.folder / "provenance/provenance.json")

    @property
    def settings(self) -> dict[str, Any]:
        return self.provenance["settings"]

    @cached_property
    def samples(self) -> pd.DataFrame:
        """Every sample that came in, with the reason if it has no distances."""
        return read_tsv(self.folder / "samples.tsv", text=("reason",))

    @cached_property
    def design(self) -> dict[str, Any]:
        return self.facts("metadata/summary.json")

    @cached_property
    def shared(self) -> Shared:
        path = self.folder / "metadata/metadata.tsv"
        metadata = read_tsv(path, text=tuple(pd.read_csv(path, sep="\t", nrows=0).columns))
        design = {role: self.design[role] for role in ("subject", "time", "batch")}
        return shareable(metadata, **design)

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """The columns of the metadata, for the samples that have shares."""
        labels = (self.design["subject"], self.design["batch"])
        return describe(self.shared.table.reindex(self.lead.fit.weights.index), labels)

    @property
    def comparable(self) -> list[Variable]:
        return [variable for variable in self.variables.values() if not variable.limit]

    @property
    def has_repeats(self) -> bool:
        """Whether any subject gave more than one sample."""
        subject = self.column("subject")
        return subject is not None and not subject.values.is_unique

    def column(self, role: str) -> Variable | None:
        """The column that gives the subject, the time or the batch."""
        return self.variables.get(self.design[role])
