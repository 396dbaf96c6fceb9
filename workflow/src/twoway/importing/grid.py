"""Delimited text or a workbook, as a header and rows of text."""

import csv
import re
import shlex
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.limits import MAX_FEATURES, MAX_LINE_CHARACTERS, check_limit
from twoway.importing.workbooks import worksheet_rows
from twoway.names import distinct
from twoway.taxonomy.lineages import is_taxon
from twoway.text import encoding_of, first_bytes, open_text

if TYPE_CHECKING:
    import pandas as pd

#: A line number and the line's cells, which may have spaces around them.
Row = tuple[int, list[str]]

HEAD = 60  # rows in which to look for the separator and the header
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\ufeff\u200b]")
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*%?")
_MISSING = {"", "-", "–", ".", "na", "n/a", "#n/a", "<na>", "nan", "nd", "null", "none"}
#: Every R file starts in one of these ways, once unpacked.
R_SIGNATURES = (b"X\n\0\0\0", b"RDX2\n", b"RDX3\n")
BIOM_SIGNATURES = (b"\x89HDF", b"{", b"\xef\xbb\xbf{")
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file; save it as .xlsx or CSV",
    R_SIGNATURES: "an R object, which is not read here; write it out with write.csv",
    b"%PDF": "a PDF file; give the table as CSV or .xlsx",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page; download the file itself",
    b"version https://git-lfs": "a Git LFS pointer; fetch the file itself with git lfs pull",
}


@dataclass(frozen=True)
class Grid:
    """A table being read. `head` has its first rows, and each call of `rows` yields them all."""

    path: Path | str
    header: list[str]
    header_line: int
    head: list[Row]
    rows: Callable[[], Iterator[Row]]

    def fitted(self) -> Iterator[Row]:
        """The rows, each with as many cells as the header."""
        width = len(self.header)
        for line, cells in self.rows():
            if len(cells) > width and _width(cells) > width:
                raise TwowayError(
                    f"{self.path}, line {line}: {_width(cells)} cells under {width} headings; "
                    "look for a missing heading or a stray separator"
                )
            cells[width:] = [""] * (width - len(cells))
            yield line, cells

    def column(self, at: int) -> list[str]:
        """The first cells of a column."""
        return [tidy(cells[at]) if at < len(cells) else "" for _, cells in self.head]

    def records(self, names: Collection[str] = ()) -> tuple[list[str], list[Row]]:
        """The header and the tidied rows, without comments. None of `names` is a comment."""
        rows = [
            (line, [tidy(cell) for cell in cells])
            for line, cells in self.fitted()
            if not any(cell.startswith("#q2:") for cell in cells)
        ]
        # In QIIME's files every row that starts with # is a comment; elsewhere #1 may be a name.
        is_qiime = headings.QIIME_ID.fullmatch(self.header[0]) and any(
            not cells[0].startswith("#") for _, cells in rows
        )
        return self.header, [
            (line, cells)
            for line, cells in rows
            if not cells[0].startswith("#")
            or cells[0] in names
            or not (is_qiime or _filled(cells) == 1)
        ]


def read_rows(
    path: Path, sheet: str = "", max_lines: int = MAX_FEATURES + HEAD, titles: Collection[str] = ()
) -> Iterator[Row]:
    """Every row that is not empty. Of worksheets, one of `titles` is preferred, then `sheet`."""
    return _reader(path, sheet, max_lines, titles)()


def read_grid(
    path: Path, sheet: str = "", titles: Collection[str] = (), name_column: str | None = None
) -> Grid:
    """The table in a file, below any title or comments."""
    rows = _reader(path, sheet, MAX_FEATURES + HEAD, titles)
    head = list(islice(rows(), HEAD))
    if not head:
        raise TwowayError(f"{path}: the file is empty")
    top = _header_position([cells for _, cells in head])
    (line, cells), head = head[top], head[top + 1 :]
    header = [tidy(cell) for cell in trimmed(cells)]
    body = [row for _, row in head if not row[0].startswith("#")] or [row for _, row in head]
    width = max(map(_width, body), default=0)
    if _lacks_corner(path, header, len(cells), body, name_column):
        header = ["", *header]
    elif all(len(row) >= width for row in body) and len(cells) >= width:
        header += [""] * (width - len(header))
    return Grid(path, header, line, head, lambda: islice(rows(), top + 1, None))


def read_records(path: Path, sheet: str = "") -> tuple[list[str], list[Row]]:
    """The header and the tidied rows of a table of text, without comments."""
    return read_grid(path, sheet).records()


def read_frame(path: Path, sheet: str = "") -> "pd.DataFrame":
    """A table of text, indexed by line number. Empty cells are empty strings."""
    import pandas as pd

    header, rows = read_records(path, sheet)
    lines = pd.Index([line for line, _ in rows], name="line")
    return pd.DataFrame([cells for _, cells in rows], lines, distinct(header), dtype=str)


def is_number(cell: str) -> bool:
    return cell == "0" or bool(_NUMBER.fullmatch(cell.strip()))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def tidy(cell: str) -> str:
    """One line, without outer spaces, and with accents composed so that names match."""
    if not cell.isprintable():
        cell = " ".join(_INVISIBLE.sub("", cell).split())
    return unicodedata.normalize("NFC", cell.strip())


def trimmed(cells: list[str]) -> list[str]:
    """The cells, without the empty ones at the end."""
    return cells[: _width(cells)]


def check_names(path: Path | str, names: Iterable[str], what: str, option: str = "") -> None:
    """Refuse a list of names in which one is missing or repeated."""
    seen: set[str] = set()
    for position, name in enumerate(names, 1):
        if not name:
            raise TwowayError(
                f"{path}: {what} number {position} has no name; name or remove it{option}"
            )
        if name in seen:
            raise TwowayError(
                f"{path}: {what} {name!r} appears twice; rename or remove one{option}"
            )
        seen.add(name)


def _reader(
    path: Path, sheet: str, max_lines: int, titles: Collection[str]
) -> Callable[[], Iterator[Row]]:
    """A function that yields the file's rows afresh."""
    start = first_bytes(path)
    for signature, what in _NOT_TABLES.items():
        if start.startswith(signature):  # type: ignore[arg-type]
            raise TwowayError(f"{path}: this is {what}")
    held = worksheet_rows(path, sheet, titles) if start.startswith(b"PK\x03\x04") else None
    encoding = None if held is not None else encoding_of(path)

    def rows() -> Iterator[Row]:
        copies = ((line, list(cells)) for line, cells in held or ())
        for line, cells in _delimited(path, encoding) if encoding else copies:
            check_limit(path, line, max_lines, "lines")
            check_limit(path, len(cells), MAX_FEATURES + HEAD, "columns")
            if any(map(str.strip, cells)) and not cells[0].startswith("```"):
                yield line, cells

    return rows


def _delimited(path: Path, encoding: str) -> Iterator[Row]:
    with open_text(path, encoding=encoding) as text:
        lines = _lines(path, text)
        head = list(islice(lines, HEAD))
        separator = _separator(head)
        lines, number = chain(head, lines), 1
        for line in lines:
            if '"' not in line and separator != " ":  # twice as fast as the csv module
                yield number, line.removesuffix("\n").split(separator)
                number += 1
                continue
            reader = csv.reader(chain([line], lines), delimiter=separator, skipinitialspace=True)
            try:
                cells = next(reader)
                if reader.line_num > 1 and any(_has_rows(c, separator, len(cells)) for c in cells):
                    raise csv.Error
            except csv.Error:  # or a cell is over the csv module's limit of 131,072 characters
                raise TwowayError(
                    f'{path}, line {number}: a quote (") is opened and not closed, '
                    "or a cell is too long"
                ) from None
            yield number, cells
            number += reader.line_num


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
    """Which row is the header: the first that is over half full, or one that starts like one."""
    for at, cells in enumerate(head):  # QIIME's header has only comments above it
        if headings.QIIME_ID.fullmatch(cells[0]) and _filled(cells) > 1:
            if _filled(cells) > max(map(_filled, head)) / 2:
                return at
        elif not cells[0].startswith("#"):
            break
    filled = [
        0 if cells[0].startswith("# ") and not _is_key(cells[0]) else _filled(cells)
        for cells in head
    ]
    least = min(max(filled), max(filled) // 2 + 1)
    first = next(at for at, count in enumerate(filled) if count >= least)
    # A row of groups above the header repeats itself or has gaps; a header names every column.
    names = len(set(head[first][1:]) - {""})
    for at, cells in enumerate(head):
        if filled[at] > 1 and _is_key(cells[0]):
            below = head[at + 1 : at + 2]
            is_data = not below or _numeric(cells) == _numeric(below[0])
            if at == first or filled[at] - 1 > names or (at == first + 1 and not is_data):
                return at
    return first


def _lacks_corner(
    path: Path, header: list[str], cells: int, body: list[list[str]], name_column: str | None
) -> bool:
    """Whether the header is one cell short, as R's write.table leaves it over row names."""
    width = max(map(_width, body), default=0)
    if not body or not header[0] or min(map(len, body)) <= cells or width > len(header) + 1:
        return False
    if name_column:
        return name_column not in (header[0], "1")
    if _is_key(header[0]):
        return all(row[0] == row[1] for row in body)
    if width > len(header):
        return True
    # The last cell of every row is empty: an empty last column, or a separator too many.
    stems = {heading.rstrip("0123456789") for heading in header[:2]}
    if headings.means(header[0], headings.ID, headings.SUBJECT):
        return False
    if (
        len(stems) < len(header[:2])
        or headings.means(header[0], headings.RANK)
        or is_taxon(header[0])
    ):
        return True
    raise TwowayError(
        f"{path}: every row has an empty cell more than the header; if {header[0]!r} heads the "
        f"names give --name-column {shlex.quote(header[0])}, else --name-column row.names "
        "(in metadata, add the missing heading)"
    )


def _numeric(cells: list[str]) -> list[bool]:
    return [is_number(cell) or is_missing(cell) for cell in cells[1:]]


def _is_key(heading: str) -> bool:
    return headings.means(heading, headings.SAMPLE, headings.FEATURE, headings.LINEAGE)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _width(cells: list[str]) -> int:
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)
