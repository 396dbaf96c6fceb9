"""How each type's share, and the community as a whole, differs with a column of the metadata."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from twoway.arrays import Floats
from twoway.statistics.clusters import Clusters
from twoway.statistics.coding import Column
from twoway.statistics.cohort import BETWEEN, FEWEST, WITHIN, Cohort, Subset
from twoway.statistics.regression import Estimates, Regression, basis, residualise

Row = dict[str, Any]

POINTS = "points of share"
#: Where subjects change group, the effect between them is for this much more of their samples.
TENTH = "10% of samples"
FEW_SUBJECTS = "too few subjects"
RARE_TYPE = "too few subjects have the type"
CONFOUNDED = "confounded entirely"


def share_effects(cohort: Cohort, column: Column, covariates: Sequence[Column] = ()) -> list[Row]:
    """For each level, group and type: the difference in share, in percentage points."""
    subset = Subset(cohort, column.known, covariates, trend=not cohort.follows_time(column))
    if subset.size < 2:
        return []
    levels = subset.levels(column.matrix[subset.rows])
    if WITHIN in levels and len(column.groups) > 1:
        # Healthy controls, say, never change group, and so are no reference for those who do.
        names, members = zip(*column.members(), strict=True)
        changers = subset.holders(np.column_stack(members)[subset.rows] * 1.0, WITHIN)
        if changers[0] < min(FEWEST, changers.max()):
            column = column.against(names[changers.argmax()])
    values, shares = column.matrix[subset.rows], cohort.shares[subset.rows]
    design, places = subset.design(values)
    regression = Regression(design, subset.units)
    rows = []
    for level in levels:
        is_fraction = level == BETWEEN and not column.is_numeric and WITHIN in levels
        stated = _between_subjects(cohort, column) if level == BETWEEN else column
        scale = 10 if is_fraction else 100 * (stated.step or 1) / (column.step or 1)
        found = regression.estimates(shares * scale, places[level], of_shares=True)
        if not column.is_numeric:
            most = np.maximum(np.abs(found.effect), 100)  # no shares differ by more
            found = found._replace(low=found.low.clip(-most), high=found.high.clip(max=most))
        carriers, holders = subset.holders(shares, level), subset.holders(values, level)
        if not column.is_numeric and level != WITHIN:
            in_reference = subset.units.sums(1 - values.sum(axis=1)) > 0
            holders = np.minimum(holders, in_reference.sum())
        for at, group in enumerate(column.groups):
            shared = model_fields(stated, covariates, subset, level) | {
                "group": group,
                "scale": POINTS,
            }
            shared |= _sizes(subset, column, values, at, level)
            if is_fraction:
                shared |= {"per": TENTH} | subset.sizes(values, level)
            lacking = holders[at] < FEWEST or (level == BETWEEN and subset.few_subjects)
            confounded = not regression.estimable[places[level][at]]
            note = FEW_SUBJECTS if lacking else CONFOUNDED if confounded else ""
            for place, cluster in enumerate(cohort.types):
                own = note or (RARE_TYPE if carriers[place] < FEWEST else "")
                rows.append(shared | {"cluster": cluster} | estimate_fields(found, at, place, own))
    return rows


def _between_subjects(cohort: Cohort, column: Column) -> Column:
    """With a tenth of its step, if subjects' means differ by far less than one, as in time."""
    if not column.step:
        return column
    subjects = Clusters(cohort.subjects[column.known])
    spread = subjects.means(column.matrix[column.known]).std()
    return replace(column, step=column.step / 10) if spread < 0.25 else column


def model_fields(column: Column, covariates: Sequence[Column], subset: Subset, level: str) -> Row:
    return {
        "variable": column.name,
        "adjusted_for": ",".join(covariate.name for covariate in covariates),
        "level": level,
        "reference": column.reference,
        "per": "" if column.reference else f"{column.step:g}" if column.step else "doubling",
        "trend": bool(subset.trend.size),
    }


def estimate_fields(found: Estimates | None, row: int, column: int, note: str = "") -> Row:
    """One estimate's fields, or only the reason why there is none."""
    if found is None or note or not np.isfinite([part[row, column] for part in found]).all():
        return {"note": note or FEW_SUBJECTS}
    return {name: part[row, column] for name, part in found._asdict().items()} | {"note": ""}


def _sizes(subset: Subset, column: Column, values: Floats, at: int, level: str) -> dict[str, int]:
    if level == WITHIN or column.is_numeric:
        return subset.sizes(values[:, [at]], level)
    compared = (values[:, at] == 1) | (values.sum(axis=1) == 0)
    return {"subjects": len(np.unique(subset.subjects.codes[compared])), "samples": compared.sum()}


def overall_test(cohort: Cohort, column: Column, covariates: Sequence[Column] = ()) -> Row | None:
    """One test of whether the distances go with the column. None if it has too few samples.

    A column that varies both between and within subjects has the two p values joined by Simes's
    rule. `r2` is its share of all variation among the samples, and `omega2` the part of that which
    exceeds chance, so that columns with few and many groups compare fairly.
    """
    if cohort.axes is None:
        return None
    placed = column.known & ~np.isnan(cohort.axes.remainder)
    subset = Subset(cohort, placed, covariates, trend=not cohort.follows_time(column))
    if len(subset.units) <= FEWEST:
        return None
    values, points = column.matrix[subset.rows], cohort.axes.coordinates[subset.rows]
    signs, points = cohort.axes.signs, points - points.mean(axis=0)
    total = np.square(points).sum(axis=0) @ signs + cohort.axes.remainder[subset.rows].sum()
    levels = subset.levels(values)
    if not levels or total < 1e-12 or (subset.few_subjects and WITHIN not in levels):
        return None
    design, places = subset.design(values)
    regression = Regression(design, subset.units)
    tests, r2, omega2 = {}, 0.0, 0.0
    for level in levels:
        test = regression.overall(points, signs, places[level])
        if test and np.isfinite(test.p):
            own, others = design[:, places[level]], np.delete(design, places[level], axis=1)
            span = basis(residualise(own, others), np.linalg.norm(own))
            explained = max(np.square(span.T @ points).sum(axis=0) @ signs / total, 0)
            tests[level], r2 = test, r2 + explained
            omega2 += explained * (1 - 1 / max(test.f, 1))
        elif test:
            return None
    row = model_fields(column, covariates, subset, " and ".join(tests or levels))
    row["level"] = row["level"].replace(" subjects and", " and")
    row |= {"subjects": len(subset.subjects), "samples": subset.size}
    if not tests:
        return row | {"note": CONFOUNDED}
    ordered = sorted(tests.values(), key=lambda test: test.p)
    p = min(test.p * len(ordered) / rank for rank, test in enumerate(ordered, 1))
    return row | {"pseudo_f": ordered[0].f, "r2": r2, "omega2": omega2, "p": p, "note": ""}
