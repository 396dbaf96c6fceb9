"""False discovery rates, columns that repeat each other, and findings that go with the batch."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from twoway.statistics.coding import Column, is_cut_from
from twoway.statistics.cohort import Cohort
from twoway.statistics.effects import CONFOUNDED, Row, overall_test, share_effects
from twoway.statistics.regression import basis

#: The false discovery rate at which a test is a finding.
ALPHA = 0.05
#: One column repeats another that explains this much of it.
_REPEATS = 0.8


def q_values(p: pd.Series) -> pd.Series:
    """Benjamini and Hochberg's, over the p values that are not missing.

    scipy has this too, but importing scipy.stats would double the time of the step.
    """
    falling = p.dropna().sort_values(ascending=False)
    q = falling * len(falling) / np.arange(len(falling), 0, -1)
    return q.cummin().reindex(p.index)


def merge_repeats(columns: Sequence[Column]) -> dict[str, list[str]]:
    """Each column that repeats none before it, with the later ones that repeat it.

    Numbers count by their ranks. A column and groups cut from it repeat each other.
    """
    spans = [_span(column) for column in columns]
    starts = np.cumsum([0, *(span.shape[1] for span in spans)])
    together = np.column_stack(spans) if spans else np.empty((0, 0))
    products = np.square(together.T @ together)
    merged: dict[int, list[str]] = {}
    for at, column in enumerate(columns):
        for first in merged:
            block = products[starts[first] : starts[first + 1], starts[at] : starts[at + 1]]
            chance = max(block.shape) / max(column.known.sum() - 1, max(block.shape) + 1)
            overlap = (block.sum() / max(min(block.shape), 1) - chance) / (1 - chance)
            # A few groups that many others fix, as sex is by family, are no repeat of those.
            alike = overlap >= _REPEATS and max(block.shape) <= 4 * max(min(block.shape), 2)
            if alike or (overlap > _REPEATS / 2 and _is_cut(columns[first], column)):
                merged[first].append(column.name)
                break
        else:
            merged[at] = []
    return {columns[at].name: repeats for at, repeats in merged.items()}


def _span(column: Column) -> np.ndarray:
    values = pd.DataFrame(column.matrix)
    values = values.rank() if column.is_numeric else values
    return basis((values - values.mean()).fillna(0).to_numpy())


def _is_cut(one: Column, other: Column) -> bool:
    if one.is_numeric == other.is_numeric:
        return False
    numbers, groups = (one, other) if one.is_numeric else (other, one)
    rows = one.known & other.known
    labels = groups.matrix[rows] @ np.arange(1, len(groups.groups) + 1)
    return is_cut_from(labels, numbers.matrix[rows, 0])


def adjusted_verdict(
    cohort: Cohort, column: Column, covariates: Sequence[Column], place: Column, best: Row | None
) -> str | None:
    """How a finding fares once a batch or site is allowed for, if it does not stand.

    `best` is its clearest effect on a share, where the overall test found nothing. The answer is
    CONFOUNDED or "gone". An effect that keeps its size has only lost precision, and stands.
    """
    if best is None:
        before = overall_test(cohort, column, covariates)
        after, size = overall_test(cohort, column, [*covariates, place]), "r2"
    else:
        keys = ("cluster", "level", "group")
        rows = share_effects(cohort, column, [*covariates, place])
        before, size = best, "effect"
        after = next((row for row in rows if all(row[key] == best[key] for key in keys)), None)
    if before is None or after is None:
        return None
    if after["note"]:
        return CONFOUNDED if after["note"] == CONFOUNDED else None
    return "gone" if after["p"] > ALPHA and after[size] / before[size] < 0.75 else None
