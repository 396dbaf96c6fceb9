"""Samples as the model sees them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twoway.arrays import Floats

#: With fewer reads, a tenth of a sample goes unseen more than one time in twenty.
FEWEST_READS = 29
# Deep samples differ by nature more than by sampling, so further reads say no more about a type.
_HALF_WEIGHT_READS = 100
_FEWEST_SUBJECTS = 10
_FEATURES, _POOLS, _LEAST_SHARE = 224, 32, 2e-3


def by_subject(subjects: Any) -> bool:
    """Whether to count subjects. Among a handful, one subject's community is worth a type."""
    return subjects is not None and pd.Series(subjects).nunique() >= _FEWEST_SUBJECTS


@dataclass(frozen=True)
class Samples:
    """Proportions, the reads behind each row (infinite if not known), and its subject's number."""

    shares: sparse.csr_array
    reads: Floats
    subjects: NDArray[np.intp]

    @classmethod
    def of(cls, table: Any, subjects: Any = None) -> Self:
        """From counts or proportions. A sample stands alone if its subject is missing."""
        shares = sparse.csr_array(table, dtype=np.float64, copy=True)
        shares.sum_duplicates()
        shares.eliminate_zeros()
        totals = shares.sum(axis=1)
        are_reads = np.array_equal(shares.data, np.rint(shares.data))
        shares.data /= np.repeat(totals, np.diff(shares.indptr))
        reads = totals if are_reads else np.where(totals > 0, np.inf, 0.0)
        alone = -1 - np.arange(len(reads))
        known = pd.factorize(np.asarray(subjects, object))[0] if by_subject(subjects) else alone
        return cls(shares, reads, pd.factorize(np.where(known < 0, alone, known))[0])

    def __len__(self) -> int:
        return len(self.reads)

    def take(self, rows: NDArray[Any]) -> Self:
        return type(self)(self.shares[rows], self.reads[rows], self.subjects[rows])

    def pooled(self) -> tuple[NDArray[np.intp], Self]:
        """The features that reach the largest shares, and the samples on those alone.

        The other features add up in a few last columns, and traces are dropped.
        """
        ranked = np.argsort(-self.shares.power(2).sum(axis=0), kind="stable")
        ranks = ranked.argsort()
        columns = np.where(ranks < _FEATURES, ranks, _FEATURES + ranks % _POOLS)
        pooling = sparse.csr_array((np.ones(len(ranks)), (np.arange(len(ranks)), columns)))
        shares = self.shares @ pooling
        shares.data[shares.data < _LEAST_SHARE] = 0
        return ranked[:_FEATURES], replace(self, shares=self.of(shares).shares)

    def spaced(self, most: int) -> NDArray[np.intp]:
        """At most so many rows that stand for all, whatever the order of the table."""
        key = self.shares @ np.cos(np.arange(self.shares.shape[1]))
        order = np.lexsort((self.reads, key))
        return order[np.linspace(0, len(self) - 1, min(len(self), most)).round().astype(int)]

    @cached_property
    def subjects_needed(self) -> int:
        """How many subjects make a community one that recurs."""
        return 2 if len(np.unique(self.subjects)) < 25 else 3

    @cached_property
    def weight(self) -> Floats:
        """How much each sample counts towards the centres."""
        return 1 / (1 + _HALF_WEIGHT_READS / self.reads)

    @cached_property
    def average(self) -> Floats:
        return self.weight @ self.shares / self.weight.sum()

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """The row of each non-zero share."""
        return np.repeat(np.arange(len(self)), np.diff(self.shares.indptr))

    @cached_property
    def layout(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return self.shares.indptr.astype(np.int64), self.shares.indices.astype(np.int64)

    @cached_property
    def widest(self) -> int:
        return int(np.diff(self.shares.indptr).max(initial=0))

    def like(self, values: Floats) -> sparse.csr_array:
        """A table with these values in place of the non-zero shares."""
        shares = self.shares
        return sparse.csr_array((values, shares.indices, shares.indptr), shares.shape)

    def sums(self, values: Floats) -> Floats:
        """Each sample's sum of the values, which are one for each non-zero share."""
        return np.bincount(self.rows, values, len(self)).astype(np.float64)
