"""A fitted model as the report shows it: its types, its pairs and its rounded shares."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from twoway.figures.legends import coloured_types
from twoway.models.result import OTHER, Fit
from twoway.pairs.members import Pair, find_pairs
from twoway.percentages import whole_percentages
from twoway.run.models import Model

#: This many types are always in view. Further ones are folded away if they are minor.
ALWAYS_SHOWN = 6
MINOR = 0.02  # of the samples
#: A type is marked as weak if it has less support in resampling, or rests on fewer subjects.
LEAST_SUPPORT, LEAST_SUBJECTS = 0.6, 3


@dataclass(frozen=True)
class ModelView:
    stored: Model
    lead_fit: Fit

    @property
    def name(self) -> str:
        return self.stored.name

    @property
    def fit(self) -> Fit:
        return self.stored.fit

    @property
    def k(self) -> int:
        return len(self.fit.centres)

    @cached_property
    def calls(self) -> pd.DataFrame:
        """The assignments of the samples that have a call."""
        return self.fit.assignments.loc[self.fit.called]

    @cached_property
    def percentages(self) -> pd.DataFrame:
        """The called samples' shares. The page rounds them here, and nowhere else."""
        return whole_percentages(self.fit.shares.loc[self.fit.called])

    @cached_property
    def types(self) -> pd.DataFrame:
        """A row for each column of the shares, so `other` too."""
        types = coloured_types(self.stored.types, self.fit, self.lead_fit)
        real = types.index != OTHER
        samples = self.calls["cluster"].value_counts().reindex(types.index, fill_value=0)
        rank = samples[real].rank(ascending=False, method="first").reindex(types.index)
        minor = (rank > ALWAYS_SHOWN) & (samples < MINOR * samples.sum())
        subjects = types["subjects"].fillna(samples)
        weak = real & ((types["support"] < LEAST_SUPPORT) | (subjects < LEAST_SUBJECTS))
        return types.assign(
            label=(types.index + " " + types["name"]).where(real, OTHER),
            samples=samples,
            percent=whole_percentages(samples),
            minor=minor & (minor.sum() > 1),
            weak=weak & (self.k > 1),
        )

    @property
    def weakest(self) -> str | None:
        """The type with the least support and, among equals, the fewest subjects."""
        rated = self.types.dropna(subset="support").sort_values(["support", "subjects", "samples"])
        return rated.index[0] if len(rated) > 1 else None

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The pairs that have samples, those with the most real mixing first."""
        pairs = self.stored.pairs
        ranked = pairs.sort_values(["well_mixed", "samples"], ascending=False, kind="stable")
        return ranked[ranked["samples"] > 0]

    @cached_property
    def members(self) -> dict[str, Pair]:
        return {pair.name: pair for pair in find_pairs(self.fit)}

    @cached_property
    def pair_of(self) -> pd.Series:
        """For each sample that belongs to a pair, the pair's name."""
        names = {sample: name for name, pair in self.members.items() for sample in pair.u.index}
        return pd.Series(names, dtype=str)

    @cached_property
    def margin(self) -> float | None:
        """Half the median width of the mixed samples' intervals."""
        mixed = self.calls.loc[self.pair_of.index]
        if "u_low" not in mixed or mixed.empty:
            return None
        return float((mixed["u_high"] - mixed["u_low"]).median() / 2)
