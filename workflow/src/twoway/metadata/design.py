"""The columns of the metadata that give a sample's subject, time and batch."""

import re
from typing import NamedTuple

import pandas as pd

from twoway import headings
from twoway.errors import TwowayError

_UNIT = "(day|week|month|hour)s?"
_TIMES = (
    rf"{_UNIT}(since|post|after|from|of|in).+|(study|collection|gestational|relative){_UNIT}|dp[wi]",
    "(collection|sampling|sample|visit)?(date|timestamp)",
    "days?",
    "time(point)?",
    _UNIT,
    "(host)?visit(no|num|number|id)?",
)
_BATCHES = (
    "(seq|sequencing)(run|batch)(id|name|no|number)?",
    "(run|batch)(id|name|no|number)?",
    "(plate|lane|flowcell)(id|name|no|number)?",
)
# The ways in which spreadsheets, R and the archives (INSDC's terms) say that there is no value.
# "None" is not one of them: it is a real answer to "contraception" or "treatment".
_MISSING = (
    r"|-+|\.|\?|n/?a|#n/a|<na>|nan|null|unknown|unspecified|missing(:.*)?|restricted access"
    r"|not[ _](applicable|available|collected|determined|provided|recorded)|n\.d\."
)


class Design(NamedTuple):
    subject: str | None
    time: str | None
    batch: str | None


def stated_values(column: pd.Series) -> pd.Series:
    """A column as text, without the cells that say there is no value."""
    text = column.dropna().astype(str).str.strip()
    return text[~text.str.fullmatch(_MISSING, case=False)]


def find_design(
    metadata: pd.DataFrame,
    subject: str | None = "auto",
    time: str | None = "auto",
    batch: str | None = "auto",
) -> Design:
    """Each setting is a column's name, None or "none" for no column, or "auto" to look for one."""

    values = {column: stated_values(metadata[column]) for column in metadata.columns}
    varied = [column for column in metadata.columns if values[column].nunique() > 1]
    repeated = [column for column in varied if values[column].duplicated().any()]
    # Beside a year and a month, a day is the day of the month.
    if {"year", "month"} <= set(map(headings.plain, metadata.columns)):
        varied = [column for column in varied if headings.plain(column) not in ("day", "month")]

    def choose(role: str, setting: str | None, among: list[str], *patterns: str) -> str | None:
        if setting is None or setting == "none":
            return None
        if setting == "auto":
            return headings.find(among, *map(re.compile, patterns))
        if setting in metadata.columns:
            return setting
        if loosely := headings.find(metadata.columns, re.compile(headings.plain(setting))):
            return loosely
        known = ", ".join(metadata.columns) or "none"
        raise TwowayError(f"design.{role}: the metadata has no column {setting!r}; it has {known}")

    return Design(
        choose("subject", subject, varied, headings.SUBJECT.pattern),
        choose("time", time, varied, *_TIMES),
        choose("batch", batch, repeated, *_BATCHES),
    )
