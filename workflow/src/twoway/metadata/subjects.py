"""Recognising the column that says whose each sample is."""

import difflib
import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway import headings
from twoway.metadata.variables import as_numbers

_PEOPLE = ("subject", "participant", "patient", "individual", "volunteer")
_ID = "(id|no|nr|num|number|code)"
_ABBREVIATED = re.compile(
    rf"(subj?|pt|pat|indiv|host|mother|mom|infant|baby|child){_ID}|u?subj(id)?|.*({'|'.join(_PEOPLE)})id"
)
_ID_HEADING = re.compile(rf"(?i:(^|[\W_]){_ID})$|[a-z](ID|Id|No|Nr)$|^[A-Z]{{1,3}}ID$")
#: Labels that many samples share without being one subject's.
_NO_SUBJECT = re.compile(
    r".*(cst|type|cluster|group|site|well|barcode|primer|index|plate|run|batch|lane|date|kit"
    r"|country|race|ethnicity|diagnosis|treatment|taxon|replicate|mixture)s?(id|no|number|code)?"
)
#: Their samples are not independent either, but they have no course over time.
_HOUSING = re.compile(r".*(cage|litter|family|household|tank|pen|plot|pair).*")
_FEWEST = 5
_MOST_ROWS = 3000


def subject_by_heading(values: dict[str, pd.Series]) -> str | None:
    """A column headed subject or the like, however spelled; of several, the finest that repeats."""

    def is_misspelt(name: str) -> bool:
        stem = re.sub(f"{_ID}$", "", headings.plain(name))
        return any(
            abs(len(word) - len(stem)) < 2
            for word in difflib.get_close_matches(stem, _PEOPLE, 1, 0.83)
        )

    named = [name for name in values if headings.means(name, headings.SUBJECT)] or [
        name for name in values if headings.means(name, _ABBREVIATED) or is_misspelt(name)
    ]
    return max(named, key=lambda n: (not values[n].is_unique, values[n].nunique()), default=None)


def subjects_by_values(
    values: dict[str, pd.Series], times: list[str], batch: str | None
) -> list[tuple[str, bool]]:
    """Columns whose values behave as subjects' do, the likeliest first, and whether that is sure.

    The signs are that a value fixes other columns, comes once at each time, is part of its samples'
    names, or is a code. It is sure with two signs, of which one is among the first two.
    """
    table = pd.DataFrame(values).head(_MOST_ROWS)
    if table.empty:
        return []
    codes = np.column_stack([pd.factorize(column)[0] for _, column in table.items()])
    found = []
    for at, (name, column) in enumerate(table.items()):
        name, text = str(name), column.dropna()
        if name in (*times, batch) or headings.means(name, _NO_SUBJECT):
            continue
        distinct = pd.Series(text.unique())
        if not _FEWEST <= len(distinct) <= 0.9 * len(text) or len(text) < len(table) / 2:
            continue
        numbers = as_numbers(distinct)
        is_number = bool(numbers.notna().mean() > 0.8)
        if is_number and (
            (numbers % 1 > 0).any() or headings.means(name, headings.SAMPLE_VARIABLE)
        ):
            continue
        rows = codes[codes[:, at] >= 0]
        order = np.argsort(numbers.to_numpy()) if is_number else None
        strong = [
            _fixes_others(rows, at, order),
            any(_once_at_each(rows[:, at], rows[:, table.columns.get_loc(t)]) for t in times),
        ]
        weak = [
            distinct.str.len().min() > 1
            and np.mean([value in str(sample) for sample, value in text.items()]) > 0.9,
            bool(_ID_HEADING.search(name)) or (not is_number and _are_serial(distinct)),
        ]
        signs = sum(strong) + sum(weak)
        # A few large groups, such as diagnoses, show one sign or another by their nature.
        if signs > (len(distinct) ** 2 < len(text)):
            is_sure = signs > 1 and any(strong) and not headings.means(name, _HOUSING)
            found.append((is_sure, signs, len(distinct), name))
    return [(name, bool(is_sure)) for is_sure, _, _, name in sorted(found, reverse=True)]


def _fixes_others(codes: NDArray[np.intp], at: int, order: NDArray[np.intp] | None) -> bool:
    """Whether two columns, or one with many values, never change among a value's rows.

    `order` sorts the values if they are numbers: ranges cut from a measurement do not count.
    """
    own = codes[:, at]
    firsts = codes[np.unique(own, return_index=True)[1]]
    changes = ((codes != firsts[own]) & (codes >= 0) & (firsts[own] >= 0)).any(axis=0)
    traits = []
    for trait in firsts.T[~changes]:
        known = trait[trait >= 0]
        counts = np.unique(known, return_counts=True)[1]
        # A column that is nearly constant is fixed by chance, and a copy says nothing new.
        by_chance = np.square(counts / max(len(known), 1)).sum() ** (len(own) - len(firsts))
        is_range = order is not None and np.count_nonzero(np.diff(trait[order])) < len(counts)
        if len(known) > len(firsts) / 2 and by_chance < 1e-3 and not is_range:
            if 2 * _FEWEST <= len(counts) < len(firsts) and len(counts) > len(firsts) / 4:
                return True
            traits += [trait] * (len(counts) < len(firsts))
    # Labels such as case_female are made of the columns that they fix, one for each combination.
    return len(traits) > 1 and len(np.unique(np.column_stack(traits), axis=0)) < len(firsts)


def _once_at_each(own: NDArray[np.intp], times: NDArray[np.intp]) -> bool:
    """Whether values seldom come twice at a time, although by chance they often would."""
    own, times = own[times >= 0], times[times >= 0]

    def pairs(codes: NDArray[np.intp]) -> float:
        counts = np.unique(codes, return_counts=True)[1]
        return float(counts @ (counts - 1) / 2)

    by_chance = pairs(own) * pairs(times) / max(len(own) * (len(own) - 1) / 2, 1)
    return by_chance >= 5 and pairs(own * _MOST_ROWS + times) <= by_chance / 10


def _are_serial(distinct: pd.Series) -> bool:
    """Whether these are many labels such as P01 and P02."""
    stems = distinct.str.replace(r"\d+", "", regex=True)
    numbered = distinct.str.fullmatch(r"[^\W\d]+[-_ .]?\d+").all()
    return bool(len(distinct) >= 2 * _FEWEST and numbered and stems.nunique() <= 3)
