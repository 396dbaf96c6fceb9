"""Values in the metadata that are written in several ways."""

import re
import unicodedata

import pandas as pd

from twoway.names import listed

_DATE = (
    r"(?P<day>\d{1,4}[-/. ](?:\d{1,2}|[A-Za-z]{3,9})[-/. ]\d{1,4}|[A-Za-z]{3,9} \d{1,2},? \d{4})"
    r"(?:,?[ T]+(?P<time>\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?))?"
)
_FORMATS = (
    "%Y %m %d",
    "%d %m %Y",
    "%m %d %Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d %b %y",
    "%b %d %Y",
    "%B %d %Y",
)
_SHORT_YEARS = ("%d %m %y", "%m %d %y")  # 1.2.10 may also be a version or a code


def with_iso_dates(
    metadata: pd.DataFrame, subject: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Rewrite each column of dates that has only one reading, and note those with two.

    Times of day are kept where they tell one subject's samples apart.
    """
    metadata, notes = metadata.copy(), []
    for column, cells in metadata.items():
        dates = cells[cells.str.contains(r"\d")]
        # A spreadsheet's days since 1900, from 1982 to 2064.
        if "date" in str(column).lower() and dates.str.fullmatch(r"[345]\d{4}(\.\d+)?").all():
            moments = pd.to_datetime(dates.astype(float), unit="D", origin="1899-12-30")
            dates = moments.dt.strftime("%Y-%m-%d %H:%M")
        if dates.empty or not dates.str.fullmatch(_DATE).all():
            continue
        parts = dates.str.extract(_DATE)
        spaced = parts["day"].str.replace("[-/., ]+", " ", regex=True)
        is_dated = re.search("date|time|day", str(column), re.I) or parts["time"].notna().any()
        formats = _FORMATS + (_SHORT_YEARS if is_dated or dates.str.contains("/").all() else ())
        parsed = (pd.to_datetime(spaced, format=form, errors="coerce") for form in formats)
        readings = {tuple(days.dt.strftime("%Y-%m-%d")) for days in parsed if days.notna().all()}
        if len(readings) == 1:
            days = pd.Series(readings.pop(), dates.index)
            clock = pd.to_datetime(parts["time"].fillna("0:00"), format="mixed", errors="coerce")
            subjects = metadata.loc[dates.index, subject] if subject else days
            if (clock.groupby([subjects, days]).nunique() > 1).any():
                days += clock.dt.strftime(" %H:%M:%S").fillna("")
            metadata.loc[dates.index, str(column)] = days
        elif readings:
            notes.append(
                f"The dates in {column!r} may have the day or the month first, so the "
                "column is not used as dates; write them as 2020-01-31."
            )
    return metadata, notes


def with_one_spelling(metadata: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Rewrite values such as `Gut` and `gut.` as the commonest of them, and note the columns."""
    metadata, merged = metadata.copy(), []
    for column, cells in metadata.items():
        commonest: dict[str, str] = {}
        usual = {v: commonest.setdefault(_word(v), v) for v in map(str, cells.value_counts().index)}
        if len(commonest) < len(usual):
            metadata[column] = cells.map(usual)
            merged.append(str(column))
    note = f"Values that differ only in case or spacing count as one in {listed(merged)}."
    return metadata, [note] * bool(merged)


def _word(value: str) -> str:
    """What the spellings of a value share. Case tells genotypes apart, as in Aa and AA."""
    word = re.sub(r"\.$|\s", "", unicodedata.normalize("NFKC", value).casefold())
    is_word = re.search(r"[^\W\d]", word) and (
        len(word) > 2 or len(set(word)) > 1 or word in "ynmf"
    )
    return word if is_word and not re.fullmatch(r"(\w)/\1|((\w)\3)+", word) else value
