"""Which samples are controls. Planning the workflow asks this, so it does without pandas."""

import re
from collections.abc import Mapping, Sequence

from twoway import headings

ROLE = re.compile("(sample)?role|control(type)?")
REASONS = {"mock": "mock community control", "negative": "negative control"}

_NEGATIVE = r"ntc|(extraction|pcr|kit|water)?blank|neg(ative)?(control|ctrl)|notemplatecontrol"
_MOCK = r"mock(community|control)|zymo(mock)?"
# "control" and "yes" are not here: in metadata they mostly mean a study's healthy group.
_ROLES = {
    "negative": re.compile(rf"{_NEGATIVE}|neg(ative)?|water"),
    "mock": re.compile(rf"{_MOCK}|mock|pos(itive)?(control|ctrl)"),
    "sample": re.compile("sample"),
}
_NAMES = {
    "negative": re.compile(rf"({_NEGATIVE})\d*"),
    "mock": re.compile(rf"({_MOCK})\d*|mock"),  # Mock1 and Mock2 may be mock-treated animals
}


def role_of(word: str) -> str | None:
    """The role that a cell of a role or control column gives, if any."""
    return next((role for role, pattern in _ROLES.items() if headings.means(word, pattern)), None)


def role_by_name(sample: str) -> str:
    named = (role for role, pattern in _NAMES.items() if headings.means(sample, pattern))
    return next(named, "sample")


def roles_in(columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The role of each sample whose row gives one."""
    places = [at for at, column in enumerate(columns) if headings.means(column, ROLE)]
    return {
        sample: role
        for at in places
        for sample, cells in rows.items()
        if (role := role_of(cells[at]))
    }
