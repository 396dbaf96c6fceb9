"""Mean type shares in the groups of a variable."""

import pandas as pd

from twoway.metadata.variables import Variable, as_text, natural_order

_MOST_VALUES = 12
_RANGES = 6


def mean_shares(variable: Variable, shares: pd.DataFrame, subjects: pd.Series) -> pd.DataFrame:
    """By group: `samples`, `subjects`, which of these the shares are the `mean_of`, and the shares.

    Where each subject belongs to one group, she counts once, however many samples she gave.
    """
    values = variable.values
    groups = (_ranges(variable) if variable.is_numeric else values).rename("group")
    order = groups[values.sort_values().index].unique() if variable.is_numeric else None
    own, subjects = shares.loc[values.index], subjects[values.index]
    by_subject = own.groupby([groups, subjects])
    counts = by_subject.size().groupby("group").agg(samples="sum", subjects="size")
    of_subjects = counts["subjects"].sum() == subjects.nunique() < len(subjects)
    means = (by_subject.mean().groupby("group") if of_subjects else own.groupby(groups)).mean()
    table = counts.assign(mean_of="subjects" if of_subjects else "samples").join(means)
    return table.loc[natural_order(groups) if order is None else order]


def _ranges(variable: Variable) -> pd.Series:
    """Each value as text or, if there are many, its range among several of about equal size."""
    values = variable.values
    if values.nunique() <= _MOST_VALUES:
        return as_text(variable, values)
    by_range = values.groupby((values.rank() - 0.5) * _RANGES // len(values))
    low, high = (as_text(variable, by_range.transform(end)) for end in ("min", "max"))
    return low.where(low == high, low + " to " + high)
