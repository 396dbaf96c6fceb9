"""The main taxa of a study: their colours, and their shares of each type and sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.figures.labels import TaxonLabel, taxon_label
from twoway.figures.palette import FAINT, taxon_colours
from twoway.run.descriptions import Description

VISIBLE = 0.005  # the least share that earns a line in a legend
REMAINING = "remaining taxa"  # not `other`, which is the share that no type accounts for


@dataclass(frozen=True)
class Taxa:
    """Shares by taxon name. Colours go to the main taxa of all `models`, the first's first."""

    counts: Counts
    names: pd.Series  # by feature
    models: Sequence[Description]

    @cached_property
    def colours(self) -> pd.Series:
        means = self.counts.proportions().sum(axis=0) / len(self.counts.samples)
        compositions = [self._named(model) for model in self.models]
        return taxon_colours(compositions, pd.Series(means, self._columns))

    @cached_property
    def samples(self) -> pd.DataFrame:
        """Samples by the taxa that have a colour."""
        shares = self.counts.proportions()[:, self._columns.get_indexer(self.colours.index)]
        return pd.DataFrame(shares.toarray(), self.counts.samples, self.colours.index)

    def centres(self, model: Description) -> pd.DataFrame:
        """Types by the taxa that have a colour."""
        return self._named(model)[self.colours.index]

    def leaders(self, samples: pd.Index) -> pd.Series:
        """In how many of these samples each taxon is the most abundant, commonest first."""
        if samples.empty:
            return pd.Series(dtype=int)
        return self._columns[self.counts.select(samples).matrix.argmax(axis=1)].value_counts()

    @cached_property
    def _columns(self) -> pd.Index:
        return pd.Index(self.names.loc[self.counts.features].to_numpy())

    def _named(self, model: Description) -> pd.DataFrame:
        shares = model.compositions
        assert shares is not None
        return pd.DataFrame(shares.to_numpy(float), shares.index, self._columns)


def largest_taxa(sizes: np.ndarray, most: int) -> np.ndarray:
    """The places of the largest, in falling order."""
    return np.argsort(-sizes, kind="stable")[: min(most, np.count_nonzero(sizes > VISIBLE))]


def with_remainder(
    shares: pd.DataFrame, colours: pd.Series, chosen: np.ndarray
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The shares of the taxa at these places and, last, of all others; and their legend."""
    kept, names = shares.to_numpy()[:, chosen], shares.columns[chosen].tolist()
    legend = dict(zip(_distinct_labels(names), colours.to_numpy()[chosen], strict=True))
    rest = np.clip(1 - kept.sum(axis=1), 0, 1)
    table = pd.DataFrame(np.column_stack([kept, rest]), shares.index, [*names, REMAINING])
    return table, legend | {REMAINING: FAINT}


def _distinct_labels(names: list[str]) -> list[str]:
    """Shortened, and numbered where that makes two alike."""
    labels: list[str] = []
    for number, name in enumerate(names, 1):
        label = taxon_label(name)
        labels.append(TaxonLabel(f"{label} ({number})") if label in (*labels, REMAINING) else label)
    return labels
