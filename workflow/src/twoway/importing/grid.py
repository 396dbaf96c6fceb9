"""The one reading layer: delimited text or a workbook, as a header and rows of text."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.limits import MAX_FEATURES, MAX_LINE_CHARACTERS, check_limit
from twoway.importing.workbooks import worksheet_rows
from twoway.names import distinct
from twoway.text import first_bytes, open_text

if TYPE_CHECKING:
    import pandas as pd

#: A line number and the line's cells, which may have spaces around them.
Row = tuple[int, list[str]]

_HEAD = 60  # rows in which to look for the separator and the header
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\ufeff\u200b]")
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file; save it as .xlsx or CSV",
    (b"X\n\0\0\0", b"RDX"): "an R object; write the table out with write.csv",
    b"%PDF": "a PDF file; give the table as CSV or .xlsx",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page; download the file itself",
    b"version https://git-lfs": "a Git LFS pointer; fetch the file itself with git lfs pull",
}


@dataclass(frozen=True)
class Grid:
    """A table being read. `head` has its first rows; `rows` yields them all, once."""

    path: Path
    header: list[str]
    header_line: int
    head: list[Row]
    rows: Iterator[Row]

    def fitted(self) -> Iterator[Row]:
        """The rows, each with as many cells as the header."""
        width = len(self.header)
        for line, cells in self.rows:
            if len(cells) > width and _width(cells) > width:
                raise TwowayError(
                    f"{self.path}, line {line}: {_width(cells)} cells under {width} headings; "
                    "look for a missing heading or a stray separator"
                )
            cells[width:] = [""] * (width - len(cells))
            yield line, cells


def read_rows(path: Path, sheet: str = "", max_lines: int = MAX_FEATURES + _HEAD) -> Iterator[Row]:
    """Every row that is not empty. `sheet` is a pattern for the worksheet to prefer."""
    start = first_bytes(path)
    for signature, what in _NOT_TABLES.items():
        if start.startswith(signature):  # type: ignore[arg-type]
            raise TwowayError(f"{path}: this is {what}")
    rows = worksheet_rows(path, sheet) if start.startswith(b"PK\x03\x04") else _delimited(path)
    for line, cells in rows:
        check_limit(path, line, max_lines, "lines")
        check_limit(path, len(cells), MAX_FEATURES + _HEAD, "columns")
        if any(map(str.strip, cells)) and not cells[0].startswith("```"):
            yield line, cells


def read_grid(path: Path, sheet: str = "") -> Grid:
    """The table in a file, below any title or comments."""
    rows = read_rows(path, sheet)
    head = list(islice(rows, _HEAD))
    if not head:
        raise TwowayError(f"{path}: the file is empty")
    top = _header_position([cells for _, cells in head])
    line, cells = head[top]
    header = [tidy(cell) for cell in trimmed(cells)]
    head = head[top + 1 :]
    width = max((_width(cells) for _, cells in head), default=0)
    if width > len(header) and all(len(cells) >= width for _, cells in head):
        # R's write.table leaves out the heading of the row names.
        names_twice = width > 1 and all(cells[0] == cells[1] for _, cells in head)
        if width == len(header) + 1 and header[0] and (names_twice or not _is_key(header[0])):
            header = ["", *header]
        elif len(cells) >= width:
            header += [""] * (width - len(header))
    return Grid(path, header, line, head, chain(head, rows))


def read_records(path: Path, sheet: str = "") -> tuple[list[str], list[Row]]:
    """The header and the tidied rows of a table of text, without comments."""
    grid = read_grid(path, sheet)
    # In QIIME's files every row that starts with # is a comment; elsewhere #1 may be a name.
    is_qiime = grid.header[0] in ("#SampleID", "sample-id")
    rows = [
        (line, [tidy(cell) for cell in cells])
        for line, cells in grid.fitted()
        if not any(cell.startswith("#q2:") for cell in cells)
        and not (cells[0].startswith("#") and (is_qiime or _filled(cells) == 1))
    ]
    return grid.header, rows


def read_frame(path: Path, sheet: str = "") -> "pd.DataFrame":
    """A table of text, indexed by line number. Empty cells are empty strings."""
    import pandas as pd

    header, rows = read_records(path, sheet)
    lines = pd.Index([line for line, _ in rows], name="line")
    return pd.DataFrame([cells for _, cells in rows], lines, distinct(header), dtype=str)


def tidy(cell: str) -> str:
    """One line, without outer spaces, and with accents composed so that names match."""
    if not cell.isprintable():
        cell = " ".join(_INVISIBLE.sub("", cell).split())
    return unicodedata.normalize("NFC", cell.strip())


def trimmed(cells: list[str]) -> list[str]:
    """The cells, without the empty ones at the end."""
    return cells[: _width(cells)]


def check_names(path: Path, names: Iterable[str], what: str) -> None:
    """Refuse a list of names in which one is missing or repeated."""
    seen: set[str] = set()
    for position, name in enumerate(names, 1):
        if not name:
            raise TwowayError(f"{path}: {what} number {position} has no name; name or remove it")
        if name in seen:
            raise TwowayError(f"{path}: {what} {name!r} appears twice; rename or remove one")
        seen.add(name)


def _delimited(path: Path) -> Iterator[Row]:
    with open_text(path) as text:
        lines = _lines(path, text)
        head = list(islice(lines, _HEAD))
        separator = _separator(head)
        reader = csv.reader(chain(head, lines), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                width = len(cells)
                if reader.line_num > line and any(_has_rows(c, separator, width) for c in cells):
                    raise csv.Error
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:  # or a cell is over the csv module's limit of 131,072 characters
            raise TwowayError(
                f'{path}, line {line}: a quote (") is opened and not closed, or a cell is too long'
            ) from None


def _lines(path: Path, text: TextIO) -> Iterator[str]:
    while line := text.readline(MAX_LINE_CHARACTERS + 1):
        check_limit(path, len(line), MAX_LINE_CHARACTERS, "characters in a line")
        yield line


def _separator(lines: list[str]) -> str:
    """The separator that most lines have. Spaces count for less, as names and titles have them.

    No library call gets this right. csv.Sniffer, which pandas uses, fails on the comment lines of
    QIIME 2's and MetaPhlAn's tables and on R's short header; CleverCSV splits lineages at ";".
    """
    unquoted = [re.sub(r'"[^"]*"', "", line.strip(" \n")) for line in lines if line[:2] != "# "]
    weights = {"\t": 1.5, ";": 1, ",": 1, " ": 0.3}
    return max(weights, key=lambda mark: weights[mark] * sum(mark in line for line in unquoted))


def _has_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a quoted cell has swallowed the rows below it."""
    return any(line.count(separator) >= max(width - 1, 1) for line in cell.split("\n")[1:])


def _header_position(head: list[list[str]]) -> int:
    """The first row that is nearly full, unless a fuller one below starts like a header."""
    filled = [
        0 if cells[0].startswith("# ") and not _is_key(cells[0]) else _filled(cells)
        for cells in head
    ]
    least = min(max(filled), max(filled) // 2 + 1)
    first = next(at for at, count in enumerate(filled) if count >= least)
    keyed = (at for at, cells in enumerate(head) if filled[at] > 1 and _is_key(cells[0]))
    # A row of groups above the header repeats itself. An empty corner makes a header no shorter.
    names = len(set(head[first]) - {""})
    fuller = (at for at in keyed if at == first or filled[at] > names + (at > first + 1))
    return next(fuller, first)


def _is_key(heading: str) -> bool:
    return headings.means(heading, headings.SAMPLE, headings.FEATURE, headings.LINEAGE)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _width(cells: list[str]) -> int:
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)
