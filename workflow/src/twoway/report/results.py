"""A run's results, as the report's sections take them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from twoway.metadata.privacy import Shared, shareable
from twoway.metadata.variables import Variable, describe
from twoway.names import listed
from twoway.report.locations import file_name, without_locations
from twoway.report.models import ModelView
from twoway.run import Run
from twoway.settings import Settings

ROLES = ("subject", "time", "batch")


@dataclass(frozen=True)
class Results:
    run: Run
    settings: Settings

    @cached_property
    def models(self) -> list[ModelView]:
        """The leading model first."""
        stored = [self.run.model(name) for name in self.settings.models]
        return [ModelView(model, stored[0].fit) for model in stored]

    @property
    def lead(self) -> ModelView:
        return self.models[0]

    @property
    def are_reads(self) -> bool:
        return self.settings.has_counts and self.run.otus.counts.are_reads

    @property
    def source(self) -> str:
        """The accessions, or the name of the input's file."""
        given = self.settings.input
        location = given.run_table or given.reads or given.table or given.distances
        return ", ".join(given.accessions) or file_name(location or "")

    @cached_property
    def design(self) -> dict[str, str | None]:
        """The columns that give the subject, the time and the batch."""
        return {role: self.run.metadata.summary[role] for role in ROLES}

    @cached_property
    def shared(self) -> Shared:
        """The page takes the metadata from here, never from the run."""
        statistics = self.settings.statistics
        named = [*self.settings.report.columns, statistics.outcome, *statistics.adjust]
        return shareable(self.run.metadata.table, **self.design, named=named)

    @cached_property
    def variables(self) -> dict[str, Variable]:
        return describe(self.shared.table, (self.design["subject"], self.design["batch"]))

    def column(self, role: str) -> Variable | None:
        return self.variables.get(self.design[role] or "")

    @cached_property
    def subjects(self) -> pd.Series:
        """Each sample's subject, where that is known."""
        subject = self.column("subject")
        return subject.values if subject else pd.Series(dtype=str)

    @cached_property
    def main_taxa(self) -> pd.DataFrame:
        """Each sample's most abundant `taxon`, and its `share`."""
        counts = self.run.otus.counts
        shares = counts.proportions()
        names = self.run.otus.taxonomy["name"][counts.features].to_numpy()
        largest = {"taxon": names[shares.argmax(axis=1)], "share": shares.max(axis=1).toarray()}
        return pd.DataFrame(largest, counts.samples).query("share > 0")

    def type_taxa(self, model: ModelView, cluster: str) -> dict[str, float]:
        """A type's largest taxa and their shares."""
        compositions = model.stored.compositions
        if compositions is None:
            return {}
        shares = compositions.T[cluster].nlargest(4)
        shares = shares[shares >= 0.005]
        return dict(zip(self.run.otus.taxonomy["name"][shares.index], shares, strict=True))

    @property
    def feature_noun(self) -> str:
        if not self.settings.has_reads:
            return "feature"
        return "ASV" if (self.run.otus.summary or {})["method"] == "asv" else "OTU"

    @property
    def stage_notes(self) -> list[str]:
        """What the stages up to the distances had to say."""
        run, settings = self.run, self.settings
        notes = self.notes(
            run.fetch.summary if settings.route == "archive" else None,
            run.otus.summary if settings.has_reads else None,
            run.metadata.summary,
            run.distances.summary if settings.has_counts else None,
        )
        if not (spare := run.metadata.summary["unmatched_metadata"]):
            return notes
        # What names no sample could be anything, such as a footer with an address.
        counted = f"Rows of the metadata that match no sample: {len(spare):,}."
        return [counted if listed(spare) in note else note for note in notes]

    def notes(self, *summaries: dict[str, Any] | None) -> list[str]:
        """The notes of these stages, with nothing private in them."""
        notes = [note for summary in summaries for note in (summary or {}).get("notes", [])]
        return [self.public(note) for note in self.shared.safe_notes(dict.fromkeys(notes))]

    def public(self, message: str) -> str:
        return without_locations(message, self.settings)
