"""Distance matrices and coordinates."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import numpy as np
import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.feasibility import MAX_DISTANCE_SAMPLES
from twoway.formats.distances import Distances, Square, read_npz
from twoway.importing.grid import (
    Grid,
    Row,
    check_names,
    is_missing,
    is_number,
    read_grid,
    read_rows,
    tidy,
    trimmed,
)
from twoway.importing.limits import check_limit
from twoway.importing.numbers import read_block, text_columns

_TOLERANCE = 1e-5  # mothur writes six digits
_BAND = 256  # rows checked at once


def read_distances(path: Path) -> Distances:
    """Read a labelled square or triangle, mothur's three layouts, a .qza, or our .npz."""
    path = Path(path)
    return read_npz(path) if _is_npz(path) else _read_text(path)


def read_coordinates(path: Path) -> pd.DataFrame:
    """Samples by axes, from a labelled table, mothur's .axes or scikit-bio's ordination text."""
    path = Path(path)
    rows = read_rows(path)
    if next(rows, (0, [""]))[1][0] == "Eigvals":
        grid = _site_section(path, rows)
    else:
        grid = read_grid(path)
    key = grid.header.index(headings.find(grid.header, headings.SAMPLE) or grid.header[0])
    block, _ = read_block(grid, key, text_columns(grid))
    block.check(path)
    check_names(path, block.rows, "sample")
    return pd.DataFrame(block.values.toarray(), pd.Index(block.rows, name="sample"), block.columns)


def _site_section(path: Path, rows: Iterator[Row]) -> Grid:
    for line, cells in rows:
        if cells[0] == "Site" and len(cells) == 3 and all(map(str.isdecimal, cells[1:])):
            sites = list(islice(rows, int(cells[1])))
            header = ["sample", *(f"PC{n}" for n in range(1, int(cells[2]) + 1))]
            return Grid(path, header, line, sites[:1], sites.__iter__)
    raise TwowayError(f"{path}: the ordination has no Site section with the samples' coordinates")


def _is_npz(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return {"format.npy", "distances.npy"} <= set(archive.namelist())


def _read_text(path: Path) -> Distances:
    rows = read_rows(path, sheet="dist", max_lines=MAX_DISTANCE_SAMPLES**2)
    head = [(line, trimmed(cells)) for line, cells in islice(rows, 5)]
    if not head:
        raise TwowayError(f"{path}: the file is empty")
    rows, first = chain(head, rows), head[0][1]
    if len(first) == 1 and first[0].strip().isdecimal():
        names, values = _phylip(path, int(first[0]), islice(rows, 1, None))
    elif _is_pair_list(head):
        names, values = _pairs(path, islice(rows, 0 if is_number(first[2]) else 1, None))
    else:
        names, values = _labelled(read_grid(path, sheet="dist"))
    check_names(path, names, "sample")
    if len(names) < 2:
        raise TwowayError(f"{path}: a distance matrix needs at least two samples")
    _symmetrise(path, names, values)
    return Distances(values, names)


def _is_pair_list(head: list[Row]) -> bool:
    """Three columns are `name name distance`, unless they are a square of two samples."""
    names = [tidy(cells[0]) for _, cells in head[1:]]
    return all(len(cells) == 3 for _, cells in head) and names != list(map(tidy, head[0][1][1:]))


def _phylip(path: Path, size: int, rows: Iterator[Row]) -> tuple[list[str], Square]:
    values = _unfilled(path, size)
    names: list[str] = []
    for line, cells in rows:
        # Older releases of mothur pad the name with spaces and put spaces between distances.
        name, *numbers = trimmed(cells)
        numbers = numbers[0].split() if len(numbers) == 1 else numbers
        if len(names) == size or len(numbers) not in (len(names), len(names) + 1, size):
            raise TwowayError(
                f"{path}, line {line}: the row of {name!r} does not fit a matrix of {size} samples"
            )
        values[len(names)] = np.nan
        values[len(names), : len(numbers)] = _numbers(path, line, numbers)
        names.append(tidy(name))
    if len(names) < size:
        raise TwowayError(f"{path}: {len(names)} rows of the {size} stated; the file is cut short")
    return names, values


def _labelled(grid: Grid) -> tuple[list[str], Square]:
    path, header, text = grid.path, grid.header, text_columns(grid)
    key = next((at for at in text if headings.means(header[at], headings.SAMPLE, headings.ID)), 0)
    aside = sorted({key, *text}, reverse=True)
    columns = [heading for at, heading in enumerate(header) if at not in aside]
    check_names(path, columns, "sample")
    values = _unfilled(path, len(columns))
    waiting = {name: at for at, name in enumerate(columns)}
    names = list(columns)
    for row, (line, cells) in enumerate(grid.fitted()):
        column = name = tidy(cells[key])
        # R rewrites headings: 1-A becomes X1.A.
        if name not in waiting and row < len(columns):
            word = headings.plain(name)
            column = columns[row] if headings.plain(columns[row]) in (word, f"x{word}") else name
        if column not in waiting:
            raise TwowayError(
                f"{path}, line {line}: row {name!r} is repeated or has no column; a distance "
                "matrix has the same samples in its rows and its columns; twoway distance makes "
                "one from counts"
            )
        for at in aside:
            del cells[at]
        place = waiting.pop(column)
        names[place], values[place] = name, _numbers(path, line, cells)
    if waiting:
        raise TwowayError(f"{path}: sample {next(iter(waiting))!r} has a column and no row")
    return names, values


def _pairs(path: Path, rows: Iterator[Row]) -> tuple[list[str], Square]:
    places: dict[str, int] = {}
    batches = []
    while batch := list(islice(rows, 100_000)):
        for line, cells in batch:
            if len(cells) < 3 or not is_number(cells[2]):
                raise TwowayError(f"{path}, line {line}: expected two names and a distance")
        # mothur lists the later sample first, so this order gives back the table's.
        ends = [places.setdefault(cells[at], len(places)) for _, cells in batch for at in (1, 0)]
        check_limit(path, len(places), MAX_DISTANCE_SAMPLES, "samples in a distance matrix")
        distances = _numbers(path, batch[0][0], [cells[2] for _, cells in batch])
        batches.append((np.array(ends, np.int32), distances))
    values = _unfilled(path, len(places))
    values[:] = np.nan
    for both, distances in batches:
        values[both[1::2], both[::2]] = distances
    return [tidy(name) for name in places], values


def _unfilled(path: Path | str, size: int) -> Square:
    check_limit(path, size, MAX_DISTANCE_SAMPLES, "samples in a distance matrix")
    return np.empty((size, size))  # takes no memory until rows are really there


def _numbers(path: Path | str, line: int, cells: list[str]) -> Square:
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        pass
    values = np.full(len(cells), np.nan)
    for at, cell in enumerate(cells):
        try:
            values[at] = np.nan if is_missing(cell) else float(cell.replace(",", "."))
        except ValueError:
            raise TwowayError(f"{path}, line {line}: {cell!r} is not a distance") from None
    return values


@np.errstate(invalid="ignore")
def _symmetrise(path: Path, names: list[str], values: Square) -> None:
    """Fill in the triangle that the file leaves out, and check that these are distances."""
    for at in np.flatnonzero(np.abs(values.diagonal()) > _TOLERANCE)[:1]:
        raise TwowayError(
            f"{path}: {names[at]!r} is {values[at, at]:g} from itself; give distances, "
            "not similarities"
        )
    np.fill_diagonal(values, 0)
    for top in range(0, len(names), _BAND):
        band = slice(top, top + _BAND)
        across, down = values[band, top:], values[top:, band].T
        merged = np.fmax(across, down)
        problems = {
            "is missing; give every pair, with no cutoff": ~np.isfinite(merged),
            "is negative": np.fmin(across, down) < -_TOLERANCE,
            "has two different values": np.abs(across - down) > _TOLERANCE * np.fmax(merged, 1),
        }
        for problem, found in problems.items():
            for row, column in np.argwhere(found)[:1] + top:
                pair = f"{names[row]!r} and {names[column]!r}"
                raise TwowayError(f"{path}: the distance between {pair} {problem}")
        across[:] = down[:] = merged.clip(0)
