"""Inferring which column of a free-form table names its rows, and whether those are samples."""

import re
from collections.abc import Callable, Sequence

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.companions import Companions
from twoway.importing.grid import Grid, is_number
from twoway.importing.numbers import text_columns
from twoway.importing.options import chosen, positions
from twoway.importing.table import Orientation, Table, read_wide
from twoway.names import listed
from twoway.settings.inputs import Input
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature_id

DISTANCES_NOT_COUNTS = (
    "this looks like a distance matrix, not counts; "
    "give it to twoway pcoa or twoway run --distances"
)

_OF_FEATURES = (headings.FEATURE, *headings.OF_TAXON)
_SAMPLE_NAME = re.compile(r"([SED]R[RSX]|SAM[NED]A?)\d{5,}|(?i:sample|subject|patient)[ _.-]?\w")
_SURE_RANK = re.compile("phylum|genus")  # samples too can have a class, a family or a species


def read_spreadsheet(
    grid: Grid, options: Input, known: Companions, usual: Orientation | None = None
) -> Table:
    """`usual` is the orientation to assume if nothing shows it; without one, the user is asked."""
    header, text = grid.header, text_columns(grid)
    numbered = [0] if _has_row_numbers(grid) else []
    key = _name_column(grid, text, numbered, options, known)
    # A rank that is unknown in the first rows is text too.
    text += [
        at for at in _meaning(header, *_OF_FEATURES) if not any(map(is_number, grid.column(at)))
    ]
    counted = chosen(options.keep, header) | chosen(options.taxa, header)
    text = sorted({*text, *_meaning(header, headings.TAXON_ID, headings.FEATURE)} - {key, *counted})
    skipped = [at for at in numbered if at != key and at not in text]
    numeric = sorted(set(range(len(header))) - {key, *text, *skipped})
    columns = [header[at] for at in numeric]
    if not numeric or not grid.head:
        raise TwowayError(
            f"{grid.path}: no table of numbers below line {grid.header_line}; give --taxa if "
            "there is one, or --sheet if it is elsewhere in a workbook"
        )
    if sum(name.startswith("0.") and is_number(name) for name in columns) > len(columns) / 2:
        raise TwowayError(
            f"{grid.path}: the numbers have no header; add one, or give a distance matrix "
            "to twoway pcoa or twoway run --distances"
        )
    samples_in: Orientation = "rows" if options.samples_in == "rows" else "columns"
    if options.samples_in == "auto":
        samples_in = _orientation(grid, key, columns, text, known, usual)
    if samples_in == "rows":  # as text, so that subject 007 is not 7
        text += set(_meaning(header, headings.SAMPLE, headings.SUBJECT)) - {key, *text, *counted}
    table = read_wide(grid, "a spreadsheet", samples_in, key, text, skipped)
    table.is_free_form = True
    return table


def _has_row_numbers(grid: Grid) -> bool:
    """Whether the first column numbers the rows. After sorting, R and pandas leave gaps in it."""
    first, heading = grid.column(0), grid.header[0]
    counts_up = any(first == [str(n + start) for n in range(len(first))] for start in (0, 1))
    is_unnamed = headings.means(heading, headings.ID, re.compile("no|nr|n|number|row"))
    return (counts_up and (is_unnamed or len(first) > 5)) or (
        not heading and all(map(str.isdecimal, first))
    )


def _name_column(
    grid: Grid, text: list[int], numbered: list[int], options: Input, known: Companions
) -> int:
    header, first = grid.header, grid.column(0)
    if name := options.name_column:
        numbers = [str(at + 1) for at in range(len(header))]
        found = [0] if name == "row.names" else positions(name, header) or positions(name, numbers)
        if not found:
            raise TwowayError(
                f"{grid.path}: --name-column {name!r} is none of the headings ({listed(header)})"
            )
        return found[0]

    def is_unique(at: int) -> bool:
        return len(set(grid.column(at))) == len(grid.head)

    # Beside taxa, a column of counts that is headed Sample is a sample.
    by_features = headings.means(header[0], *_OF_FEATURES) or any(map(_is_feature, first))
    named = [
        at
        for at in _meaning(header, headings.SAMPLE, headings.FEATURE)
        if at in text or not at or not (by_features and headings.means(header[at], headings.SAMPLE))
    ]
    if 0 in text and is_unique(0) and headings.means(header[0], headings.ID):
        named.insert(0, 0)
    if named[1:]:
        names = {*known.samples, *known.features}
        return max(named, key=lambda at: (is_unique(at), len(names & set(grid.column(at)))))
    if named:
        return named[0]
    if 1 in text and (numbered or headings.means(header[0], headings.LEVEL)):
        is_name = headings.means(header[1], *_OF_FEATURES, headings.ID)
        if is_name or (first[0] in "01" and is_unique(1) and set(first).isdisjoint(known.samples)):
            return 1
    if 0 in text:
        return 0
    if _is_feature(header[0]):
        if not text:
            raise TwowayError(
                f"{grid.path}: the rows have no names; add a column of sample names, or give "
                "--name-column if there is one"
            )
        return text[-1]
    # Identifiers have no repeats or zeros, and no heading like the next sample's.
    stems = {heading.rstrip("0123456789") for heading in header[:2]}
    are_counts = "0" in first or not is_unique(0) or len(stems) == 1
    if are_counts and not headings.means(header[0], headings.ID, headings.SAMPLE_VARIABLE):
        taxa = [at for at in text if any(map(_is_feature, grid.column(at)))]
        return max({*_meaning(header, *_OF_FEATURES), *taxa} & {*text}, default=0)
    return 0


def _orientation(
    grid: Grid,
    key: int,
    columns: list[str],
    text: list[int],
    known: Companions,
    usual: Orientation | None,
) -> Orientation:
    """Where the samples are, by names and headings, and then by the metadata and the taxonomy."""
    rows, corner = grid.column(key), grid.header[key]
    columns = [name for name in columns[:2000] if not headings.means(name, headings.TOTAL)]

    def lean(test: Callable[[str], object], least: float = 1e-9, recase: bool = False) -> int:
        """1 if the test holds for the rows and hardly for the columns, -1 if the reverse."""
        axes = (lineages.in_usual_case(names) if recase else names for names in (rows, columns))
        in_rows, in_columns = (_share(names, test) for names in axes)
        low, high = sorted((in_rows, in_columns))
        return 0 if high < least or low > high / 4 else 1 if in_rows > in_columns else -1

    by_heading = int(headings.means(corner, headings.SAMPLE, headings.SUBJECT))
    describing = [corner, *(grid.header[at] for at in text)]
    if not by_heading and (
        headings.means(corner, headings.FEATURE, headings.RANK, headings.NUMBERED_RANK)
        or headings.find(describing, headings.LINEAGE, headings.SEQUENCE, _SURE_RANK)
    ):
        by_heading = -1
    by_name = -lean(_is_feature, 0.3, recase=True)
    verdict = by_heading + by_name
    verdict = verdict or lean(known.samples.__contains__) or -lean(known.features.__contains__)
    # A corner may head the names to its right, so taxa outweigh it, unless those could be OTUs.
    if not verdict and _share(columns if by_name < 0 else rows, str.isdigit) < 0.5:
        verdict = by_name
    if verdict := verdict or lean(_SAMPLE_NAME.match, 0.5):
        return "rows" if verdict > 0 else "columns"
    if usual:
        return usual
    if rows == columns[: len(rows)]:
        raise TwowayError(f"{grid.path}: {DISTANCES_NOT_COUNTS}")
    raise TwowayError(
        f"{grid.path}: cannot tell whether the samples are the rows ({listed(rows[:2])}, ...) or "
        f"the columns ({listed(columns[:2])}, ...); give --samples-in rows or --samples-in columns"
    )


def _is_feature(name: str) -> bool:
    return is_feature_id(name) or lineages.is_taxon(name)


def _meaning(header: list[str], *patterns: re.Pattern[str]) -> list[int]:
    pattern = headings.any_of(*patterns)
    return [at for at, heading in enumerate(header) if pattern.fullmatch(headings.plain(heading))]


def _share(names: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(name)) for name in names) / max(len(names), 1)
