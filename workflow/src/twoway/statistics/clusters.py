"""Rows that come in clusters, such as the samples of a subject."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from twoway.arrays import Floats


class Clusters:
    """The unit, usually a subject, to which each row belongs."""

    def __init__(self, labels: NDArray, correlation: float = 0.0) -> None:
        _, self.codes, self.sizes = np.unique(labels, return_inverse=True, return_counts=True)
        self.correlation = correlation
        self._rows = np.argsort(self.codes, kind="stable")
        self._starts = np.concatenate([[0], self.sizes.cumsum()])
        self._members = csr_array(
            (np.ones(len(labels)), self._rows, self._starts), (len(self), len(labels))
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def repeated(self) -> bool:
        return len(self) < len(self.codes)

    def sums(self, values: Floats, weights: Floats | None = None) -> Floats:
        if weights is None:
            return self._members @ values
        return csr_array((weights[self._rows], self._rows, self._starts)) @ values

    def means(self, values: Floats) -> Floats:
        return self.sums(values) / self.sizes[:, None]

    def between(self, values: Floats) -> Floats:
        """Each row's cluster mean."""
        return self.means(values)[self.codes]

    def whiten(self, values: Floats) -> Floats:
        """Remove as much of each cluster's mean as leaves its rows uncorrelated."""
        if not (self.repeated and self.correlation):
            return values
        kept = (1 + self.sizes * self.correlation / (1 - self.correlation)) ** -0.5
        return values - (self.means(values) * (1 - kept)[:, None])[self.codes]

    def intraclass_correlation(self, values: Floats) -> float:
        """The one-way analysis-of-variance estimate, pooled over the columns."""
        rows, count = len(values), len(self)
        if not self.repeated or count < 2:
            return 0.0
        means = self.between(values)
        within = np.square(values - means).sum() / (rows - count)
        between = np.square(means - values.mean(axis=0)).sum() / (count - 1)
        size = (rows - np.square(self.sizes).sum() / rows) / (count - 1)
        variance = max(between - within, 0) / size
        return min(variance / (variance + within), 0.99) if variance else 0.0

    @cached_property
    def by_size(self) -> list[NDArray[np.intp]]:
        """For each size of cluster, the row numbers as clusters by rows."""
        starts = self._starts[:-1]
        return [
            self._rows[starts[self.sizes == size, None] + np.arange(size)]
            for size in np.unique(self.sizes)
        ]
