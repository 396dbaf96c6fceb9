"""The part of the metadata that may be mailed: measurements and groups, and nothing personal.

A column is judged by its values, and then by its heading. The statistics and the report see only
what is left, so that no table, figure or sentence needs a rule of its own.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from twoway import headings
from twoway.metadata.controls import ROLE, role_of
from twoway.metadata.design import Design, possible_subject
from twoway.metadata.variables import MOST_GROUPS, as_numbers, stated_values
from twoway.wording import first_few

_FEW_GROUPS = 4
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?<![\d.])\d{1,4}([-/.])\d\d?\1\d{2,4}(?![\d.])|\b(?:19|20)\d\d[-/年]\d\d?(?!\d)"
    rf"|\b\d\d?/(?:19|20)\d\d\b|\d(?:st|nd|rd|th)?[-/. ]*{_MONTH}[-/., ]*\d\d|\b{_MONTH}[-/. ]+\d",
    re.IGNORECASE,
)
_CONTACT = re.compile(r"\w@[\w-]+\.\w|\w://|^/[^/]+/|^[A-Za-z]:\\|\b(Dr|Mrs?|Ms|Prof)\.? [A-Z]")
#: Seven digits or more, as in telephone, insurance and hospital numbers.
_LONG_NUMBER = re.compile(r"(?<![\d.,])(?:\d[ ()-]{0,2}){7}")
_FULL_NAME = re.compile(r"(?:[A-ZÀ-Þ][^\W\d_]*[.,]?[ '-]+){1,3}[A-ZÀ-Þ][^\W\d_]*\.?")
_PERSON = "patient|subject|participant|donor|mother|father|parent|child|infant|baby|doctor|owner"
_PERSONAL_HEADING = re.compile(
    rf"(({_PERSON})s?)?((first|last|given|family|full|maiden|middle|sur|fore)?name|initials)"
    r"|.*(mrn|ssn|dob|email|phone|address|postcode|postalcode|zipcode|passport).{0,6}|zip|tel"
    r"|.*(dateofbirth|birthdate|birthday|yearofbirth|birthyear).*|yob"
    r"|.*(record|hospital|nhs|chart|insurance|security)(no|num|number|id)"
    r"|(home|gps)?(lat|latitude|lon|longitude|latlon)"
)
_NUMBERING_HEADING = re.compile(r"(?i:(^|[\W_])(id|no|nr|num|number|code))$|[a-z](I[Dd]|N[or])$")
_COUNT_HEADING = re.compile(r"(?i:(?<![a-z])(reads|counts?|depth|load|copies|cfu|income)(?![a-z]))")
_MOST_NAMED = 30  # columns in a sentence


@dataclass(frozen=True)
class Shared:
    table: pd.DataFrame  # text by sample, as the metadata is
    withheld: dict[str, str]  # the other columns, each with what it holds
    altered: dict[str, str]  # columns of the table that differ from the metadata, and how
    time_unit: str | None = None  # "days" where dates became days since the first sample

    def summary(self) -> list[str]:
        """Sentences on which columns are in the report."""
        shown = [
            f"{name} ({self.altered[name]})" if name in self.altered else name
            for name in self.table.columns
        ]
        lines = (
            [f"The report holds the sample names and: {first_few(shown, _MOST_NAMED)}."]
            if shown
            else []
        )
        if withheld := [f"{name} ({reason})" for name, reason in self.withheld.items()]:
            lines.append(
                f"Left out of the report and not tested: {first_few(withheld, _MOST_NAMED)}. "
                "Name in --report-columns any that you want."
            )
        return lines

    def safe_notes(self, notes: Iterable[str]) -> list[str]:
        """Without the notes on a withheld or altered column, which may quote its values."""
        private = [repr(name) for name in (*self.withheld, *self.altered)]
        return [note for note in notes if not any(name in note for name in private)]


def shareable(
    metadata: pd.DataFrame,
    *,
    subject: str | None = None,
    time: str | None = None,
    batch: str | None = None,
    named: Iterable[str | None] = (),
) -> Shared:
    """`named` are the columns that the user asked for, which stay as they are.

    The subject, time and batch stay too, as codes and days if they were names and dates.
    """
    stated = {str(name): stated_values(column) for name, column in metadata.items()}
    likely = possible_subject(metadata, Design(subject, time, batch))
    people = _people(stated, subject or likely, metadata.index)
    asked = set(named)
    kept, withheld, altered, time_unit = {}, {}, {}, None
    for name, text in stated.items():
        are_roles = headings.means(name, ROLE) and text.map(role_of).notna().all()
        are_codes = name == likely and _are_subject_codes(name, text)
        if name in asked or text.empty or are_roles or are_codes:
            kept[name] = text
        elif name == subject:
            kept[name] = text
            if not _are_subject_codes(name, text):
                kept[name], altered[name] = _numbered(text, "subject"), "as running numbers"
        elif name == time and (days := _days(text)) is not None:
            first = days.groupby(people if subject else lambda _: 0).transform("min")
            kept[name], time_unit = (days - first).map("{:.6g}".format), "days"
            altered[name] = "as days since " + ("each subject's" if subject else "the") + " first"
        elif name == batch:
            kept[name] = text
            if _personal_values(text):
                kept[name], altered[name] = _numbered(text, "batch"), "as running numbers"
        elif reason := _reason(name, text, people, is_time=name == time):
            withheld[name] = reason
        else:
            private = _private_values(text, people)
            kept[name] = text[~private]
            if private.any():
                altered[name] = "without text that is particular to one subject"
    table = pd.DataFrame(kept, metadata.index, dtype=str).fillna("")
    return Shared(table, withheld, altered, time_unit)


def _people(stated: dict[str, pd.Series], subject: str | None, samples: pd.Index) -> pd.Series:
    """Whose each sample is, named after the column that tells, if one does.

    With no subject, a repeated address or record number will do.
    """
    own = pd.Series(range(len(samples)), samples)
    if subject in stated:
        return stated[subject].reindex(samples).fillna("\0" + own.astype(str))
    personal = [
        text
        for name, text in stated.items()
        if len(text) == len(samples) and 2 < text.nunique() < len(text)
        if headings.means(name, _PERSONAL_HEADING) or _personal_values(text) not in (None, "dates")
    ]
    return max(personal, key=pd.Series.nunique, default=own)


def _reason(name: str, text: pd.Series, people: pd.Series, *, is_time: bool) -> str | None:
    """What a column holds, if that is not measurements or groups."""
    distinct = _distinct(text)
    if headings.means(name, _PERSONAL_HEADING):
        return _personal_values(text) or "personal details"
    if as_numbers(distinct).notna().mean() > 0.5:
        return None if _are_measurements(name, text, people) else "record numbers or dates"
    if reason := _personal_values(text):
        return reason
    holders = _holders(text, people)
    wordy = distinct.str.contains(r"[^\W\d_]{3}").mean() > 0.5
    if is_time and not (wordy and _stems(distinct).nunique() > _FEW_GROUPS):
        return None
    if len(distinct) > MOST_GROUPS or (holders == 1).sum() > holders.sum() / 2:
        return "particular to a subject or sample"
    if len(distinct) == 1 and people.name is None:
        return "one value, perhaps one subject's"
    return "perhaps names" if wordy and _may_be_names(distinct, holders, people) else None


def _may_be_names(distinct: pd.Series, holders: pd.Series, people: pd.Series) -> bool:
    """A surname is shared by a family and, with no subject known, a name by a person's samples."""
    unknown = people.name is None
    full_names = distinct.str.fullmatch(_FULL_NAME).mean() > 0.9
    if _stems(distinct).nunique() <= _FEW_GROUPS:
        # Groups such as High Fat and Low Fat share a word.
        return bool(unknown and full_names and distinct.str.split().explode().is_unique)
    many_small = len(distinct) > 10 and holders.max() < holders.sum() / 4
    return bool(full_names or holders.mean() < 3 or (unknown and many_small))


def _are_measurements(name: str, text: pd.Series, people: pd.Series) -> bool:
    """Whether a column of numbers is measured or counted, and is no code or date."""
    numbers = as_numbers(_distinct(text)).dropna()
    if _COUNT_HEADING.search(name):
        return True
    if not _personal_values(text):
        numbered = _NUMBERING_HEADING.search(name) and numbers.min() > 99
        return not (numbered and (numbers % 1 == 0).all() and _holders(text, people).mean() < 1.5)
    # A record number stays with its subject, and visits' serial dates lie within some years.
    changes = text.groupby(people).nunique().mean() > 1.5
    return bool(changes and numbers.max() < 1e6 and numbers.max() > 1.5 * numbers.min())


def _personal_values(text: pd.Series) -> str | None:
    """What most of the values are, if they are dates, addresses or record numbers."""
    distinct = _distinct(text)
    numbers = as_numbers(distinct).dropna()
    if len(numbers) > len(distinct) / 2:
        return "record numbers or dates" if _are_codes(distinct[numbers.index], numbers) else None
    kinds = {"dates": _DATE, "addresses or names": _CONTACT, "record numbers": _LONG_NUMBER}
    return next((kind for kind, form in kinds.items() if _has(distinct, form).mean() > 0.5), None)


def _are_codes(text: pd.Series, numbers: pd.Series) -> bool:
    """Whether whole numbers are long and of one length, as counts and doses seldom are."""
    if (numbers % 1 != 0).any() or (numbers % 100 == 0).all():
        return False
    digits = text.str.replace(r"\.0*$|\D", "", regex=True).str.len()
    usual = digits.median()
    return bool(usual >= 5 and (digits == usual).mean() >= (0.8 if usual < 7 else 0.5))


def _private_values(text: pd.Series, people: pd.Series) -> pd.Series:
    """The cells of a harmless column that hold a remark, an address or a date all the same."""
    distinct = _distinct(text)
    words = distinct[as_numbers(distinct).isna()]
    if words.empty:
        return pd.Series(False, text.index)
    # Labels such as IV-B say nothing of a person, nor does "visit 9" beside others' "visit 1".
    stems = _stems(words)
    by_stem = _holders(text.map(dict(zip(words, stems, strict=True))).dropna(), people)
    lone = (stems.map(by_stem) == 1) & ~words.str.fullmatch(r"[^a-z]{1,5}|(?i:yes|no|(fe)?male)")
    personal = _has(words, _DATE) | _has(words, _CONTACT) | _has(words, _LONG_NUMBER)
    return text.isin(words[lone | personal])


def _are_subject_codes(name: str, text: pd.Series) -> bool:
    """Whether these are a study's own codes, such as 13, B or subject-4."""
    distinct = text.drop_duplicates()
    if all(value in str(sample) for sample, value in distinct.items()):
        return True
    if headings.means(name, _PERSONAL_HEADING) or _personal_values(text):
        return False
    stems = _stems(distinct)
    shared = stems.duplicated(keep=False) & ~distinct.str.contains(r"[^\W\d]{2}.* .*[^\W\d]{2}")
    short = ~distinct.str.contains(r"[^\W\d_]{2}") | distinct.str.fullmatch(r"[A-Z]{1,4}[\W_]?\d+")
    return bool(((shared & distinct.str.contains(r"\d")) | short).all())


def _days(text: pd.Series) -> pd.Series | None:
    """Days from ISO dates, 20240531 or a spreadsheet's serial dates; None for other values."""
    numbers = as_numbers(text)
    if numbers.between(20_000, 70_000).all():
        return numbers
    dated = text[text.str.match(r"(19|20)\d\d(-\d\d|\d{4}$)")]
    dates = pd.to_datetime(dated, format="ISO8601", errors="coerce", utc=True).dropna()
    if len(dates) <= len(text) / 2:
        return None
    return (dates - dates.min()) / pd.Timedelta(days=1)


def _holders(text: pd.Series, people: pd.Series) -> pd.Series:
    """For each value, the number of people who have it."""
    return people[text.index].groupby(text).nunique()


def _distinct(text: pd.Series) -> pd.Series:
    return pd.Series(text.unique(), dtype=str)


def _stems(text: pd.Series) -> pd.Series:
    return text.str.replace(r"[\W\d_]", "", regex=True).str.casefold()


def _has(text: pd.Series, pattern: re.Pattern[str]) -> pd.Series:
    return text.map(lambda value: bool(pattern.search(value))).astype(bool)


def _numbered(text: pd.Series, noun: str) -> pd.Series:
    """Running numbers in order of appearance, which says nothing of the values."""
    return pd.Series([f"{noun} {code + 1}" for code in pd.factorize(text)[0]], text.index)
