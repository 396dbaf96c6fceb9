"""Matching names that R, Excel or a pipeline has rewritten in one file and not in another."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

_FILE_ENDING = re.compile(
    r"((_S\d+)?(_L\d{3})?_(R1(_001)?|F))?(_filt)?\.f(ast)?q(\.gz)?$|_(taxonomic_)?profile$"
)
_PADDING = re.compile(r"^X(?=[\d.])|^0+(?=\d+$)")  # R adds the one, and Excel drops the other


def respellings(names: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """The known name for each of `names` that is one, or can only be a rewriting of one."""
    given = set(names)
    exact = given.intersection(known)
    matches = {name: name for name in exact}
    if exact != given and len(exact) < len(known):
        ours, theirs = _by_key(given), _by_key(known)
        for key in ours.keys() & theirs.keys():
            if len(ours[key]) == len(theirs[key]) == 1:
                matches[ours[key].pop()] = theirs[key].pop()
    return matches


def _by_key(names: Iterable[str]) -> dict[str, set[str]]:
    groups = defaultdict(set)
    for name in names:
        dotted = re.sub(r"[^\w+]|_", ".", _FILE_ENDING.sub("", name))  # A+ and A- are two
        groups[_PADDING.sub("", _PADDING.sub("", dotted)).lower()].add(name)
    return groups
