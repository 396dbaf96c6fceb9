"""Which samples and subjects the analysis lost, and why."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from scipy.special import bdtrc

from twoway.metadata.variables import natural_order
from twoway.report.results import Results


@dataclass(frozen=True)
class Losses:
    results: Results

    @cached_property
    def controls(self) -> pd.Index:
        samples = self.results.run.samples
        roles = samples.reindex(columns=["role"])["role"].fillna("sample")
        return samples.index[roles != "sample"]

    @cached_property
    def dropped(self) -> pd.DataFrame:
        """Each sample that lacks shares or distances: `has_shares`, `has_distances`, `reason`."""
        samples, lead = self.results.run.samples.drop(self.controls), self.results.lead
        unplaced = samples["reason"].dropna()
        uncalled = lead.fit.assignments.reindex(columns=["reason"])["reason"].dropna()
        table = pd.DataFrame(
            {
                "has_shares": samples.index.isin(lead.calls.index),
                "has_distances": samples["kept"],
                "reason": uncalled.combine_first(unplaced).map(self.results.public),
            },
            samples.index,
        )
        return table[~(table["has_shares"] & table["has_distances"])]

    def lost_subjects(self, of: str) -> list[str]:
        """The subjects none of whose samples has shares, or distances."""
        subjects = self.results.subjects.drop(self.controls, errors="ignore")
        lacking = subjects.index.isin(self.dropped.index[~self.dropped[f"has_{of}"]])
        return natural_order(subjects[~subjects.isin(subjects[~lacking])])

    @cached_property
    def biased(self) -> list[tuple[str, float, float]]:
        """Types that lack distances unduly often, with their share of those and of the rest."""
        largest = self.results.lead.calls["cluster"]
        unplaced = largest.index.isin(self.dropped.index)
        overall = largest.value_counts(normalize=True)
        return [
            (str(cluster), lost / unplaced.sum(), (largest[~unplaced] == cluster).mean())
            for cluster, lost in largest[unplaced].value_counts().items()
            if bdtrc(lost - 1, unplaced.sum(), overall[str(cluster)]) < 0.001  # a binomial test
        ]
