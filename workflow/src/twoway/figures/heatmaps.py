"""Counts as shaded grids: the paper's tables 1 and 2, and the map of pairs."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from twoway.figures.drawing import Drawing
from twoway.figures.labels import taxon_label
from twoway.figures.legends import line_width, type_legend, width_legend
from twoway.figures.palette import NOTE, ink_on, tint
from twoway.figures.panel import Panel
from twoway.figures.typeface import text_width
from twoway.models.result import OTHER
from twoway.pairs.members import WELL_MIXED

_ROW, _WIDTH = 10.0, 505.0  # points
_SHADES = 6


def table1_figure(table: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    drawing = Drawing(table)
    labels = [taxon_label(name) for name in table.index]
    room = _WIDTH - 16 - max(map(text_width, labels))
    cell = max(min(30, room / table.shape[1]), _cell_width(table))
    panel = drawing.panel(0, 0, cell * table.shape[1], _ROW * len(table))
    _grid(panel, table.to_numpy(float), types["colour"].to_numpy(), table.to_numpy().max())
    _name_columns(panel, table.columns.tolist(), "Largest share")
    panel.y_axis("Most abundant OTU", np.arange(len(table)) + 0.5, labels, line=False)
    type_legend(drawing, types)
    drawing.note("Each cell counts samples.")
    return drawing


def table2_figure(table: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """The pairs that have samples, in as many panels as their number needs."""
    drawing = Drawing(table)
    table = table.loc[table.any(axis=1), table.any()]
    counts, labels = table.to_numpy(float), [taxon_label(name) for name in table.index]
    margin = 10 + max(map(text_width, labels))
    cell = max(_cell_width(table), min(22, (_WIDTH - margin - 6) / table.shape[1]))
    fitting = int((_WIDTH - margin - 5.9) / cell)
    leading = np.array([pair.split("-")[0] for pair in table.columns])
    panels: list[list[int]] = [[]]
    for cluster in dict.fromkeys(leading):
        own = np.flatnonzero(leading == cluster).tolist()
        for start in range(0, len(own), fitting):
            if panels[-1] and len(panels[-1]) + len(own) - start > fitting:
                panels.append([])
            panels[-1] += own[start : start + fitting]

    top = 0.0
    for columns in panels:
        rows = np.flatnonzero(counts[:, columns].any(axis=1))
        panel = drawing.panel(0, top, cell * len(columns), _ROW * len(rows))
        colours = types["colour"][leading[columns]].to_numpy()
        _grid(panel, counts[rows][:, columns], colours, counts.max())
        changes = np.flatnonzero(leading[columns][1:] != leading[columns][:-1]) + 1
        panel.line(changes[:, None], [0, len(rows)], NOTE, 0.5)
        _name_columns(panel, table.columns[columns].tolist())
        panel.y_axis("", np.arange(len(rows)) + 0.5, [labels[row] for row in rows], line=False)
        top = panel.bottom + 40
    type_legend(drawing, types)
    drawing.note(
        "Samples by their most abundant OTU (rows), and by the type with the largest share and "
        "then its partner (columns). The same type twice means no partner."
    )
    return drawing


def pair_map_figure(pairs: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """Which types mix and how often, as a network and in numbers."""
    drawing, types = Drawing(pairs), types.drop(OTHER, errors="ignore")
    k = len(types)
    ends = np.column_stack(
        [types.index.get_indexer(pd.Index(pairs[e])) for e in ("first", "second")]
    )
    numbers = np.full((k, k), np.nan)
    numbers[ends[:, 1], ends[:, 0]] = pairs["well_mixed"]
    numbers[ends[:, 0], ends[:, 1]] = pairs["samples"]
    np.fill_diagonal(numbers, types["pure"])
    cell = max(_cell_width(pd.DataFrame(numbers)), min(24, 270 / k))
    side = max(200, 9 * k)
    beside = side + 35 + cell * k <= _WIDTH

    network = drawing.panel(0, 0, side, side, (-1.17, 1.17), (-1.17, 1.17))
    angles = np.pi * (0.5 if k > 2 else 1) - 2 * np.pi * np.arange(k) / k
    x, y = np.cos(angles), np.sin(angles)
    most = int(pairs["well_mixed"].max())
    for pair, samples in zip(ends, pairs["well_mixed"], strict=True):
        if samples:
            network.line(x[pair], y[pair], NOTE, line_width(samples, most, 6), alpha=0.7)
    largest = np.interp(k, [5, 15], [30, 24])
    sizes = np.maximum(largest * np.sqrt(types["samples"] / max(types["samples"].max(), 1)), 13)
    for at, (cluster, colour) in enumerate(types["colour"].items()):
        network.dots(x[at], y[at], colour, sizes.iloc[at])
        network.text(x[at], y[at], str(cluster), size=6, colour=ink_on(colour))

    height = min(cell, max(_ROW, 190 / k)) * k
    left, top = (side + 35, max(0, (side - height) / 2)) if beside else (20, side + 10)
    matrix = drawing.panel(left, top, cell * k, height)
    colours = np.where(np.eye(k), types["colour"], np.where(np.tri(k), NOTE, "#AAAAAA"))
    tops = np.where(
        np.eye(k), types["pure"].max(), np.where(np.tri(k), most, pairs["samples"].max())
    )
    _grid(matrix, numbers, colours, tops)
    _name_columns(matrix, types.index.tolist())
    matrix.y_axis("", np.arange(k) + 0.5, types.index, size=6, line=False)
    type_legend(drawing, types)
    drawing.legend(width_legend(most, 6, NOTE))
    drawing.note(
        f"A sample is well mixed if it holds at least {WELL_MIXED:.0%} of each of two types. "
        "Larger discs lead more samples. The grid counts well-mixed samples below its diagonal, "
        "samples with any share of a partner above it, and samples with no partner on it."
    )
    return drawing


def _cell_width(table: pd.DataFrame) -> float:
    return max(11, text_width(f"{np.nanmax(table.to_numpy(float)):.0f}", 6) + 2.5)


def _name_columns(panel: Panel, names: list[str], title: str = "") -> None:
    upright = max(text_width(name, 6) for name in names) > panel.width / len(names) - 1
    panel.x_axis(title, np.arange(len(names)) + 0.5, names, size=6, line=False, upright=upright)


def _grid(panel: Panel, counts: np.ndarray, colours: np.ndarray, most: ArrayLike) -> None:
    """Write each count on a shade of its column's or cell's colour."""
    rows, columns = counts.shape
    panel.xlim, panel.ylim = (0, columns), (rows, 0)
    panel.bars(0, columns, 0, rows, "#F3F3F3")
    strength = 0.25 + 0.75 * np.rint(_SHADES * np.sqrt(counts / np.maximum(most, 1))) / _SHADES
    colours = np.broadcast_to(colours, counts.shape)
    cells: dict[str, list[tuple[int, int]]] = {}
    for row, column in np.argwhere(counts > 0).tolist():
        fill = tint(colours[row, column], strength[row, column])
        cells.setdefault(fill, []).append((row, column))
    for fill, places in cells.items():
        top, left = np.transpose(places)
        panel.bars(left, left + 1, top, top + 1, fill)
        for row, column in places:
            count = f"{counts[row, column]:.0f}"
            panel.text(column + 0.5, row + 0.5, count, size=6, colour=ink_on(fill))
    panel.line(np.arange(1, columns)[:, None], [0, rows], "#FFFFFF", 0.5)
    panel.line([0, columns], np.arange(1, rows)[:, None], "#FFFFFF", 0.5)
