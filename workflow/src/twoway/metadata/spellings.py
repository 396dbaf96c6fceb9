"""Values in the metadata that are written in several ways."""

import re
import unicodedata
from collections import defaultdict

import pandas as pd

from twoway.names import listed

_DATE = r"\d{1,4}[-/. ](\d{1,2}|[A-Za-z]{3,9})[-/. ]\d{1,4}"
_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%d %b %y")
_SHORT_YEARS = ("%d %m %y", "%m %d %y")  # 1.2.10 is a date only under a heading that says so


def with_iso_dates(metadata: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Rewrite each column of dates that has only one reading, and note those with two."""
    metadata, notes = metadata.copy(), []
    for column, cells in metadata.items():
        dates = cells[cells.str.contains(r"\d")]
        if dates.empty or not dates.str.fullmatch(_DATE).all():
            continue
        spaced = dates.str.replace("[-/.]", " ", regex=True)
        formats = _FORMATS + (_SHORT_YEARS if "date" in str(column).lower() else ())
        parsed = (pd.to_datetime(spaced, format=form, errors="coerce") for form in formats)
        readings = {tuple(days.dt.strftime("%Y-%m-%d")) for days in parsed if days.notna().all()}
        if len(readings) == 1:
            metadata.loc[dates.index, str(column)] = list(readings.pop())
        elif readings:
            notes.append(
                f"In {column!r}, {dates.iloc[0]} may have the day or the month first, so the "
                "column is not used as dates; write them as 2020-01-31."
            )
    return metadata, notes


def near_duplicates(metadata: pd.DataFrame) -> list[str]:
    """Notes on groups such as `Gut` and `gut.`, which are probably one but count as two."""
    notes = []
    for column, cells in metadata.items():
        spellings = defaultdict(list)
        for value in cells.unique():
            spellings[
                re.sub(r"\.$|\s", "", unicodedata.normalize("NFKC", value).casefold())
            ].append(value)
        if alike := next((v for word, v in spellings.items() if len(v) > 1 and word), None):
            notes.append(
                f"In {column!r}, {listed(alike)} count as different; spell them alike if not."
            )
    return notes
