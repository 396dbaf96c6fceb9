"""Stacked bars with a column for each sample, from one sample to tens of thousands."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from twoway.figures.drawing import Drawing
from twoway.figures.labels import plain
from twoway.figures.panel import Panel

MOST_NAMES = 60  # that fit side by side
TITLE_AT = 27  # points from a strip to its title
_COLUMN = 1.0  # points; the narrowest


def strip(
    drawing: Drawing, box: Sequence[float], shares: ArrayLike, colours: Iterable[str]
) -> Panel:
    """A panel at left, top, width and height that stacks each row's shares at x = 0, 1 and so on.

    Where samples are more than print can resolve, neighbours are averaged.
    """
    values = np.asarray(shares, float)
    n, (left, top, width, height) = len(values), box
    panel = drawing.panel(left, top, width, height, (-0.5, n - 0.5), (0, 1))
    columns = min(n, max(1, int(width / _COLUMN)))
    edges = np.arange(columns + 1) * n // columns
    means = np.add.reduceat(values, edges[:-1]) / np.diff(edges)[:, None]
    steps = round(4 * height)
    levels = np.zeros((columns, values.shape[1] + 1))
    levels[:, 1:] = np.rint(means.cumsum(axis=1) * steps).clip(0, steps) / steps
    gap = 0.25 * n / width if 1 < n <= MOST_NAMES else 0
    for layer, colour in enumerate(colours):
        low, high = levels[:, layer], levels[:, layer + 1]
        # Equal neighbours make one rectangle, unless each sample is shown apart.
        differs = (low[1:] != low[:-1]) | (high[1:] != high[:-1]) | (gap > 0)
        cuts = np.flatnonzero(np.concatenate([[True], differs, [True]]))
        sides = edges[cuts] - 0.5
        panel.bars(sides[:-1] + gap, sides[1:] - gap, low[cuts[:-1]], high[cuts[:-1]], colour)
    return panel


def width_for(samples: int, most: float) -> float:
    """Of a strip, in points: a few samples do not need the whole page."""
    return min(most, 14.0 * samples + 100)


def sample_axis(panel: Panel, names: Sequence[str], title: str) -> None:
    """The names go under their columns if they fit."""
    labels = [plain(name, 30) for name in names] if len(names) <= MOST_NAMES else []
    panel.x_axis(title, range(len(labels)), labels, size=6, line=False, upright=True)


def percent_axis(panel: Panel, title: str) -> None:
    panel.y_axis(title, [0, 0.5, 1], ["0", "50", "100"], title_at=TITLE_AT)
