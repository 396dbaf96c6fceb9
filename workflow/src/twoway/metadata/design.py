"""The columns of the metadata that give a sample's subject, time and batch."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.metadata.subjects import subject_by_heading, subjects_by_values
from twoway.metadata.variables import as_numbers, describe, stated_values

_UNIT = "(day|week|wk|month|hour)s?"
_SAMPLING = "(at)?(coll|collect(ed|ion)|sampl(e|ing)|visit|swab)|ac"
#: Headings that name a time, the most exact first.
_TIMES = (
    rf"{_UNIT}(since|post|after|from|of|in).+|(study|collection|rel|relative){_UNIT}|dp[wi]|dol",
    rf"(e?ga|g[wd]|gest(ation(al)?)?(age)?)(in)?({_UNIT})?({_SAMPLING})?({_UNIT})?",
    "(collection|sampling|sample|visit)?(date|timestamp)",
    "days?",
    "time(point)?",
    _UNIT,
)
_VISITS = "(host)?visit(no|num|number|id)?|trimester"
_HINT_OF_TIME = re.compile(r"day|week|wk|month|year|hour|time|date|gest|^age|age$")
_BATCHES = (
    "(seq|sequencing)(run|batch)(id|name|no|number)?",
    "(run|batch)(id|name|no|number)?",
    "(plate|lane|flowcell)(id|name|no|number)?",
)
_SITE = re.compile(
    "(study|clinical|recruit(ment|ing)|enroll?ment)?(site|cent(er|re)|clinic|hospital)"
    "(id|name|no|code)?|cohort|study(name)?|location"
)
#: What does not change from one of a person's samples to the next.
_PERSONAL = re.compile(
    "(host|m|maternal|mat)?(sex|gender|race|ethnicity|raceethnicity|age(years|yrs?)?|height(cm)?)"
    "|dob|(year|date)ofbirth|birth(year|date)"
)


class Design(NamedTuple):
    subject: str | None
    time: str | None
    batch: str | None


def find_design(
    metadata: pd.DataFrame,
    subject: str | None = "auto",
    time: str | None = "auto",
    batch: str | None = "auto",
) -> Design:
    """Each setting is a column's name, None or "none" for no column, or "auto" to look for one."""
    values = _varied(metadata)

    def given(role: str, setting: str | None) -> str | None:
        if setting is None or setting in ("none", "auto"):
            return None
        loosely = headings.find(metadata.columns, re.compile(headings.plain(setting)))
        if setting in metadata.columns or not loosely:
            return require_column(metadata.columns, setting, f"design.{role}")
        return loosely

    found = Design(given("subject", subject), given("time", time), given("batch", batch))
    if batch == "auto":
        repeated = [name for name, text in values.items() if not text.is_unique]
        found = found._replace(batch=headings.find(repeated, *map(re.compile, _BATCHES)))
    if subject == "auto":
        sure = (name for name, is_sure in _likely_subjects(values, found) if is_sure)
        found = found._replace(subject=subject_by_heading(values) or next(sure, None))
    if time == "auto":
        found = found._replace(time=_find_time(values, found.subject))
    return found


def possible_subject(metadata: pd.DataFrame, design: Design) -> str | None:
    """Where no subject was found, the column that looks most like one."""
    likely = () if design.subject else _likely_subjects(_varied(metadata), design)
    return next((name for name, _ in likely), None)


def find_sites(columns: Iterable[str]) -> list[str]:
    """The columns that name the place where subjects were recruited."""
    return [name for name in columns if headings.means(name, _SITE)]


def with_distinct_subjects(
    metadata: pd.DataFrame, subject: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """Add the site to a subject code that different people have at different sites, with a note.

    One person may be seen at two clinics, or swabbed at two body sites. So the codes count as
    reused only if many of them have, say, one sex at one site and another at the next.
    """
    values = _varied(metadata)
    if subject not in values:
        return metadata, []
    codes = values[subject]
    for site in find_sites(name for name in values if name != subject):
        sites = values[site].reindex(codes.index)
        shared = sites.groupby(codes).transform("nunique") > 1
        for trait in (name for name in values if headings.means(name, _PERSONAL)):
            known = values[trait].reindex(codes.index[shared]).dropna().str.casefold()
            varies = known.groupby([codes, sites]).nunique() > 1
            differs = known.groupby(codes).nunique() > 1
            # An age may have changed, unless it never does between a site's samples of one code.
            repeats = known.groupby([codes, sites]).size().max() > 1
            is_fixed = varies.mean() < 0.05 and (repeats or "age" not in trait.casefold())
            if is_fixed and differs.sum() > 1 and differs.mean() >= 0.2:
                distinct = (codes + " (" + sites + ")")[shared].dropna()
                note = (
                    f"{codes[shared].nunique()} codes under {subject} recur under another {site} "
                    f"and often with another {trait}, so each {site}'s count as different subjects."
                )
                column = distinct.combine_first(metadata[subject])
                return metadata.assign(**{subject: column}), [note]
    return metadata, []


def require_column(columns: Iterable[str], name: str, setting: str) -> str:
    """The name, or an error that suggests the nearest one."""
    known = {headings.plain(column): column for column in columns}
    if name in columns:
        return name
    near = difflib.get_close_matches(headings.plain(name), known, 1)
    advice = f"did you mean {known[near[0]]!r}?" if near else f"it has {', '.join(columns)[:300]}"
    raise TwowayError(
        f"{setting}: the metadata has no column {name!r}; "
        + (advice if known else "give a file with --metadata")
    )


def check_question(metadata: pd.DataFrame, outcome: str | None, adjust: list[str]) -> None:
    """Refuse an outcome or a covariate that is no column, or none that could be compared."""
    named = {"statistics.outcome": [outcome] if outcome else [], "statistics.adjust": adjust}
    for setting, names in named.items():
        for name in names:
            require_column(metadata.columns, name, setting)
            variable = describe(metadata[[name]], unlimited=adjust)[name]
            if variable.limit:
                raise TwowayError(
                    f"{setting}: the column {name!r} cannot be compared ({variable.limit}); "
                    "correct it or name another"
                )
    if outcome in adjust:
        raise TwowayError(f"statistics.adjust: {outcome!r} is the outcome; take it off this list")


def _varied(metadata: pd.DataFrame) -> dict[str, pd.Series]:
    values = {str(name): stated_values(column) for name, column in metadata.items()}
    return {name: text for name, text in values.items() if text.nunique() > 1}


def _likely_subjects(values: dict[str, pd.Series], known: Design) -> Iterable[tuple[str, bool]]:
    timed = re.compile("|".join([*_TIMES, _VISITS]))
    times = [name for name in values if name == known.time or headings.means(name, timed)]
    yield from subjects_by_values(values, times, known.batch)


def _find_time(values: dict[str, pd.Series], subject: str | None) -> str | None:
    names = [name for name in values if name != subject]
    # Beside a year and a month, a day is the day of the month.
    if {"year", "month"} <= set(map(headings.plain, names)):
        names = [name for name in names if headings.plain(name) not in ("day", "month")]
    subjects = values.get(subject or "")
    if subjects is None or subjects.is_unique:
        return headings.find(names, *map(re.compile, (*_TIMES, _VISITS)))

    def named(*patterns: str) -> str | None:
        fitting = [name for name in names if headings.means(name, *map(re.compile, patterns))]
        # A time of delivery or enrolment is the same in all of a subject's samples.
        changing = [n for n in fitting if values[n].groupby(subjects).nunique().max() > 1]
        return headings.find(changing, *map(re.compile, patterns))

    if time := named(*_TIMES):
        return time
    visit = named(_VISITS)
    order = as_numbers(values[visit]).sort_values(kind="stable").index if visit else subjects.index
    names.sort(key=lambda name: not _HINT_OF_TIME.search(headings.plain(name)))
    rising = (n for n in names if n != visit and _rises(n, values[n], subjects.reindex(order)))
    return next(rising, visit)


def _rises(name: str, text: pd.Series, subjects: pd.Series) -> bool:
    """Whether the values rise from each of a subject's samples to the next, as time does."""
    if headings.means(name, headings.SAMPLE, headings.ID) or len(text) < len(subjects) / 2:
        return False
    hinted = _HINT_OF_TIME.search(headings.plain(name))
    variable = describe(text.to_frame(name))[name]
    if not variable.is_numeric:
        return False
    numbers = variable.values.reindex(subjects.index)
    steps = numbers.groupby(subjects).diff().dropna()
    rises = (steps > 0).sum()
    if rises < max(len(steps) / 2, 6 if hinted else 20) or (steps < 0).sum() > 0.05 * len(steps):
        return False
    # Numbers that count the rows rise too, but through one subject after another.
    return bool(hinted) or not np.all(np.diff(numbers.dropna()) > 0)
