"""A grid's numbers as a sparse matrix, however people have spelt them."""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import compress, repeat
from math import isfinite, nan
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twoway.errors import TwowayError
from twoway.importing.grid import HEAD, Grid, is_missing, is_number, tidy
from twoway.importing.limits import MAX_VALUES, check_limit
from twoway.names import distinct

Mask = NDArray[np.bool_]

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_SPACED = re.compile(r"(?<=\d)['\s](?=\d{3}\b)")


@dataclass(frozen=True)
class Block:
    """Named rows and columns of numbers. Cells that are no numbers are 0 in `values`."""

    values: sparse.csr_array
    rows: list[str]
    columns: list[str]
    unread: sparse.csr_array  # for each such cell, its place in `words`
    words: Sequence[str] = ("",)
    lines: Sequence[int] = ()  # of the file's rows
    is_transposed: bool = False  # so that the file's rows are the columns
    has_percent_signs: bool = False
    first_cells: Sequence[str] = ()  # as they are spelt

    @classmethod
    def of(cls, values: Any, rows: Iterable[Any], columns: Iterable[Any]) -> Self:
        matrix = sparse.csr_array(values, dtype=float)
        names = ([tidy(str(name)) for name in axis] for axis in (rows, columns))
        return cls(matrix, next(names), next(names), sparse.csr_array(matrix.shape, dtype=int))

    def transposed(self) -> Self:
        values, unread = self.values.T.tocsr(), self.unread.T.tocsr()
        turned = replace(self, values=values, unread=unread, is_transposed=not self.is_transposed)
        return replace(turned, rows=self.columns, columns=self.rows)

    def take(self, rows: Mask, columns: Mask) -> Self:
        if rows.all() and columns.all():
            return self
        return replace(
            self,
            values=self.values[rows][:, columns],
            unread=self.unread[rows][:, columns],
            rows=list(compress(self.rows, rows)),
            columns=list(compress(self.columns, columns)),
            lines=list(compress(self.lines, columns if self.is_transposed else rows)),
        )

    def cells(self, column: int) -> list[str]:
        """A column as text again."""
        values, unread = (
            part[:, [column]].toarray().ravel() for part in (self.values, self.unread)
        )
        cells = zip(values, unread, strict=True)
        return [tidy(self.words[word]) if word else f"{value:.15g}" for value, word in cells]

    def check(self, path: Path | str, blanks_are_zeros: bool = False) -> None:
        """Refuse the first cell that is neither a number nor a blank that stands for zero."""
        cells = self.unread.tocoo()
        is_blank = np.array(list(map(is_missing, self.words)))[cells.data]
        (height, width), blanks = cells.shape, is_blank.sum()
        # A pivot table has many blanks and few zeros. Shares of no reads are blank throughout.
        has_zeros = height * width - self.values.count_nonzero() - cells.nnz > blanks / 4
        if not (blanks_are_zeros or (not has_zeros and blanks >= height * width / 10)):
            is_blank &= ((np.bincount(cells.row)[cells.row] == width) & (width > 1)) | (
                (np.bincount(cells.col)[cells.col] == height) & (height > 1)
            )
        for at in np.flatnonzero(~is_blank)[:1]:
            row, column = self.rows[cells.row[at]], self.columns[cells.col[at]]
            row, column = (column, row) if self.is_transposed else (row, column)
            place = f"{path}, line {self.lines[cells.coords[self.is_transposed][at]]}"
            if not row:
                raise TwowayError(f"{place}: the row has no name; name or remove it")
            word = self.words[cells.data[at]].strip()[:40]
            problem = f"{word!r}, which is not a number; correct it"
            if is_missing(word):
                problem = f"{repr(word) if word else 'empty'}; write 0 if nothing was found"
            raise TwowayError(
                f"{place}: {row!r} under {column!r} is {problem}, or give either to --set-aside"
            )


def mask_of(places: Iterable[int], like: Sized) -> Mask:
    mask = np.zeros(len(like), bool)
    mask[list(places)] = True
    return mask


def text_columns(grid: Grid) -> list[int]:
    """The columns with words and no numbers. One with both has a mistake, to be reported."""

    def is_text(at: int) -> bool:
        has_words = False
        for _, cells in grid.head:
            if at < len(cells):
                if is_number(cells[at]):
                    return False
                has_words = has_words or not is_missing(cells[at])
        return has_words or not grid.header[at]

    return list(filter(is_text, range(len(grid.header))))


def read_block(
    grid: Grid, key: int, text: Iterable[int] = (), skipped: Iterable[int] = ()
) -> tuple[Block, pd.DataFrame]:
    """The numbers of a grid, and its columns of `text`. Column `key` names the rows."""
    kept = [key, *sorted(set(text) - {key})]
    aside = [*kept, *skipped]
    labels, lines, first = [], [], []
    cells = _Cells(len(grid.header))
    for line, row in grid.fitted():
        if not _is_remark(row, key):
            labels.append([tidy(row[at]) for at in kept])
            lines.append(line)
            for at in aside:
                row[at] = "0"
            cells.add(row)
            if len(labels) <= HEAD:
                first += row[:200]
            check_limit(grid.path, len(cells.data), MAX_VALUES, "values that are not zero")
    numeric = np.delete(np.arange(len(grid.header)), aside)
    if not labels or not len(numeric):
        raise TwowayError(f"{grid.path}: no table of numbers below line {grid.header_line}")
    values, unread = (matrix[:, numeric] for matrix in cells.matrices())
    rows, columns = [row[0] for row in labels], [grid.header[at] for at in numeric]
    words = ["", *cells.words]
    signs = np.array(["%" in word for word in words])[np.asarray(cells.places, int)].sum()
    frame = pd.DataFrame(labels, columns=distinct(grid.header[at] for at in kept), dtype=str)
    block = Block(
        values, rows, columns, unread, words, lines, False, bool(signs > values.nnz / 2), first
    )
    return block, frame.iloc[:, 1:]


class _Cells:
    """Rows of text, gathered as the arrays of a sparse matrix."""

    def __init__(self, width: int) -> None:
        self.columns = list(range(width))
        self.data, self.indices, self.indptr = array("d"), array("i"), array("q", [0])
        self.zeros = {"0": False}  # the spellings of zero that have been seen
        self.words: dict[str, int] = {}  # what `float` cannot read, numbered from 1
        self.places = array("i")  # the word of each NaN in `data`

    def add(self, row: list[str]) -> None:
        zeros = self.zeros
        filled = list(compress(self.columns, map(zeros.get, row, repeat(True))))
        try:
            values = [float(row[at]) for at in filled]
        except ValueError:
            values = [nan]
        if not isfinite(sum(values)):
            words = self.words
            values = [nan if row[at] in words else _plain_number(row[at]) for at in filled]
            odd = (row[at] for at, value in zip(filled, values, strict=True) if value is nan)
            self.places.extend(words.setdefault(cell, len(words) + 1) for cell in odd)
        if 0 in values:  # 0.0, 0.000 and so on are skipped from now on
            zeros |= {row[at]: False for at, n in zip(filled, values, strict=True) if not n}
        self.data.extend(values)
        self.indices.extend(filled)
        self.indptr.append(len(self.data))

    def matrices(self) -> list[sparse.csr_array]:
        """The numbers, and the words that are none."""
        values = np.frombuffer(self.data)
        unread, odd = np.zeros(len(values), np.int32), np.isnan(values)
        spelt = np.array([nan, *_spelt_numbers(list(self.words))])[np.asarray(self.places, int)]
        values[odd], unread[odd] = np.nan_to_num(spelt), np.where(np.isnan(spelt), self.places, 0)
        shape = (len(self.indptr) - 1, len(self.columns))
        matrices = [
            sparse.csr_array((data, np.array(self.indices), np.array(self.indptr)), shape)
            for data in (values, unread)
        ]
        for matrix in matrices:
            matrix.eliminate_zeros()
        return matrices


def _is_remark(row: list[str], key: int) -> bool:
    """Whether a row is a comment, a footnote or a row of units."""
    if not row[key].strip():
        return not any(map(is_number, row))
    if row[0].startswith("#") and not row[0].startswith("#CLASS"):
        return not any(map(is_number, row[1:]))
    return (row[0].startswith("*") or row[0].count(" ") > 2) and not any(row[1:])


def _plain_number(cell: str) -> float:
    try:
        return number if isfinite(number := float(cell)) else nan
    except ValueError:
        return nan


def _spelt_numbers(cells: list[str]) -> list[float]:
    """Numbers with %, spaces or commas. Commas mark thousands only if every one of them can."""
    cells = [unicodedata.normalize("NFKC", cell) for cell in cells]
    bare = [_SPACED.sub("", cell.strip().removesuffix("%")).replace("−", "-") for cell in cells]
    if all(_THOUSANDS.fullmatch(cell) for cell in bare if "," in cell and is_number(cell)):
        return [_plain_number(cell.replace(",", "")) for cell in bare]
    return [_plain_number(re.sub(r"\.(?=.*,)", "", cell).replace(",", ".")) for cell in bare]
