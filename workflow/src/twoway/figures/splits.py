"""How the types split as k grows, so that a reader can pick a coarser or a finer level."""

import itertools
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.labels import taxon_label
from twoway.figures.marks import Shape
from twoway.figures.palette import FAINT, NOTE, OTHER_GREY
from twoway.figures.panel import Panel, round_ticks
from twoway.figures.typeface import text_width
from twoway.models.result import OTHER

_ROW = 18.0  # points


@dataclass(eq=False)
class _Lineage:
    """A type followed through the values of k: its rows of the table, and those that left it."""

    parent: "_Lineage | None"
    levels: list[Any] = field(default_factory=list)
    branches: list["_Lineage"] = field(default_factory=list)


def splits_figure(splits: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """`splits` has a row for each type at each k, with its `parent` at the k before."""
    drawing, lineages = Drawing(splits.set_index("k")), _lineages(splits)
    first, last = splits["k"].min(), splits["k"].max()
    chosen = splits.loc[splits["chosen"], "k"].max()
    width = min(255, 50 * (last - first + 1))
    limits = (first - 0.6, last + 0.5), (len(lineages) - 0.5, -0.8)
    panel = drawing.panel(0, 0, width, _ROW * (len(lineages) + 0.3), *limits)
    panel.bars(chosen - 0.35, chosen + 0.35, *panel.ylim, FAINT)
    panel.text(chosen, panel.ylim[1], "chosen", dy=-5)

    shown = [next((r for r in one.levels if r.chosen), one.levels[0]) for one in lineages]
    colours = [types["colour"][level.cluster] if level.chosen else NOTE for level in shown]
    for row, (lineage, colour) in enumerate(zip(lineages, colours, strict=True)):
        start = lineage.levels[0].k
        if lineage.parent:
            above = lineages.index(lineage.parent)
            panel.line(start - np.array([1, 0.5, 0.5, 0]), [above, above, row, row], NOTE, 0.5)
        elif lineage.levels[0].parent == OTHER:
            panel.line([start - 0.6, start], row, OTHER_GREY, 3)
        panel.line([start, lineage.levels[-1].k], row, colour, 1.2)
    for row, (lineage, level, colour) in enumerate(zip(lineages, shown, colours, strict=True)):
        for own in lineage.levels:
            size = 2.5 + 6.5 * np.sqrt(own.samples / max(splits["samples"].max(), 1))
            panel.dots(own.k, row, colour, size)
        _other_names(panel, lineage, row, level.name)
        name = f"{level.cluster} {level.name}" if level.chosen else level.name
        panel.text(panel.xlim[1], row, taxon_label(name, 62), "left", dx=3)
    panel.x_axis("Number of types, k", round_ticks((first, last), 20, whole=True))
    if any(one.levels[0].parent == OTHER for one in lineages):
        drawing.legend({"Until then, its samples were mostly other": _stub})
    drawing.note(
        "Read down from any k for the types that it gives. A new type branches from the one that "
        "held most of its samples, and a larger dot leads more samples. Names at the right are "
        "those at the chosen k; types in dark grey are not among the chosen ones."
    )
    return drawing


def _stub(x: float, y: float) -> list[Shape]:
    return [Shape.segments([(x - 4, y), (x + 4, y)], OTHER_GREY, 3)]


def _lineages(splits: pd.DataFrame) -> list[_Lineage]:
    """In the order of drawing. A type goes on as its child of the same name, else its largest."""
    roots: list[_Lineage] = []
    before: dict[str, _Lineage] = {}
    for _, table in splits.groupby("k"):
        levels: list[Any] = list(table.sort_values("samples", ascending=False).itertuples())
        names = {cluster: lineage.levels[-1].name for cluster, lineage in before.items()}
        now: dict[str, _Lineage] = {}
        for level in sorted(levels, key=lambda level: names.get(level.parent) != level.name):
            lineage = parent = before.get(level.parent)
            if lineage is None or lineage in now.values():
                lineage = _Lineage(parent)
                (parent.branches if parent else roots).append(lineage)
            lineage.levels.append(level)
            now[level.cluster] = lineage
        before = now

    def in_order(lineage: _Lineage) -> list[_Lineage]:
        # The latest branch lies nearest, so that no lines cross.
        return [lineage, *(one for branch in lineage.branches[::-1] for one in in_order(branch))]

    return [lineage for root in roots for lineage in in_order(root)]


def _other_names(panel: Panel, lineage: _Lineage, row: int, usual: str) -> None:
    """Write the names that a type has at other values of k above its line, where they fit."""
    step = panel.width / (panel.xlim[1] - panel.xlim[0])
    for name, levels in itertools.groupby(lineage.levels, lambda level: level.name):
        ks, label = [level.k for level in levels], taxon_label(name, 62)
        if name != usual and text_width(label, 5.5) <= step * len(ks):
            panel.text(np.mean(ks).item(), row, label, dy=-7.5, size=5.5, colour=NOTE)
