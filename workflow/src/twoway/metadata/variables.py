"""What each column of the metadata is: groups, numbers, or nothing that can be compared."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

MOST_GROUPS = 30
#: With more distinct values than this, a column of mostly numbers is a measurement.
_MOST_CODES = 6

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})*(\.\d+)?|0")
_LOCATION = r"/[^/]+/|[A-Za-z]:\\|\w+://"
# Headings under which numbers are names.
_CODES = re.compile(
    r"(?i:(^|[\W_])(id|mrn|code|barcode|cage|plate|batch|run|lane|site|cent(er|re)|clinic|hospital"
    r"|cohort|race|ethnicity|cst|arm))$|[a-z]I[Dd]$"
)
# The ways in which spreadsheets, R and the archives (INSDC's terms) say that there is no value.
# "None" is not one of them: it is a real answer to "contraception" or "treatment".
_MISSING = re.compile(
    r"|-+|\.|\?|n/?a|#n/a|<na>|nan|null|unknown|unspecified|missing(:.*)?|restricted access"
    r"|not[ _](applicable|available|collected|determined|provided|recorded)|n\.d\.",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Literal["groups", "numbers", "dates", "identifier", "constant"]
    values: pd.Series  # by sample, without the missing: floats (dates in days), or else text
    limit: str = ""  # why it is not tested

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("numbers", "dates")


def stated_values(column: pd.Series) -> pd.Series:
    """A column as text, without the cells that say there is no value."""
    codes, distinct = pd.factorize(column)
    words = [str(value).strip() for value in distinct.tolist()]
    stated = np.array([not _MISSING.fullmatch(word) for word in words] + [False])[codes]
    text = np.array(words, object)[codes[stated]]
    return pd.Series(text, column.index[stated], dtype=str, name=column.name)


def describe(
    metadata: pd.DataFrame, labels: Collection[str | None] = (), unlimited: Collection[str] = ()
) -> dict[str, Variable]:
    """Each column of a table of text.

    Those in `labels` name groups even if they are numbered. These and `unlimited` may have any
    number of groups.
    """
    return {
        name: _describe(name, metadata[name], name in labels, name in labels or name in unlimited)
        for name in metadata.columns
    }


def _describe(name: str, column: pd.Series, is_label: bool, is_unlimited: bool) -> Variable:
    text = stated_values(column)
    distinct = text.nunique()
    if distinct < 2:
        return Variable(name, "constant", text, "one value only" if distinct else "no values")
    if any(re.match(_LOCATION, value) for value in text.unique()):
        return Variable(name, "identifier", text, "paths or addresses")
    if distinct > 2 and not is_label and not _CODES.search(name):
        numbers = as_numbers(text)
        if numbers.notna().all() and numbers.nunique() == 2:  # 1 and 1.0 are one group
            return Variable(name, "groups", numbers.map("{:g}".format))
        if numbers.notna().all() and not _counts_off(numbers):
            return Variable(name, "numbers", numbers)
        if distinct > _MOST_CODES and 0 < numbers.isna().mean() < 0.2:
            return Variable(
                name, "groups", text, f"not all numbers: {text[numbers.isna()].iloc[0]}"
            )
        if numbers.isna().all() and (days := as_days(text)).notna().all():
            return Variable(name, "dates", days)
    if distinct == len(text) or (distinct > max(MOST_GROUPS, len(text) / 2) and not is_label):
        return Variable(name, "identifier", text, "names samples rather than groups")
    if distinct > MOST_GROUPS and not is_unlimited:
        return Variable(name, "groups", text, f"more than {MOST_GROUPS} groups")
    return Variable(name, "groups", text)


def as_numbers(text: pd.Series) -> pd.Series:
    """Floats, from a decimal point or a decimal comma; missing where a value is no number."""
    codes, distinct = pd.factorize(text)
    words = distinct.tolist()
    comma = "" if all(map(_THOUSANDS.fullmatch, words)) else "."
    spelt = np.array([word.replace(",", comma) for word in words] + [""], object)
    numbers = pd.to_numeric(spelt, errors="coerce").astype(float)[codes]
    return pd.Series(np.where(np.isinf(numbers), np.nan, numbers), text.index, name=text.name)


def as_text(variable: Variable, numbers: pd.Series) -> pd.Series:
    """Values of a numeric variable, as a person would write them."""
    if variable.kind == "dates":
        return pd.to_datetime(numbers, unit="D").dt.strftime("%Y-%m-%d")
    return numbers.map(lambda number: f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4g}")


def as_days(text: pd.Series) -> pd.Series:
    """ISO dates as days since 1970. Other ways to write dates leave day and month in doubt."""
    dates = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    return (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)


def _counts_off(numbers: pd.Series) -> bool:
    """Whether these are row numbers, perhaps with a few gaps where samples were dropped."""
    whole = numbers.is_unique and (numbers % 1 == 0).all()
    return bool(whole and len(numbers) > MOST_GROUPS and np.ptp(numbers) < 1.25 * len(numbers))


def natural_order(labels: pd.Series | pd.Index) -> list[str]:
    """The distinct labels, with V2 before V10."""
    distinct = pd.Series(labels.unique())
    padded = distinct.str.lower().str.replace(r"\d+", lambda run: run[0].zfill(20), regex=True)
    return list(distinct[padded.argsort()])
