"""What each column of a table of abundances is: the names, other text, or numbers."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import Grid, tidy
from twoway.importing.numbers import is_number, text_columns
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature, is_feature_id

#: Given some row names, the column names and the headings of the text, are samples the rows?
Orient = Callable[[Sequence[str], Sequence[str], Sequence[str]], bool]

_OF_FEATURES = (headings.FEATURE, headings.LINEAGE, headings.RANK, headings.SEQUENCE)
_NEVER_NUMBERS = headings.any_of(*_OF_FEATURES, headings.FEATURE_FACT)
_OF_SAMPLES = headings.any_of(headings.SAMPLE, headings.SAMPLE_FACT, headings.TOTAL)
_MANY_CODED = 10


class Layout(NamedTuple):
    """Positions of columns: `key` names the rows, `text` describes them, `skipped` counts them."""

    samples_are_rows: bool
    key: int
    text: list[int]
    skipped: list[int]


def find_layout(grid: Grid, orient: Orient) -> Layout:
    header, worded = grid.header, text_columns(grid)
    key, skipped = _key(grid, worded)
    text = {*worded, *_meaning(header, _NEVER_NUMBERS)} - {key, *skipped}
    aside = {key, *skipped, *text}
    numeric = [heading for at, heading in enumerate(header) if at not in aside]
    if not numeric or not grid.head:
        raise TwowayError(f"{grid.path}: no table of numbers below line {grid.header_line}")
    if (
        sum(heading.startswith("0.") and is_number(heading) for heading in numeric)
        > len(numeric) / 2
    ):
        raise TwowayError(
            f"{grid.path}: the numbers have no header; add one, or give a distance matrix "
            "to twoway pcoa or twoway run --distances"
        )
    names = [tidy(cells[key]) for _, cells in grid.head if key < len(cells)]
    numeric = [heading for heading in numeric if not headings.means(heading, headings.TOTAL)]
    in_rows = orient(names, numeric, [header[at] for at in (key, *sorted(text))])
    if in_rows:
        text.update(_meaning(header, _OF_SAMPLES))
        text.update(_beyond_taxa(grid, text - {key}, {key, *skipped}))
    return Layout(in_rows, key, sorted(text - {key, *skipped}), skipped)


def _beyond_taxa(grid: Grid, text: set[int], naming: set[int]) -> list[int]:
    """Facts come in blocks: a column of them marks all that lie further out from the taxa."""
    header = grid.header
    numeric = [at for at in range(len(header)) if at not in text and at not in naming]
    taxa = [at for at in numeric if is_feature(header[at])]
    if not taxa or len(taxa) < len(numeric) / 4:
        return []
    start = max((at for at in text if at < taxa[0] and header[at]), default=0)
    end = min((at for at in text if at > taxa[-1] and header[at]), default=len(header))
    if header[0] == "index" and lineages.is_lineage(header[taxa[0]]):  # QIIME 2's bar plots
        end = next((at for at in range(taxa[-1] + 1, end) if ";" not in header[at]), end)
    # A pipeline names all its features alike, so a stranger beside them is in doubt.
    span = header[taxa[0] : taxa[-1] + 1]
    if sum(map(is_feature_id, span)) >= max(_MANY_CODED, 0.9 * len(span)):
        for at in numeric:
            if (start <= at < taxa[0] or taxa[-1] < at < end) and not header[at].isdecimal():
                raise TwowayError(
                    f"{grid.path}: {header[at]!r} is not named like the features; move it to the "
                    f"metadata, or if it is a taxon give it its rank, as in g__{header[at]}"
                )
    return [*range(start), *range(end, len(header))]


def _meaning(header: list[str], pattern: re.Pattern[str]) -> list[int]:
    return [at for at, heading in enumerate(header) if headings.means(heading, pattern)]


def _key(grid: Grid, worded: list[int]) -> tuple[int, list[int]]:
    """The column that names the rows, and the column of row numbers before it, if any."""
    header = grid.header
    first = [cells[0].strip() for _, cells in grid.head]
    is_numbered = any(first == [str(n + start) for n in range(len(first))] for start in (0, 1))
    # R and pandas keep the rows' old numbers, under no heading, after sorting or filtering.
    row_numbers = [0] if is_numbered or (not header[0] and all(map(str.isdecimal, first))) else []
    for at in _meaning(header, headings.any_of(headings.SAMPLE, headings.FEATURE)):
        # Beside taxa, a column of counts that is headed Sample is a sample.
        is_sample = headings.means(header[at], headings.SAMPLE) and at not in worded
        if not (is_sample and headings.means(header[0], *_OF_FEATURES)):
            return at, row_numbers if at else []
    is_lead_in = is_numbered or headings.means(header[0], headings.LEVEL)
    if is_lead_in and 1 in worded and headings.means(header[1], *_OF_FEATURES, headings.ID):
        return 1, row_numbers
    if 0 not in worded and (lineages.is_taxon(header[0]) or is_feature_id(header[0])):
        if not worded:
            raise TwowayError(f"{grid.path}: the rows have no names; add a column of sample names")
        return worded[-1], []
    # Identifiers have no repeats or zeros, and no heading like the next sample's.
    stems = [heading.rstrip("0123456789") for heading in header[:2]]
    are_counts = "0" in first or len(set(first)) < len(first) or len(set(stems)) == 1
    if 0 not in worded and are_counts and not headings.means(header[0], headings.ID, _OF_SAMPLES):
        named = (at for at in worded if headings.means(header[at], *_OF_FEATURES))
        return max(named, default=0), []
    return 0, []
