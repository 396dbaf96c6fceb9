"""Each subject's samples in order of time."""

from collections.abc import Iterable

import pandas as pd

from twoway.metadata.variables import Variable, as_days, as_numbers

_STAGES = r"^(?:(baseline|before|pre|early)|(during|mid)|(after|post|late)|(follow.?up))(?![a-z])"


def times_of(time: Variable) -> pd.Series | None:
    """Numbers that order the samples, also from labels such as V2 or before; else None."""
    if time.is_numeric:
        return time.values
    if time.values.nunique() < 2:
        return None
    if (numbers := as_numbers(time.values)).notna().all():
        return numbers
    if (days := as_days(time.values)).notna().all():
        return days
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
    A sample with no call has missing shares, and keeps them.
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
    table = table.join(shares.dropna().idxmax(axis=1).rename("cluster")).join(shares)
    return table.sort_values(["series", "time"]).rename_axis("sample")


def visits(course: pd.DataFrame) -> pd.DataFrame:
    """The shares by series and time, with replicates averaged and no sample that lacks a call."""
    return course.dropna().drop(columns="cluster").groupby(["series", "time"]).mean()


def steps(course: pd.DataFrame, subjects: pd.Series, groups: pd.Series | None) -> pd.DataFrame:
    """From each visit to the next: `subject`, `from`, `to`, `gap`, and `group` at its start."""
    about = course.dropna()[["series", "time"]].assign(subject=subjects, group=groups)
    table = about.groupby(["series", "time"]).first()
    table = table.assign(**{"from": visits(course).idxmax(axis=1)}).reset_index()
    following = table.groupby("series")[["from", "time"]].shift(-1)
    table = table.assign(to=following["from"], gap=following["time"] - table["time"])
    return table.dropna(subset="to").reset_index(drop=True)
