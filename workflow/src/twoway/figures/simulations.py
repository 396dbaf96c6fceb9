"""The paper's figures 1 to 6, from the numbers of its simulations."""

from functools import partial

import numpy as np
import pandas as pd

from twoway.figures.drawing import Catalogue, Drawing, Symbol
from twoway.figures.marks import Shape
from twoway.figures.palette import INK, MUTED, PALETTE, rgb, type_colours
from twoway.figures.panel import padded
from twoway.figures.quality import log_ticks
from twoway.run import Run

_MEASURES = {
    "pair_error": "Pair error",
    "centre_error": "Centre error",
    "weight_error": "Weight error",
    "objective": "Objective per point",
}
_BLENDS = 12  # steps from one centre's colour to another's
_VARIED = {"n": "Points", "separation": "Scale of the centres", "variance": "Variance"}


def simulation_figures(run: Run) -> Catalogue:
    tables = run.figures.simulations
    if tables.errors is None:
        return {}
    truth = tables.figure1
    figures = [partial(_example, truth, truth, "Simulated points and their true mixtures")]
    fits = zip((tables.figure2, tables.figure3), tables.errors.iterrows(), strict=True)
    for table, (method, errors) in fits:
        found = (f"{kind} {errors[f'{kind}_error']:.3f}" for kind in ("pair", "centre", "weight"))
        figures.append(partial(_example, table, truth, f"{method}; errors: {', '.join(found)}"))
    figures += [partial(_sweep, t) for t in (tables.figure4, tables.figure5, tables.figure6)]
    return {tables.relative(f"figure{n}"): figure for n, figure in enumerate(figures, 1)}


def _example(shown: pd.DataFrame, truth: pd.DataFrame, title: str) -> Drawing:
    """Each table holds the centres and then the points, with their places and weights."""
    drawing, k = Drawing(shown), shown.shape[1] - 2
    panel = drawing.panel(0, 0, 230, 130, (-0.15, 2.15), (-0.15, 1.15))
    places, weights = np.hsplit(shown.to_numpy(), [2])
    mixtures, kinds = np.unique(np.rint(weights[k:] * _BLENDS), axis=0, return_inverse=True)
    blends = 255 * mixtures @ [rgb(colour) for colour in type_colours(k)] / _BLENDS
    for kind, blend in enumerate(blends.round().clip(0, 255).astype(np.uint8)):
        x, y = places[k:][kinds == kind].T
        panel.dots(x, y, "#" + blend.tobytes().hex(), 2.7)
    symbols: dict[str, Symbol] = {"True centre": _star}
    for x, y in panel.place(truth["x"][:k], truth["y"][:k]):
        panel.marks += _star(x, y)
    if shown is not truth:
        x, y = places[[*range(k), 0]].T
        panel.line(x, y, INK, 0.5)
        panel.dots(x, y, INK, 3.5)
        symbols["Fitted centre"] = lambda x, y: [
            Shape("dots", np.array([(x, y)]), np.ones(1, bool), INK, 3.5)
        ]
    panel.x_axis("x")
    panel.y_axis("y", [0, 0.5, 1])
    panel.title(title)
    drawing.legend(symbols)
    drawing.note("A point's colour is the mixture of its two centres' colours.")
    return drawing


def _star(x: float, y: float) -> list[Shape]:
    turns, reach = np.arange(11) * np.pi / 5, np.resize([5, 2], 11)
    points = np.column_stack([x + reach * np.sin(turns), y - reach * np.cos(turns)])
    starts = np.arange(11) == 0
    return [Shape("fill", points, starts, "#FFFFFF"), Shape("line", points, starts, INK, 0.7)]


def _sweep(table: pd.DataFrame) -> Drawing:
    """The table's first column is what varies."""
    varied = table.columns[0]
    drawing = Drawing(table.set_index(varied))
    colours = dict(zip(table["method"].unique(), (MUTED, PALETTE[0]), strict=True))
    for place, (measure, title) in enumerate(_MEASURES.items()):
        summary = table.groupby(["method", varied])[measure].agg(["min", "mean", "max"])
        is_length = measure in ("centre_error", "objective") and varied != "n"  # lengths scale
        values = summary.map(np.log10) if is_length else summary
        limits = padded(values) if is_length else (0, 1.05 * values["max"].max())
        panel = drawing.panel(128 * place, 0, 96, 105, padded(np.log10(table[varied])), limits)
        for method, colour in colours.items():
            own = values.xs(method)
            x = np.log10(own.index.to_numpy(float))
            panel.polygon([*x, *x[::-1]], [*own["min"], *own["max"][::-1]], colour, alpha=0.2)
            panel.line(x, own["mean"], colour)
            panel.dots(x, own["mean"], colour)
        panel.x_axis(_VARIED[varied], *log_ticks(panel.xlim), size=6)
        panel.y_axis("", *(log_ticks(limits) if is_length else ()), size=6)
        panel.title(title)
    drawing.legend(colours)
    drawing.note(f"Means of {table['trial'].max()} trials, shaded from the lowest to the highest.")
    return drawing
