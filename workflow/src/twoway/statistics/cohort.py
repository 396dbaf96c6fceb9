"""The samples that the statistics compare, and the parts that every regression on them shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.statistics.axes import Axes
from twoway.statistics.clusters import Clusters
from twoway.statistics.coding import Column, is_cut_from
from twoway.statistics.regression import residualise

SAMPLES, BETWEEN, WITHIN = "samples", "between subjects", "within subjects"
#: A group, a type or a change needs this many subjects to have an effect estimated.
FEWEST = 3
#: With fewer subjects than this, stretches of their series are the units.
FEWEST_SUBJECTS = 4
STRETCHES = 8
#: A column is compared between subjects, and within, where that holds this much of its variance.
_LEAST_VARIANCE = 0.05
#: A column of which the trend explains this much within subjects is a measure of time itself.
_TIME_ITSELF = 0.9

Rows = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Cohort:
    shares: Floats  # samples by types
    types: Sequence[str]
    subjects: NDArray[np.intp]
    times: Floats | None = None
    axes: Axes | None = None

    @cached_property
    def correlation(self) -> float:
        """How alike the shares in a subject's samples are."""
        return Clusters(self.subjects).intraclass_correlation(self.shares)

    @cached_property
    def repeated(self) -> bool:
        return len(np.unique(self.subjects)) < len(self.subjects)

    @cached_property
    def trend(self) -> Floats:
        """Time and, given five times or more, its square. Empty unless subjects were followed."""
        if self.times is None or not self.repeated:
            return np.empty((len(self.subjects), 0))
        times = np.nan_to_num((self.times - np.nanmean(self.times)) / np.nanstd(self.times))
        return np.column_stack([times, times**2][: 1 + (len(np.unique(times)) >= 5)])

    def follows_time(self, column: Column) -> bool:
        """Whether the column only marks time, as a visit's number does."""
        if self.times is None or not self.trend.size:
            return False
        rows = column.known & ~np.isnan(self.times)
        subjects = Clusters(self.subjects[rows])
        own, trend = (m[rows] - subjects.between(m[rows]) for m in (column.matrix, self.trend))
        if np.square(own).sum() < 1e-9:
            return False
        if np.square(residualise(own, trend)).sum() <= (1 - _TIME_ITSELF) * np.square(own).sum():
            return True
        labels = column.matrix[rows] @ np.arange(1, own.shape[1] + 1)
        return len(np.unique(labels)) <= 30 and is_cut_from(labels, self.times[rows])


class Subset:
    """The samples that have a value in every column of one regression."""

    def __init__(
        self, cohort: Cohort, rows: Rows, covariates: Sequence[Column], *, trend: bool
    ) -> None:
        self.cohort = cohort
        self.rows = np.logical_and.reduce([rows, *(column.known for column in covariates)])
        self.subjects = Clusters(cohort.subjects[self.rows], cohort.correlation)
        self.size = int(self.rows.sum())
        self.covariates = [column.matrix[self.rows] for column in covariates]
        self.trend = cohort.trend[self.rows, : None if trend and self.subjects.repeated else 0]
        self.few_subjects = self.subjects.repeated and len(self.subjects) < FEWEST_SUBJECTS
        self.units = self._stretches() if self.few_subjects else self.subjects

    def _stretches(self) -> Clusters:
        """Each subject's series in parts of like length. Neighbours in time are not independent."""
        if self.cohort.times is None:
            return Clusters(np.arange(self.size))
        times = pd.Series(self.cohort.times[self.rows]).fillna(np.inf)
        part = np.ceil(STRETCHES * times.groupby(self.subjects.codes).rank(pct=True).to_numpy())
        return Clusters(self.subjects.codes * (STRETCHES + 1) + part)

    def split(self, values: Floats) -> dict[str, Floats]:
        """The part of centred values that differs between subjects, and the part within."""
        values = values - values.mean(axis=0)
        if not self.subjects.repeated:
            return {BETWEEN if self.cohort.repeated else SAMPLES: values}
        means = self.subjects.between(values)
        return {BETWEEN: means, WITHIN: np.where(np.abs(values - means) > 1e-10, values - means, 0)}

    def levels(self, values: Floats) -> list[str]:
        """The levels at which these values vary enough to be compared."""
        squares = {level: np.square(part).sum() for level, part in self.split(values).items()}
        least = max(_LEAST_VARIANCE * sum(squares.values()), 1e-12)
        levels = [level for level in squares if squares[level] >= least]
        return [WITHIN] if self.few_subjects and WITHIN in levels else levels

    @cached_property
    def nuisance(self) -> Floats:
        """The intercept, the trend in time and the covariates, each between and within subjects."""
        parts = [part for matrix in self.covariates for part in self.split(matrix).values()]
        own = [np.eye(len(self.subjects))[self.subjects.codes]] if self.few_subjects else []
        matrix = np.column_stack([np.ones(self.size), self.trend, *parts, *own])
        return matrix[:, np.abs(matrix).max(axis=0) > 1e-10]

    def design(self, values: Floats) -> tuple[Floats, dict[str, NDArray[np.intp]]]:
        """The regression's matrix, and which of its columns hold the values at each level."""
        parts, width = self.split(values), values.shape[1]
        places = {level: at * width + np.arange(width) for at, level in enumerate(parts)}
        return np.column_stack([*parts.values(), self.nuisance]), places

    def holders(self, values: Floats, level: str) -> NDArray[np.intp]:
        """By column: the units in which it changes or, between subjects, is above its least."""
        differs = self.split(values)[WITHIN] if level == WITHIN else values - values.min(axis=0)
        return (self.units.sums(np.abs(differs)) > 1e-9).sum(axis=0)

    def sizes(self, values: Floats, level: str) -> dict[str, int]:
        """The subjects and samples that a comparison rests on."""
        used = np.ones(len(self.subjects), bool)
        if level == WITHIN:
            used = self.subjects.sums(np.abs(self.split(values)[WITHIN])).sum(axis=1) > 0
        return {"subjects": int(used.sum()), "samples": int(self.subjects.sizes[used].sum())}
