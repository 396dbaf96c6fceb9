"""Mean type shares in the groups of a variable."""

import pandas as pd

from twoway.metadata.variables import Variable, as_text, natural_order

_MOST_VALUES = 12
_RANGES = 6


def mean_shares(variable: Variable, shares: pd.DataFrame, subjects: pd.Series) -> pd.DataFrame:
    """By group: `samples`, `subjects` and the shares. Each subject counts once in a group."""
    values = variable.values
    groups = _ranges(variable) if variable.is_numeric else values
    order = groups[values.sort_values().index].unique() if variable.is_numeric else None
    by_subject = shares.loc[values.index].groupby([groups.rename("group"), subjects[values.index]])
    counts = by_subject.size().groupby("group").agg(samples="sum", subjects="size")
    means = counts.join(by_subject.mean().groupby("group").mean())
    return means.loc[natural_order(groups) if order is None else order]


def _ranges(variable: Variable) -> pd.Series:
    """Each value as text or, if there are many, its range among several of about equal size."""
    values = variable.values
    if values.nunique() <= _MOST_VALUES:
        return as_text(variable, values)
    by_range = values.groupby((values.rank() - 0.5) * _RANGES // len(values))
    low, high = (as_text(variable, by_range.transform(end)) for end in ("min", "max"))
    return low.where(low == high, low + " to " + high)
