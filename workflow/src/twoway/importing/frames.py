"""DataFrames and R's objects as grids, so that they are read and checked as files are."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.errors import TwowayError
from twoway.importing.grid import HEAD, Grid, Row, tidy
from twoway.importing.workbooks import cell_text
from twoway.names import listed

if TYPE_CHECKING:
    from twoway.importing.tools.r import Parts


def grid_of(frame: pd.DataFrame, label: Path | str) -> Grid:
    """The frame as it would be saved: the index first, and the header on line 1."""
    if frame.index.nlevels > 1:
        frame = frame.reset_index(allow_duplicates=True)
    columns = [c[-1] if isinstance(c, tuple) else c for c in frame.columns]
    header = [tidy(cell_text(heading)) for heading in (frame.index.name, *columns)]
    is_numeric = np.array([kind.kind in "iuf" for kind in frame.dtypes], bool)
    numbers, places = _sparse(frame.loc[:, is_numeric]), np.flatnonzero(is_numeric) + 1
    texts = {at + 1: _texts(frame.iloc[:, at]) for at in np.flatnonzero(~is_numeric).tolist()}
    texts[0] = _texts(frame.index)

    def rows() -> Iterator[Row]:
        for row in range(len(frame)):
            cells = ["0"] * len(header)
            span = slice(*numbers.indptr[row : row + 2])
            values = numbers.data[span].tolist()
            for at, value in zip(places[numbers.indices[span]].tolist(), values, strict=True):
                cells[at] = str(value).removesuffix(".0") if value == value else ""
            for at, column in texts.items():
                cells[at] = column[row]
            yield row + 2, cells

    return Grid(label, header, 1, list(islice(rows(), HEAD)), rows)


def as_text(frame: pd.DataFrame | None, names: pd.Index) -> pd.DataFrame:
    """The rows of `names`, in that order, as text."""
    if frame is None:
        return pd.DataFrame()
    header, rows = grid_of(frame, "").records(set(frame.index))
    text = pd.DataFrame([cells[1:] for _, cells in rows], frame.index, header[1:], dtype=str)
    return text.reindex(names).fillna("").reset_index(drop=True)


def r_object(
    path: Path, part: str, wanted: Collection[str], *tests: Callable[[pd.DataFrame], Any]
) -> tuple[str, "Parts"]:
    """The one object whose counts, taxonomy or metadata pass the tests. Of several, it asks."""
    from twoway.importing.tools.r import read_objects

    objects = read_objects(path, wanted)
    found = {name: parts for name, parts in objects.items() if getattr(parts, part) is not None}
    for test in tests:
        found = {n: parts for n, parts in found.items() if test(getattr(parts, part))} or found
    if not found:
        raise TwowayError(
            f"{path}: no {part} here; give a phyloseq or SummarizedExperiment object, "
            "a matrix or a data frame"
        )
    if len(found) > 1:
        raise TwowayError(
            f"{path}: several objects could be the {part} ({listed(list(found), 20)}); "
            "give --object and the name of one"
        )
    return found.popitem()


def _sparse(frame: pd.DataFrame) -> sparse.csr_array:
    kinds = set(frame.dtypes)
    if kinds and all(isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 for kind in kinds):
        return sparse.csr_array(frame.sparse.to_coo())  # type: ignore[attr-defined]
    return sparse.csr_array(frame.to_numpy(float, na_value=np.nan))


def _texts(cells: pd.Series | pd.Index) -> list[str]:
    pairs = zip(cells.tolist(), cells.isna(), strict=True)
    return ["" if is_missing else cell_text(cell) for cell, is_missing in pairs]
