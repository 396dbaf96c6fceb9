"""UPGMA trees: of samples, with strips for their types and taxa, and of the centres."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.legends import type_labels, type_legend
from twoway.figures.palette import NOTE
from twoway.figures.strips import MOST_NAMES, percent_axis, sample_axis, strip, width_for
from twoway.figures.taxa import largest_taxa, with_remainder
from twoway.trees.upgma import Tree
from twoway.wording import counted

_HEIGHT = 105.0  # points
_GRAIN = 0.4  # points; branches that lie closer are drawn as one


def samples_tree_figure(
    tree: Tree,
    shares: pd.DataFrame,
    types: pd.DataFrame,
    measure: str,
    taxa: tuple[pd.DataFrame, pd.Series] | None = None,
) -> Drawing:
    """The tree above its samples' shares of types and, given their shares and colours, of taxa.

    A sample that `shares` lacks has no call, and is left blank.
    """
    shares = shares.reindex(tree.names)
    values = np.nan_to_num(shares.to_numpy())
    order = _leaf_order(tree, values @ np.arange(values.shape[1]))
    leaves = np.where(values.any(axis=1), types["colour"].to_numpy()[values.argmax(axis=1)], NOTE)
    n, width = len(order), width_for(len(order), 478)
    drawing = Drawing(shares.iloc[order].rename_axis("sample"))

    depth = _depth(tree)
    panel = drawing.panel(0, 0, width, _HEIGHT, (-0.5, n - 0.5), (0, depth))
    grain = _GRAIN * np.array([n / width, depth / _HEIGHT]) if n > width / 2 else None
    pen = float(np.interp(n, [50, 500, 2000], [0.9, 0.5, 0.35]))
    for colour, places, ages in _branches(tree, order, leaves, grain):
        panel.line(places, ages, colour, pen)
    for colour in dict.fromkeys(leaves) if n <= MOST_NAMES else ():
        panel.dots(np.flatnonzero(leaves[order] == colour), 0, colour, 2.6)
    title = f"{measure} / 2"
    panel.y_axis(title)
    panel = strip(drawing, (0, _HEIGHT + 9, width, 34), values[order], types["colour"])
    percent_axis(panel, "Types (%)")

    legend: dict[str, str] = {}
    if taxa:
        reads = taxa[0].loc[drawing.numbers.index]
        chosen = largest_taxa(reads.mean().to_numpy(), max(20, len(types) + 4))
        reads, legend = with_remainder(reads, taxa[1], chosen)
        drawing.numbers = pd.concat([drawing.numbers, reads], axis=1).rename_axis("sample")
        panel = strip(drawing, (0, panel.bottom + 9, width, 100), reads, legend.values())
        percent_axis(panel, "Reads (%)")
    sample_axis(panel, drawing.numbers.index.tolist(), _caption(tree, "sample"))
    type_legend(drawing, types)
    drawing.legend(legend)
    note = "A branch has the colour of its samples' largest share, or dark grey if they differ."
    if blank := int((~values.any(axis=1)).sum()):
        note += f" Blank in the strip of types: {counted(blank, 'sample')} with no call."
    drawing.note(note)
    return drawing


def centres_tree_figure(tree: Tree, types: pd.DataFrame, measure: str) -> Drawing:
    k = len(tree.names)
    order = _leaf_order(tree, np.arange(k))
    members = list(tree.names)
    for left, right in tree.linkage[:, :2].astype(int):
        members.append(f"{members[left]} {members[right]}")
    joins = pd.Index(members[k:], name="types joined")
    drawing = Drawing(pd.DataFrame({"distance": tree.linkage[:, 2]}, joins))
    panel = drawing.panel(0, 0, 190, 13 * k, (_depth(tree), 0), (k - 0.5, -0.5))
    for colour, places, ages in _branches(tree, order, [NOTE] * k):
        panel.line(ages, places, colour, 0.8)
    types = types.iloc[order]
    for row, (label, colour) in enumerate(zip(type_labels(types), types["colour"], strict=True)):
        panel.dots(0, row, colour, 6)
        panel.text(0, row, label, "left", dx=7)
    panel.x_axis(f"{measure} / 2")
    panel.title(_caption(tree, "centre"))
    return drawing


def _caption(tree: Tree, noun: str) -> str:
    fit = "" if tree.cophenetic is None else f"; cophenetic correlation {tree.cophenetic:.2f}"
    return f"UPGMA of {counted(len(tree.names), noun)}{fit}"


def _depth(tree: Tree) -> float:
    """A little more than the age of the root."""
    return 1.03 * tree.linkage[:, 2].max(initial=0) / 2 or 0.5


def _leaf_order(tree: Tree, scores: Iterable[float]) -> list[int]:
    """The leaves, with each join turned so that its side of lower mean score comes first."""
    n = len(tree.names)
    sums, sizes, children = list(scores), [1] * n + list(tree.linkage[:, 3]), []
    for join in tree.linkage[:, :2].astype(int).tolist():
        children.append(sorted(join, key=lambda node: sums[node] / sizes[node]))
        sums.append(sums[join[0]] + sums[join[1]])
    order, pending = [], [2 * n - 2]
    while pending:
        node = pending.pop()
        if node < n:
            order.append(node)
        else:
            pending += reversed(children[node - n])
    return order


def _branches(
    tree: Tree, order: list[int], leaf_colours: Iterable[str], grain: np.ndarray | None = None
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """For each colour, the places and ages at its segments' ends, optionally rounded to a grid.

    A branch whose leaves differ is dark grey. SciPy's dendrogram recurses, and draws each join
    apart: both fail on thousands of samples.
    """
    places, ages, colours = np.argsort(order).tolist(), [0.0] * len(order), list(leaf_colours)
    segments: dict[str, list[tuple[float, ...]]] = {}
    for left, right, distance, _ in tree.linkage.tolist():
        left, right, age = int(left), int(right), distance / 2
        places.append((places[left] + places[right]) / 2)
        ages.append(age)
        colours.append(colours[left] if colours[left] == colours[right] else NOTE)
        segments.setdefault(colours[-1], []).append((places[left], age, places[right], age))
        for child in (left, right):
            stem = (places[child], ages[child], places[child], age)
            segments.setdefault(colours[child], []).append(stem)
    for colour, rows in segments.items():
        ends = np.reshape(rows, (-1, 2, 2))
        if grain is not None:
            ends = np.unique(np.rint(ends / grain), axis=0) * grain
        ends = ends[(ends[:, 0] != ends[:, 1]).any(axis=1)]
        yield colour, ends[..., 0], ends[..., 1]
