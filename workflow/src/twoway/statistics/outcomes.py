"""The outcome regressed on each type's share: odds ratios for groups, slopes for numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from twoway.arrays import Floats
from twoway.statistics.clusters import Clusters
from twoway.statistics.coding import Column
from twoway.statistics.cohort import FEWEST, WITHIN, Cohort, Rows, Subset
from twoway.statistics.effects import (
    CONFOUNDED,
    FEW_SUBJECTS,
    RARE_TYPE,
    Row,
    estimate_fields,
    model_fields,
)
from twoway.statistics.logistic import design_effect, fit_logistic, profile, robust
from twoway.statistics.regression import Estimates, Regression, basis, residualise

#: An effect on the outcome is for this difference in share.
STEP = 0.1
ODDS_RATIO = "odds ratio for 10 points of share"
SLOPE = "difference in the outcome for 10 points of share"
RARE_OUTCOME = "the outcome is too rare"
SEPARATED = "the share separates the outcome's groups"
#: The rarer side of an outcome needs this many subjects, and two for each coefficient.
FEWEST_EVENTS = 5


def outcome_effects(
    cohort: Cohort, outcome: Column, covariates: Sequence[Column] = (), among: Rows | None = None
) -> list[Row]:
    """For each level and type, and each group against the reference, among the rows given."""
    rows = []
    trend = not cohort.follows_time(outcome)
    for at, group in enumerate(outcome.groups):
        values = outcome.matrix[:, at] * (outcome.step or 1)
        compared = outcome.is_numeric | (values == 1) | (outcome.matrix.sum(axis=1) == 0)
        known = outcome.known & compared & (True if among is None else among)
        subset = Subset(cohort, known, covariates, trend=trend)
        if not subset.size:
            continue
        response = values[subset.rows, None]
        model = _Model(subset, response, is_binary=not outcome.is_numeric)
        scale = {"group": group, "per": "", "scale": SLOPE if outcome.is_numeric else ODDS_RATIO}
        for cluster, level, found in model.effects():
            shared = model_fields(outcome, covariates, subset, level) | scale
            rows.append(shared | {"cluster": cluster} | subset.sizes(response, level) | found)
    return rows


def stratum_effects(cohort: Cohort, outcome: Column, covariates: Sequence[Column]) -> list[Row]:
    """The effects in each group of each covariate, adjusted for the other covariates."""
    rows = []
    for column in (column for column in covariates if not column.is_numeric):
        others = [other for other in covariates if other is not column]
        for name, among in column.members():
            place = {"stratified_by": column.name, "stratum": name}
            rows += [place | row for row in outcome_effects(cohort, outcome, others, among)]
    return rows


class _Model:
    """One outcome in one set of samples, ready to be fitted to any type's share."""

    def __init__(self, subset: Subset, response: Floats, *, is_binary: bool) -> None:
        self.is_binary, self.types = is_binary, subset.cohort.types
        self.levels = subset.levels(response) or list(subset.split(response))[:1]
        self.raw = self.shares = subset.cohort.shares[subset.rows] / STEP
        self.averaged = subset.subjects.repeated and WITHIN not in self.levels
        if self.averaged:
            subset, response = self._by_subject(subset, response)
        self.subset, self.response = subset, response
        units = subset.units
        correlation = 0.0 if subset.few_subjects else units.intraclass_correlation(response)
        self.units = Clusters(units.codes, 0.0 if is_binary else correlation)
        self.weights = 1 / (1 + (units.sizes[units.codes] - 1) * correlation)
        self.nuisance = basis(subset.nuisance) * np.sqrt(subset.size)

    def _by_subject(self, subset: Subset, response: Floats) -> tuple[Subset, Floats]:
        """A row for each subject, with her mean shares as they would be at a common time."""
        subjects = subset.subjects
        self.raw = self.shares = subjects.means(shares := self.raw)
        response = subjects.means(response)
        if subset.trend.size:
            # With the outcome in this fit, a short follow-up is not mistaken for the trend.
            design = np.column_stack([subset.trend, response[subjects.codes], np.ones(subset.size)])
            slopes = np.linalg.lstsq(subjects.whiten(design), subjects.whiten(shares))[0][:-2]
            # Indirect standardisation, as a subtraction would give non-carriers a share.
            mean = np.maximum(self.raw.mean(axis=0), 1e-12)
            trend = subjects.means(subset.trend)
            expected = mean + (trend - trend.mean(axis=0)) @ slopes
            self.shares = self.raw * np.clip(mean / np.maximum(expected, mean / 2), 0.5, 2)
        cohort = replace(subset.cohort, shares=self.raw, subjects=np.arange(len(subjects)))
        covariates = [Column("", subjects.means(matrix)) for matrix in subset.covariates]
        everyone = np.ones(len(subjects), bool)
        rows = Subset(replace(cohort, times=None), everyone, covariates, trend=False)
        return rows, response

    def effects(self) -> Iterator[tuple[str, str, Row]]:
        obstacle = self._obstacle()
        for place, cluster in enumerate(self.types):
            found, note = (None, obstacle) if obstacle else self._fit(place)
            for at, level in enumerate(self.levels):
                carriers = self.subset.holders(self.raw[:, [place]], level)[0]
                changing = self.subset.holders(self.response, level)[0]
                own = obstacle or (RARE_TYPE if carriers < FEWEST else note)
                row = estimate_fields(
                    found, at, 0, own or (FEW_SUBJECTS if changing < FEWEST else "")
                )
                if self.is_binary and "effect" in row:
                    row |= {end: np.exp(min(row[end], 700)) for end in ("effect", "low", "high")}
                yield cluster, level, row

    def _obstacle(self) -> str:
        """Why no type's effect can be estimated, if that is so."""
        response, coefficients = self.response, self.nuisance.shape[1]
        sides = (self.units.sums(np.column_stack([response, 1 - response])) > 0).sum(axis=0)
        if self.is_binary and sides.min() < FEWEST_EVENTS:
            return RARE_OUTCOME
        if len(self.units) <= FEWEST or self.subset.size <= coefficients + 2:
            return FEW_SUBJECTS
        if np.abs(residualise(response, self.nuisance)).max() <= 1e-8 * np.abs(response).max():
            return CONFOUNDED
        if self.is_binary and fit_logistic(self.nuisance, response[:, 0]).deviance < 1e-3:
            return CONFOUNDED
        if self.is_binary and min(response.sum(), (1 - response).sum()) < 2 * coefficients:
            return RARE_OUTCOME
        return ""

    def _fit(self, place: int) -> tuple[Estimates | None, str]:
        parts = self.subset.split(self.shares[:, [place]])
        design = np.column_stack([*parts.values(), self.nuisance])
        columns = np.array([level == WITHIN for level in self.levels], np.intp)
        if np.abs(residualise(design[:, columns], self.nuisance)).max() < 1e-8:
            return None, CONFOUNDED
        if not self.is_binary:
            return Regression(design, self.units).estimates(self.response, columns), ""
        events = self.response[:, 0]
        fit = fit_logistic(design, events, self.weights)
        among_carriers = events[self.raw[:, place] > 0]
        one_sided = not self.units.repeated and len(np.unique(among_carriers)) == 1
        if one_sided or fit.diverges[columns].any():
            return None, SEPARATED
        if self.units.repeated:
            return robust(design, events, self.weights, fit, self.units, columns), ""
        # The mean of a short follow-up is noisier, and one group's may all be short.
        inflation = design_effect(design, events) if self.averaged else 1.0
        return profile(design, events, fit, inflation), ""
