"""Null studies of each design, drawn from a pool of subjects' series."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from twoway.statistics.axes import Axes
from twoway.statistics.coding import Column
from twoway.statistics.cohort import BETWEEN, SAMPLES, WITHIN, Cohort
from twoway.statistics.effects import overall_test, share_effects
from twoway.statistics.outcomes import outcome_effects


@dataclass(frozen=True)
class Pool:
    """Shares in order of subject and time."""

    shares: np.ndarray
    subjects: np.ndarray  # 0, 1, ...
    axes: Axes | None = None

    def draw(self, rng, count, lengths=None, *, again=False):
        """Random subjects, each with her first `lengths` samples. Time counts the samples."""
        sizes = np.bincount(self.subjects)
        able = np.flatnonzero(sizes >= np.max(1 if lengths is None else lengths))
        chosen = rng.choice(able, count if again else min(count, len(able)), replace=again)
        lengths = sizes[chosen] if lengths is None else np.resize(lengths, len(chosen))
        subjects = np.repeat(np.arange(len(chosen)), lengths)
        times = np.arange(len(subjects)) - (lengths.cumsum() - lengths)[subjects]
        rows = (sizes.cumsum() - sizes)[chosen][subjects] + times
        axes = self.axes and Axes(
            self.axes.coordinates[rows], self.axes.signs, self.axes.remainder[rows]
        )
        types = [f"c{at + 1}" for at in range(self.shares.shape[1])]
        return Cohort(self.shares[rows], types, subjects, times.astype(float), axes)


def simulated_pool(subjects=400, samples=24):
    """Series that stay in one of five types for a while, the last rare, and are often mixed."""
    rng = np.random.default_rng(0)
    common = np.array([0.4, 0.25, 0.2, 0.11, 0.04])
    own = np.eye(5)[rng.choice(5, (subjects, 1), p=common)]
    visited = np.eye(5)[rng.choice(5, (subjects, samples // 4), p=common)].repeat(4, axis=1)
    mixed = rng.beta(0.3, 0.6, (subjects, samples, 1)) * (rng.random((subjects, samples, 1)) < 0.7)
    shares = (own * (1 - mixed) + visited * mixed).reshape(-1, 5)
    return Pool(shares, np.arange(subjects).repeat(samples), as_axes(shares))


def as_axes(shares):
    return Axes(shares, np.ones(shares.shape[1]), np.zeros(len(shares)))


def groups(values, name="x"):
    return Column(name, np.array(values, float)[:, None], ("yes",), "no")


def number(values, name="x"):
    return Column(name, np.array(values, float)[:, None], step=1.0)


def by_subject(rng, cohort):
    """A column of the subjects: even groups, groups of one to three, or a number."""
    count, kind = cohort.subjects.max() + 1, rng.integers(3)
    if kind == 2:
        return number(rng.normal(size=count)[cohort.subjects])
    return groups((rng.permutation(count) < max(count // (2, 4)[kind], 3))[cohort.subjects])


def by_sample(rng, cohort):
    """A column that drifts within subjects, as a number or as yes and no."""
    walk = pd.Series(rng.normal(size=len(cohort.subjects))).groupby(cohort.subjects).cumsum()
    values = walk * rng.choice([0.3, 1]) + rng.normal(size=len(walk))
    return number(values) if rng.integers(2) else groups(values > 0)


def moved(cohort, fraction, place=0):
    """The cohort with this fraction of each sample given to one type."""
    fraction = np.array(fraction)[:, None]
    shares = cohort.shares * (1 - fraction) + fraction * np.eye(cohort.shares.shape[1])[place]
    return replace(cohort, shares=shares, axes=as_axes(shares))


def one_sample(rng, pool):
    cohort = pool.draw(rng, 120, 1)
    return cohort, by_subject(rng, cohort), [], SAMPLES


def equal_between(rng, pool):
    cohort = pool.draw(rng, 60, 5)
    return cohort, by_subject(rng, cohort), [], BETWEEN


def equal_within(rng, pool):
    cohort = pool.draw(rng, 30, 20)
    return cohort, by_sample(rng, cohort), [], WITHIN


def unequal_between(rng, pool):
    cohort = pool.draw(rng, 60, [1, 1, 2, 3, 5, 20])
    return cohort, by_subject(rng, cohort), [], BETWEEN


def unequal_within(rng, pool):
    cohort = pool.draw(rng, 60, [1, 1, 2, 3, 5, 20])
    return cohort, by_sample(rng, cohort), [], WITHIN


def rare_event(rng, pool):
    """Something that happens at one visit in twenty, such as a course of antibiotics."""
    cohort = pool.draw(rng, 30, 20)
    return cohort, groups(rng.random(len(cohort.subjects)) < 0.05), [], WITHIN


def tied_to_follow_up(rng, pool):
    """A third of the subjects leave early, and the column says so or counts the samples."""
    cohort = pool.draw(rng, 75, [1, 8, 20, 2, 12, 20])
    sizes = np.bincount(cohort.subjects)[cohort.subjects]
    # Real series may drift, which would make the column's effect a true one.
    order = np.argsort(cohort.subjects + rng.random(len(sizes)))
    cohort = replace(cohort, times=cohort.times[order])
    return cohort, groups(sizes < 3) if rng.integers(2) else number(sizes), [], BETWEEN


def trend_within(rng, pool):
    """The shares and the column both rise with time, and have nothing else in common."""
    cohort = pool.draw(rng, 40, 10)
    column = number(by_sample(rng, cohort).matrix[:, 0] + 0.15 * cohort.times)
    return moved(cohort, 0.04 * cohort.times), column, [], WITHIN


def trend_between(rng, pool):
    """The shares rise with time, and one group lacks its late samples, as after preterm birth."""
    cohort = pool.draw(rng, 90, [4, 10, 10])
    early = np.bincount(cohort.subjects)[cohort.subjects] == 4
    return moved(cohort, 0.04 * cohort.times), groups(early), [], BETWEEN


def eight_between(rng, pool):
    cohort = pool.draw(rng, 8, 20)
    return cohort, by_subject(rng, cohort), [], BETWEEN


def eight_within(rng, pool):
    cohort = pool.draw(rng, 8, 20)
    return cohort, by_sample(rng, cohort), [], WITHIN


def rare_types(rng, pool):
    """Only the types that 1 to 10% of the subjects have."""
    cohort = pool.draw(rng, 400, 1)
    found = (pool.shares[np.unique(pool.subjects, return_index=True)[1]] > 0).mean(axis=0)
    rare = np.flatnonzero((found >= 0.01) & (found <= 0.1))
    cohort = replace(cohort, shares=cohort.shares[:, rare], types=list(rare))
    return cohort, by_subject(rng, cohort), [], SAMPLES


def rarest_type(rng, pool):
    """Only the type with the least share in the pool."""
    cohort = pool.draw(rng, 1000, 1)
    rarest = [pool.shares.mean(axis=0).argmin()]
    cohort = replace(cohort, shares=cohort.shares[:, rarest], types=["rare"])
    return cohort, by_subject(rng, cohort), [], SAMPLES


def confounded(rng, pool):
    """One site has more of the first type, and more cases."""
    cohort = pool.draw(rng, 100, 3)
    site = rng.random(100) < 0.5
    case = rng.random(100) < np.where(site, 0.7, 0.2)
    site, case = site[cohort.subjects], case[cohort.subjects]
    return moved(cohort, 0.5 * site), groups(case), [groups(site, "site")], BETWEEN


DESIGNS = [
    one_sample,
    equal_between,
    equal_within,
    unequal_between,
    unequal_within,
    rare_event,
    tied_to_follow_up,
    trend_within,
    trend_between,
    eight_between,
    eight_within,
    rare_types,
    rarest_type,
    confounded,
]


def null_results(design, pool, studies):
    """A row for each estimate in each null study: `test`, `p`, and whether its interval `covers`.

    As an outcome, the column is set against one type a study, which saves time.
    """
    rng, found = np.random.default_rng(1), []
    for _ in range(studies):
        cohort, column, covariates, level = design(rng, pool)
        one = replace(
            cohort, shares=cohort.shares[:, [rng.integers(len(cohort.types))]], types=[""]
        )
        for test, rows, null in [
            ("share", share_effects(cohort, column, covariates), 0),
            ("outcome", outcome_effects(one, column, covariates), 1 - column.is_numeric),
        ]:
            found += [
                (test, row["cluster"], row["p"], row["low"] <= null <= row["high"])
                for row in rows
                if row["level"] == level and not row["note"]
            ]
        if (overall := overall_test(cohort, column, covariates)) and not overall["note"]:
            found.append(("overall", "", overall["p"], overall["p"] > 0.05))
    return pd.DataFrame(found, columns=["test", "cluster", "p", "covers"])
