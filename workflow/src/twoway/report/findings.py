"""The numbers that the report's sentences and small tables quote."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from scipy.special import bdtrc

from twoway.clean.losses import STEPS
from twoway.report.privacy import without_locations
from twoway.report.results import Model, Results

#: The false discovery rate at which the report calls a test a finding.
ALPHA = 0.05


@dataclass(frozen=True)
class Findings:
    results: Results

    @cached_property
    def reasons(self) -> pd.Series:
        """Why each sample that has no place in the ordination has none."""
        reasons = self.results.samples["reason"].dropna()
        return reasons.map(lambda text: without_locations(text, self.results.settings)).astype(str)

    @cached_property
    def status(self) -> pd.Series:
        """A few words on each input sample."""
        lead = self.results.lead
        status = lead.assignments["partner"].notna().map({True: "mixed", False: "pure"})
        status[self.unexplained.index] += ", poorly explained"
        status[status.index.isin(self.reasons.index)] += ", not in the ordination"
        return status.reindex(self.results.samples.index).fillna("left out: " + self.reasons)

    @cached_property
    def biased_drops(self) -> list[tuple[str, float, float]]:
        """Types that the depth drops unduly often, with their share of the dropped and the kept."""
        largest = self.results.lead.assignments["cluster"]
        dropped = largest.index.isin(self.reasons.index)
        overall = largest.value_counts(normalize=True)
        return [
            (str(cluster), lost / dropped.sum(), (largest[~dropped] == cluster).mean())
            for cluster, lost in largest[dropped].value_counts().items()
            if bdtrc(lost - 1, dropped.sum(), overall[str(cluster)]) < 0.001  # a binomial test
        ]

    @cached_property
    def unexplained(self) -> pd.DataFrame:
        """The samples that no allowed mixture fits, the worst first."""
        table = self.results.lead.assignments
        flagged = table[table["unexplained"]] if "unexplained" in table else table.iloc[:0]
        return flagged.sort_values("residual", ascending=False)

    @cached_property
    def interval_width(self) -> float | None:
        """The median width of the mixed samples' intervals for u."""
        table = self.results.lead.assignments
        if "u_low" not in table or not table["mixed"].any():
            return None
        return float((table["u_high"] - table["u_low"])[table["mixed"]].median())

    @cached_property
    def agreement(self) -> float | None:
        """The share of samples to which both models give the same largest type."""
        if len(self.results.models) < 2:
            return None
        first, second = (model.assignments["cluster"] for model in self.results.models)
        both = first.index.intersection(second.index)
        return float((first[both] == second[both]).mean())

    @cached_property
    def stability(self) -> pd.DataFrame:
        """The rows of the evidence for k that speak of a whole k, by k."""
        table = self.results.table(f"models/{self.results.lead.name}/stability.tsv")
        return table[table["cluster"].isna()] if len(table) else table

    @cached_property
    def steps(self) -> list[tuple[str, int]]:
        """The reads left in all samples after each step of cleaning."""
        left = self.results.facts("otus/summary.json")["reads"] if self.results.has_reads else {}
        return [(STEPS[step].name.lower(), reads) for step, reads in left.items()]

    def notes(self, *stages: str) -> list[str]:
        """What these stages had to say."""
        summaries = [self.results.facts(f"{stage}/summary.json") for stage in stages]
        notes = [note for summary in summaries for note in summary.get("notes", [])]
        return [
            without_locations(note, self.results.settings)
            for note in self.results.shared.safe_notes(notes)
        ]

    def main_taxa(self, model: Model, cluster: str) -> dict[str, float]:
        """A type's largest taxa and their shares."""
        if not self.results.has_counts:
            return {}
        shares = model.compositions[cluster].nlargest(4)
        names = self.results.taxon_names
        return {names[str(feature)]: share for feature, share in shares.items() if share >= 0.005}

    def sample_taxon(self, sample: str) -> tuple[str, float]:
        """A sample's most abundant taxon and its share."""
        counts = self.results.counts.select([sample])
        shares = counts.proportions().toarray()[0]
        return self.results.taxon_names[counts.features[shares.argmax()]], shares.max()

    def sample_table(self) -> pd.DataFrame:
        """What the report's download holds."""
        lead = self.results.lead
        names = lead.types.index + " " + lead.types["name"]
        parts = [
            self.results.samples.filter(["reads"] if self.results.are_reads else []),
            self.status.rename("status"),
            lead.assignments.filter(["cluster", "partner", "u", "u_low", "u_high"]),
            lead.fit.weights.set_axis(names, axis=1),
        ]
        return pd.concat(parts, axis=1).round(4).rename_axis("sample")
