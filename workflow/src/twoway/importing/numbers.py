"""A grid's numbers as a sparse matrix, however people have spelt them."""

import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isnan

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.errors import TwowayError
from twoway.importing.grid import Grid, tidy
from twoway.importing.limits import MAX_VALUES, check_limit
from twoway.names import distinct

_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*%?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_SPACED = re.compile(r"(?<=\d)['\s](?=\d{3}\b)")
_MISSING = {"", "-", "–", ".", "na", "n/a", "#n/a", "nan", "nd", "null", "none"}


@dataclass(frozen=True)
class Block:
    """The columns of numbers, and beside them the other columns as text."""

    values: sparse.csr_array
    names: list[str]
    columns: list[str]
    text: pd.DataFrame
    notes: list[str]
    has_percent_signs: bool


def is_number(cell: str) -> bool:
    return cell == "0" or bool(_NUMBER.fullmatch(cell.strip()))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def text_columns(grid: Grid) -> list[int]:
    """The columns with words and no numbers. One with both has a mistake, to be reported."""

    def is_text(at: int) -> bool:
        cells = (cells[at] for _, cells in grid.head if at < len(cells))
        has_words = False
        for cell in cells:
            if is_number(cell):
                return False
            has_words = has_words or not is_missing(cell)
        return has_words or not grid.header[at]

    return list(filter(is_text, range(len(grid.header))))


def read_block(
    grid: Grid, key: int, text: Iterable[int] = (), skipped: Iterable[int] = ()
) -> Block:
    """Read the rest of a grid. Column `key` names the rows, and `text` is kept as it is."""
    kept = [key, *sorted(set(text) - {key})]
    aside = [*kept, *skipped]
    labels, lines = [], array("q")
    cells = _Cells()
    for line, row in grid.fitted():
        if not _is_remark(row):
            labels.append([tidy(row[at]) for at in kept])
            lines.append(line)
            for at in aside:
                row[at] = "0"
            cells.add(row)
            check_limit(grid.path, len(cells.data), MAX_VALUES, "values that are not zero")
    numeric = np.delete(np.arange(len(grid.header)), aside)
    if not labels or not len(numeric):
        raise TwowayError(f"{grid.path}: no table of numbers below line {grid.header_line}")
    matrix = cells.matrix(len(grid.header))
    for row_number, column, problem in cells.problems(matrix, len(numeric)):
        place = f"{grid.path}, line {lines[row_number]}"
        if not (name := labels[row_number][0]):
            raise TwowayError(f"{place}: the row has no name; if it is a second header, remove it")
        raise TwowayError(f"{place}: {name!r} under {grid.header[column]!r} {problem}")
    frame = pd.DataFrame(labels, columns=distinct(grid.header[at] for at in kept), dtype=str)
    notes = [f"Empty cells read as 0: {cells.blanks.total():,}."] if cells.blanks else []
    names = [row[0] for row in labels]
    columns = [grid.header[at] for at in numeric]
    signed = sum("%" in cell for cell in cells.spelt.values()) > matrix.count_nonzero() / 2
    return Block(matrix[:, numeric], names, columns, frame.iloc[:, 1:], notes, signed)


class _Cells:
    """Rows of text, gathered as the arrays of a sparse matrix."""

    def __init__(self) -> None:
        self.data, self.indices, self.indptr = array("d"), array("i"), array("q", [0])
        self.zeros = {"0"}
        self.spelt: dict[int, str] = {}  # by place in `data`: what `float` cannot read
        self.blanks: Counter[int] = Counter()  # by column
        self.first_blanks: dict[int, tuple[int, str]] = {}  # by column: the row and the text

    def add(self, row: list[str]) -> None:
        zeros = self.zeros
        filled = [at for at, cell in enumerate(row) if cell not in zeros]
        try:
            values = [float(row[at]) for at in filled]
        except ValueError:
            values = [np.nan]
        if isnan(sum(values)):
            missing = [at for at in filled if is_missing(row[at])]
            self.blanks.update(missing)
            for at in missing:
                self.first_blanks.setdefault(at, (len(self.indptr) - 1, row[at].strip()))
            filled = sorted(set(filled).difference(missing))
            values = [_plain_number(row[at]) for at in filled]
            unread = (n for n, value in enumerate(values) if isnan(value))
            self.spelt.update((len(self.data) + n, row[filled[n]]) for n in unread)
        if 0 in values:  # 0.0, 0.000 and so on are skipped from now on
            zeros.update(row[at] for at, value in zip(filled, values, strict=True) if not value)
        self.data.extend(values)
        self.indices.extend(filled)
        self.indptr.append(len(self.data))

    def matrix(self, width: int) -> sparse.csr_array:
        numbers = np.frombuffer(self.data)
        numbers[list(self.spelt)] = _spelt_numbers(list(self.spelt.values()))
        return sparse.csr_array((numbers, self.indices, self.indptr), (len(self.indptr) - 1, width))

    def problems(self, matrix: sparse.csr_array, columns: int) -> Iterator[tuple[int, int, str]]:
        """The row and column of each cell that cannot be read, and what is wrong with it."""
        for place in np.flatnonzero(~np.isfinite(matrix.data)):
            row = int(np.searchsorted(matrix.indptr, place, "right")) - 1
            shown = self.spelt.get(int(place), str(matrix.data[place]))[:40]
            yield row, matrix.indices[place], f"is {shown!r}, which is not a number; correct it"
        # Blanks stand for zeros in a wholly empty column, and in a table that has many of them
        # and no zeros, as a pivot table does.
        size, blanks = matrix.shape[0] * columns, self.blanks.total()
        if np.count_nonzero(matrix.data) + blanks < size or blanks < size / 10:
            for column, (row, shown) in self.first_blanks.items():
                if self.blanks[column] < matrix.shape[0] or matrix.shape[0] == 1:
                    state = repr(shown) if shown else "empty"
                    yield row, column, f"is {state}; write its value, or 0 if nothing was found"


def _is_remark(row: list[str]) -> bool:
    """Whether a row is a comment or a footnote."""
    if row[0].startswith("#"):
        return not any(map(is_number, row[1:]))
    return (row[0].startswith("*") or row[0].count(" ") > 2) and not any(row[1:])


def _plain_number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _spelt_numbers(cells: list[str]) -> list[float]:
    """Numbers with %, spaces or commas. Commas mark thousands only if every one of them can."""
    cells = [unicodedata.normalize("NFKC", cell) for cell in cells]
    bare = [_SPACED.sub("", cell.strip().removesuffix("%")).replace("−", "-") for cell in cells]
    if all(_THOUSANDS.fullmatch(cell) for cell in bare if "," in cell and is_number(cell)):
        return [_plain_number(cell.replace(",", "")) for cell in bare]
    return [_plain_number(re.sub(r"\.(?=.*,)", "", cell).replace(",", ".")) for cell in bare]
