"""Totals, means and the like among the rows of a table. Both name and values must fit."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twoway import headings
from twoway.arrays import Floats
from twoway.errors import TwowayError
from twoway.taxonomy.naming import is_feature

# As in "Total Firmicutes" and "Healthy mean", but also in the samples "Total DNA" and "Sum_2019".
_WORD = r"((sub)?total|sum|mean|average|avg|overall|all samples|max|size)"
_SUSPECT = re.compile(rf"^{_WORD}([\W_]|$)|[\W_]{_WORD}$|^$", re.I)
# SD and SE are initials too, so these count only beside a total or a mean.
_COMPANION = re.compile("(sd|std|se|sem|cv|fdr|median|min|max|minimum|maximum|percent(age)?)?")


def summary_rows(
    path: Path | str, values: sparse.sparray, names: Sequence[str], kept: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Marks the rows that summarise others. Those that the user has `kept` do not."""
    rows = sparse.csr_array(values)
    found = np.zeros(len(names), bool)
    named = np.array([headings.means(name, headings.TOTAL) for name in names]) & ~kept
    suspects = [at for at, name in enumerate(names) if named[at] or _SUSPECT.search(name)]
    companions = np.array([headings.means(name, _COMPANION) for name in names])
    plain = ~companions
    plain[suspects] = False
    if suspects and plain.any():
        overall = _statistics(rows[plain])
        limits = [-1, *suspects, len(names)]
        for before, at, after in zip(limits, suspects, limits[2:], strict=False):
            groups = [rows[run][plain[run]] for run in (slice(before + 1, at), slice(at, after))]
            found[at] = _is_statistic(names[at], rows[[at]].toarray()[0], overall, groups)
    for at in (0, len(names) - 1):  # under a name in another language
        found[at] |= not is_feature(names[at]) and _is_sum_of_rest(rows, at)
    for at in np.flatnonzero(companions).tolist():
        found[at] |= at > 0 and found[at - 1]
    for at in np.flatnonzero(named & ~found)[:1].tolist():
        raise TwowayError(
            f"{path}: {names[at]!r} is neither the total nor the mean of the samples; "
            "give it to --keep if it is a sample, and else to --set-aside"
        )
    return found & ~kept


def _is_statistic(
    name: str, row: Floats, overall: list[Floats], groups: list[sparse.csr_array]
) -> bool:
    """Whether a row is a statistic of the whole table, or of the group above or below it."""
    is_named, maximum = headings.means(name, headings.TOTAL), overall[-1]
    is_stale_total = np.all(row >= maximum) or not row.any()  # or a formula that was never run
    is_pooled_share = np.any(row % 1) and np.all(row <= maximum)
    if is_named and (is_stale_total or is_pooled_share):
        return True
    # Two samples may well be alike, so a name that a sample could have needs a closer match.
    fewest, slack = (1, 0.03) if is_named or is_feature(name) else (2, 0.002)
    nearby = [exact for group in groups if group.shape[0] >= fewest for exact in _statistics(group)]
    return any(np.abs(row - exact).sum() < slack * row.sum() for exact in overall + nearby)


def _statistics(rows: sparse.csr_array) -> list[Floats]:
    return [rows.sum(axis=0), rows.mean(axis=0), rows.max(axis=0).toarray().ravel()]


def _is_sum_of_rest(rows: sparse.csr_array, at: int) -> bool:
    row = rows[[at]].toarray()[0]
    # A sum of fewer than three rows, or of few values, could be chance or a deliberate mixture.
    is_telling = len(np.unique(row)) > 3 and np.count_nonzero(np.diff(rows.indptr)) > 3
    return bool(is_telling and np.allclose(row, rows.sum(axis=0) / 2, rtol=1e-6, atol=0))
