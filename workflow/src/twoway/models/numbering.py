"""The order in which a fit's clusters are numbered."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.errors import TwowayError
from twoway.models.result import Fit


def by_size(weights: NDArray[np.float64]) -> NDArray[np.intp]:
    """The clusters by the samples that they lead, most first. `other` is no cluster."""
    leaders = np.column_stack([weights, 1 - weights.sum(axis=1)]).argmax(axis=1)
    sizes = np.bincount(leaders, minlength=weights.shape[1] + 1)[:-1]
    return np.lexsort((-weights.sum(axis=0), -sizes))


def by_overlap(weights: pd.DataFrame, like: pd.DataFrame) -> NDArray[np.intp]:
    """The clusters in the order of those in `like` that they overlap most, then any left over."""
    from scipy.optimize import linear_sum_assignment

    shared = weights.index.intersection(like.index)
    if shared.empty:
        raise TwowayError("the fit to match has no samples in common with this one")
    overlap = like.loc[shared].T @ weights.loc[shared]
    _, matched = linear_sum_assignment(overlap, maximize=True)
    return np.concatenate([matched, np.setdiff1d(range(weights.shape[1]), matched)])


def renumber(fit: Fit, order: NDArray[np.intp]) -> Fit:
    """The fit with its clusters in this order, as c1, c2 and so on."""
    names, intervals, details = fit.centres.index, fit.intervals, fit.details
    new = dict(zip(names[order], names, strict=True))
    if intervals is not None:
        ends = {f"{old}_{end}": f"{new[old]}_{end}" for old in new for end in ("low", "high")}
        intervals = intervals.rename(columns=ends)[intervals.columns]
    if "types" in details:
        details = details | {"types": {new[old]: details["types"][old] for old in new}}
    return replace(
        fit,
        centres=fit.centres.iloc[order].set_axis(names),
        shares=fit.shares.rename(columns=new)[fit.shares.columns],
        intervals=intervals,
        details=details,
    )
