"""Three axes at once, in parallel projection, as in the paper's figures 7 and 8."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.palette import INK
from twoway.figures.panel import Panel, padded, round_ticks, tick_labels

_TILT = np.radians(22)
_EDGE = 235.0  # points


def clearest_azimuth(coordinates: pd.DataFrame, centres: pd.DataFrame) -> int | None:
    """The view that keeps the centres farthest apart; None without three axes."""
    if coordinates.shape[1] < 3:
        return None
    spans = (coordinates.max() - coordinates.min()).replace(0, 1)
    scaled = (centres / spans).to_numpy()[:, :3]

    def least_gap(azimuth: int) -> float:
        seen = scaled @ _projection(azimuth) @ [1, 1j]
        return np.abs(seen[:, None] - seen)[np.triu_indices(len(seen), 1)].min(initial=np.inf)

    return max((side + turn for side in (-90, 0, 90, 180) for turn in (30, 60)), key=least_gap)


def oblique_panel(
    drawing: Drawing, extent: pd.DataFrame, titles: list[str], azimuth: int
) -> tuple[Panel, Callable[[pd.DataFrame], np.ndarray]]:
    """The far walls of a box around these points, and the function that projects into it."""
    low, high = np.transpose([padded(extent[name]) for name in extent.columns])
    projection = _projection(azimuth) * _EDGE
    width, height = np.abs(projection).sum(axis=0)
    panel = drawing.panel(0, 0, width, height, (-width / 2, width / 2), (-height / 2, height / 2))
    # The box runs from -0.5 to 0.5 on each axis.
    turn = np.radians(azimuth)
    far = -0.5 * np.sign([np.cos(turn), np.sin(turn), 1])
    unit = np.eye(3)
    ticks = [round_ticks(limits, 7) for limits in zip(low, high, strict=True)]
    places = [(values - low[a]) / (high[a] - low[a]) - 0.5 for a, values in enumerate(ticks)]
    for wall, shade in enumerate(("#F4F4F4", "#EFEFEF", "#E9E9E9")):
        a, b = (axis for axis in range(3) if axis != wall)
        centre = far[wall] * unit[wall]
        corners = centre + 0.5 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ unit[[a, b]]
        x, y = (corners @ projection).T
        panel.polygon(x, y, shade)
        for along, across in ((a, b), (b, a)):
            middles = centre + np.outer(places[along], unit[along])
            lines = (middles[:, None] + np.outer([-0.5, 0.5], unit[across])) @ projection
            panel.line(lines[..., 0], lines[..., 1], "#FFFFFF", 0.6)

    # The level axes run along the floor's near edges, and the third up the box's left edge.
    leftmost = -0.5 * np.sign(projection[:, 0]) * (1, 1, 0)
    edges = [far * (0, -1, 1), far * (-1, 0, 1), leftmost]
    outwards = [-far[1] * projection[1], -far[0] * projection[0], np.array([-1.0, 0.0])]
    for axis, (edge, outward) in enumerate(zip(edges, outwards, strict=True)):
        outward = outward / np.linalg.norm(outward)
        x, y = ((edge + np.outer([-0.5, 0.5], unit[axis])) @ projection).T
        panel.line(x, y, INK, 0.5)
        marks = (edge + np.outer(places[axis], unit[axis])) @ projection
        for mark, label in zip(marks, tick_labels(ticks[axis]), strict=True):
            x, y = np.transpose([mark, mark + 3 * outward])
            panel.line(x, y, INK, 0.5)
            x, y = mark + outward * (14, 14 if abs(outward[1]) < 0.4 else 16)
            panel.text(x, y, label)
        x, y = edge @ projection + ((-33, 0) if axis == 2 else (38 * np.sign(outward[0]), -26))
        panel.text(x, y, titles[axis], upright=axis == 2)

    def view(table: pd.DataFrame) -> np.ndarray:
        return (((table[extent.columns].to_numpy() - low) / (high - low) - 0.5) @ projection).T

    return panel, view


def _projection(azimuth: int) -> np.ndarray:
    """For a step along each axis, the step to the right and up the page."""
    cos, sin = np.cos(np.radians(azimuth)), np.sin(np.radians(azimuth))
    return np.array(
        [(-sin, -cos * np.sin(_TILT)), (cos, -sin * np.sin(_TILT)), (0, 0.8 * np.cos(_TILT))]
    )
