"""Giving one model's clusters the numbers of another's."""

from dataclasses import replace
from typing import Any

import pandas as pd
from scipy.optimize import linear_sum_assignment

from twoway.errors import TwowayError
from twoway.models.result import Fit


def renumber(fit: Fit, like: pd.DataFrame) -> Fit:
    """Number the clusters so that their weights overlap most with the weights `like`."""
    shared = fit.weights.index.intersection(like.index)
    if shared.empty or like.shape[1] != fit.weights.shape[1]:
        raise TwowayError("a fit to match must have the same k, and samples in common")
    overlap = fit.weights.loc[shared].T @ like.loc[shared]
    ours, theirs = linear_sum_assignment(overlap, maximize=True)
    names = dict(zip(overlap.index[ours], overlap.columns[theirs], strict=True))
    return replace(
        fit,
        centres=fit.centres.rename(index=names).loc[like.columns],
        shares=fit.shares.rename(columns=names)[fit.shares.columns],
        details=_rekey(fit.details, names),
    )


def _rekey(details: Any, names: dict[str, str]) -> Any:
    if not isinstance(details, dict):
        return details
    renamed = {names.get(key, key): _rekey(value, names) for key, value in details.items()}
    return {key: renamed[key] for key in (names if details.keys() == names.keys() else renamed)}
