"""Samples on the principal coordinates: the paper's figures 7 and 8, and the types' paths."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing, Symbol
from twoway.figures.legends import line_width, type_legend, width_legend
from twoway.figures.marks import Label, Shape
from twoway.figures.oblique import oblique_panel
from twoway.figures.palette import FAINT, INK, MUTED, ink_on
from twoway.figures.panel import Panel, padded, round_ticks
from twoway.figures.typeface import text_width
from twoway.pairs.members import WELL_MIXED

#: Takes points by axes, and gives their x and y in a panel.
View = Callable[[pd.DataFrame], np.ndarray]
_WIDEST = 2.4  # points, of a pair's line
_LAYERS = 4
MOST_LINES = 15  # more would hide the samples


@dataclass(frozen=True)
class Overlay:
    """A fit, as it is drawn on the axes."""

    types: pd.DataFrame
    leading: pd.Series  # by sample, the type with the largest share; missing without a call
    centres: pd.DataFrame  # clusters by axes
    paths: Sequence[tuple[pd.DataFrame, int]]  # points by axes, and the pair's well-mixed samples


def ordination_figure(
    coordinates: pd.DataFrame,
    eigenvalues: pd.DataFrame,
    overlay: Overlay | None,
    azimuth: int | None = None,
    centres: pd.DataFrame | None = None,
) -> Drawing:
    """The first axis against the second and the third or, given an azimuth, all three at once.

    The limits make room for `centres`, so that a figure without the fit matches one with it.
    """
    points = coordinates.iloc[:, :3]
    drawing, colours = Drawing(points), np.full(len(points), MUTED)
    if overlay:
        leading = overlay.leading.reindex(points.index)
        drawing.numbers = points.assign(cluster=leading)
        colours = leading.map(overlay.types["colour"]).fillna(FAINT).to_numpy()
    others = [overlay.centres, *(path for path, _ in overlay.paths)] if overlay else []
    extent = pd.concat([points, *others, centres])[points.columns]
    titles = [f"{name} ({eigenvalues['share_uncorrected'][name]:.1%})" for name in points.columns]
    if azimuth is None:
        views = _flat_panels(drawing, extent, titles, len(points))
    else:
        views = [oblique_panel(drawing, extent, titles, azimuth)]
    for panel, view in views:
        _samples(panel, view(points), colours)
        if overlay:
            _fit(panel, view, overlay)
    if overlay:
        _explain(drawing, overlay, has_uncalled=bool(leading.isna().any()))
    note = "Each dot is a sample. Percentages are shares of the variance in the distances"
    corrected = eigenvalues["share"][points.columns]
    if not np.allclose(corrected, eigenvalues["share_uncorrected"][points.columns], atol=5e-4):
        note += f"; after the Lingoes correction, {', '.join(f'{s:.1%}' for s in corrected)}"
    drawing.note(f"{note}.{_describe(overlay) if overlay else ''}")
    return drawing


def _describe(overlay: Overlay) -> str:
    well_mixed = f"well mixed, with at least {WELL_MIXED:.0%} of each"
    text = " A sample has the colour of its largest share."
    if not overlay.paths:
        return text + f" No sample of two types is {well_mixed}." * (len(overlay.centres) > 1)
    shown = (
        f"the {MOST_LINES} pairs with most"
        if len(overlay.paths) == MOST_LINES
        else "pairs with any"
    )
    return (
        f"{text} A line follows the mixtures of two types, and is wider the more samples are "
        f"{well_mixed}. Only {shown} have a line."
    )


def _flat_panels(
    drawing: Drawing, extent: pd.DataFrame, titles: list[str], samples: int
) -> list[tuple[Panel, View]]:
    first, *others = extent.columns
    if not others:
        panel = drawing.panel(0, 0, 360, 90, padded(extent[first], 0.08), (-1.2, 1.2))
        panel.x_axis(titles[0])
        panel.y_axis("Spread at random", [], line=False)
        spread = np.random.default_rng(0).uniform(-1, 1, samples)
        heights = pd.Series(spread, extent.index[:samples])

        def view(table: pd.DataFrame) -> np.ndarray:
            is_samples = table.index.equals(heights.index)
            return np.array([table[first], heights if is_samples else np.zeros(len(table))])

        return [(panel, view)]
    # One scale for all axes, so that distances on the page are true.
    side, views = 212.0 if len(others) > 1 else 290.0, []
    middle, half = (extent.max() + extent.min()) / 2, 0.58 * (np.ptp(extent, axis=0).max() or 1)
    limits = {name: (middle[name] - half, middle[name] + half) for name in extent.columns}
    for place, other in enumerate(others):
        panel = drawing.panel((side + 45) * place, 0, side, side, limits[first], limits[other])
        panel.x_axis(titles[0], round_ticks(panel.xlim, 8))
        panel.y_axis(titles[place + 1], round_ticks(panel.ylim, 8))
        views.append((panel, _columns([first, other])))
    return views


def _columns(names: list[str]) -> View:
    return lambda table: table[names].to_numpy().T


def _samples(panel: Panel, points: np.ndarray, colours: np.ndarray) -> None:
    """In a few layers, so that crowds look darker and no colour lies wholly on top."""
    n = len(colours)
    size, alpha = (
        np.interp(np.log10(n), [1, 3, 4.3], y) for y in ([5.5, 2.8, 1.5], [0.9, 0.65, 0.5])
    )
    places = np.rint(panel.place(*points) / (size / 4)) @ [1, 1e5]
    codes, palette = pd.factorize(colours)
    for layer in range(_LAYERS if n > 50 else 1):
        rows = np.arange(layer, n, _LAYERS if n > 50 else 1)
        for code, colour in enumerate(palette):
            own = rows[codes[rows] == code]
            own = own[np.unique(places[own], return_index=True)[1]]  # one dot for each spot
            panel.dots(points[0, own], points[1, own], colour, size, alpha=alpha)


def _fit(panel: Panel, view: View, overlay: Overlay) -> None:
    most = max((samples for _, samples in overlay.paths), default=0)
    for path, samples in overlay.paths:
        x, y = view(path)
        panel.line(x, y, INK, line_width(samples, most, _WIDEST), alpha=0.55)
    anchors = panel.place(*view(overlay.centres))
    colours = overlay.types["colour"][overlay.centres.index]
    spots = _label_spots(panel, anchors)
    panel.marks.append(Shape.segments(np.stack([anchors, spots], axis=1), INK, 0.4))
    for (x, y), colour in zip(anchors, colours, strict=True):
        panel.marks += _diamond(x, y, colour)
    for (x, y), (cluster, colour) in zip(spots.tolist(), colours.items(), strict=True):
        half = text_width(str(cluster)) / 2 + 1.5
        panel.marks.append(Shape.rectangle((x - half, y - 4.5, x + half, y + 4.5), colour))
        panel.marks.append(Label(x, y, str(cluster), "center", colour=ink_on(colour)))


def _explain(drawing: Drawing, overlay: Overlay, *, has_uncalled: bool) -> None:
    type_legend(
        drawing,
        overlay.types[
            overlay.types["samples"].gt(0) | overlay.types.index.isin(overlay.centres.index)
        ],
    )
    symbols: dict[str, str | Symbol] = {"A type's centre": lambda x, y: _diamond(x, y, "#FFFFFF")}
    most = max((samples for _, samples in overlay.paths), default=0)
    symbols |= width_legend(most, _WIDEST, INK)
    drawing.legend(symbols | ({"No call": FAINT} if has_uncalled else {}))


def _diamond(x: float, y: float, colour: str) -> list[Shape]:
    corners = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
    layers = ((5.0, "#FFFFFF"), (4.0, INK), (3.1, colour))
    return [Shape("fill", size * corners + (x, y), np.arange(4) == 0, ink) for size, ink in layers]


def _label_spots(panel: Panel, anchors: np.ndarray) -> np.ndarray:
    """For each centre, the nearest spot inside the panel that is clear of centres and labels."""
    low, high = np.array([(panel.left, panel.top), (panel.right, panel.bottom)])
    turns = np.exp(1j * np.pi * (np.arange(16) / 8 + 0.25))
    spots = np.outer([15, 24, 34, 46, 60, 76, 94], turns).ravel()
    offsets = np.column_stack([spots.real, spots.imag])
    taken = list(anchors)
    for anchor in anchors:
        places = anchor + offsets
        room = np.abs((places[:, None] - taken) / (18, 11)).max(axis=2).min(axis=1)
        inside = ((places > low + 9) & (places < high - 9)).all(axis=1)
        # Of equally near spots, take the one that lies farthest out, away from the samples.
        outward = np.linalg.norm(places - anchors.mean(axis=0), axis=1)
        best = np.lexsort((-outward, np.abs(spots).round(), -np.minimum(room, 1) * inside))[0]
        taken.append(places[best])
    return np.array(taken[len(anchors) :])
