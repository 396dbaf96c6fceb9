"""Each subject's samples in order of time, and the moves between types."""

from collections.abc import Iterable

import pandas as pd

from twoway.metadata.variables import Variable, as_numbers

#: Rows in the figure of paths.
MOST_SERIES = 120
_STAGES = r"^(?:(baseline|before|pre|early)|(during|mid)|(after|post|late)|(follow.?up))(?![a-z])"


def times_of(time: Variable) -> pd.Series | None:
    """Numbers that order the samples, also from labels such as V2 or before; else None."""
    if time.is_numeric:
        return time.values
    if time.values.nunique() < 2:
        return None
    if (numbers := as_numbers(time.values)).notna().all():
        return numbers
    if time.values.str.fullmatch(r"\d{4}-\d\d-\d\d").all():
        return time.values.rank(method="dense")
    stages = time.values.str.lower().str.extract(_STAGES).notna()
    if stages.any(axis=1).all() and stages.any().sum() == time.values.nunique():
        return stages.idxmax(axis=1)
    parts = time.values.str.extract(r"^(\D*?)(\d+(?:\.\d+)?)(\D*)$")
    if parts[1].notna().all() and (parts[0] + parts[2]).str.lower().nunique() == 1:
        return parts[1].astype(float)
    return None


def paths(
    shares: pd.DataFrame, subjects: pd.Series, times: pd.Series, others: Iterable[Variable]
) -> pd.DataFrame:
    """By sample: `series`, `time`, `cluster` and the shares, for series of two times or more.

    A series is a subject, or a subject and body site (say) where several are sampled at a time.
    """
    table = pd.concat({"series": subjects, "time": times}, axis=1).dropna()
    table = table[table.index.isin(shares.index)]
    repeats = table.duplicated().sum()
    if repeats > len(table) / 4:
        groups = [other.values for other in others if other.kind == "groups"]
        for site in sorted(groups, key=pd.Series.nunique):
            split = table.assign(series=table["series"] + ", " + site).dropna()
            if len(split) == len(table) and split.duplicated().sum() <= repeats / 4:
                table = split
                break
    table = table[table.groupby("series")["time"].transform("nunique") > 1]
    table = table.join(shares.idxmax(axis=1).rename("cluster")).join(shares)
    return table.sort_values(["series", "time"]).rename_axis("sample")


def visits(course: pd.DataFrame) -> pd.DataFrame:
    """The shares by series and time, with replicates averaged."""
    return course.drop(columns="cluster").groupby(["series", "time"]).mean()


def transitions(course: pd.DataFrame) -> pd.DataFrame:
    """How often a series' largest type (row) was followed, at its next time, by each (column)."""
    shares = visits(course)
    now = shares.idxmax(axis=1)
    counts = pd.crosstab(now, now.groupby("series").shift(-1))
    counts = counts.reindex(index=shares.columns, columns=shares.columns, fill_value=0)
    return counts.rename_axis(index="from", columns=None)
