"""How far to trust a fit: its convergence and the choice of k."""

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.palette import FAINT, INK, OTHER_GREY
from twoway.figures.panel import Panel, padded, round_ticks
from twoway.figures.quality import log_ticks

_OBJECTIVES = {
    "distance_sum": "Sum of distances",
    "squared_sum": "Sum of squared distances",
    "divergence": "Mean divergence from the fit (nats)",
}


def convergence_figure(rounds: pd.DataFrame) -> Drawing:
    drawing, steps = Drawing(rounds.rename_axis("round")), rounds.index.to_numpy()
    for place, (name, values) in enumerate(rounds.items()):
        panel = drawing.panel(255 * place, 0, 200, 125, padded(steps), padded(values))
        panel.line(steps, values)
        if len(rounds) < 40:
            panel.dots(steps, values, INK)
        panel.x_axis("Round (0 is the start)", round_ticks(panel.xlim, 6, whole=True))
        panel.y_axis(_OBJECTIVES.get(str(name), str(name).replace("_", " ").capitalize()))
    return drawing


def choice_figure(choice: pd.DataFrame) -> Drawing:
    """The evidence at each k that was tried, by either model's measure."""
    drawing, ks = Drawing(choice.set_index("k")), choice["k"].to_numpy()
    if "score" in choice:
        panel = _by_k(drawing, 0, choice, padded(choice["score"].fillna(0), 0.1))
        _curve(panel, ks, choice["score"].to_numpy(), INK)
        panel.y_axis("Mean silhouette of k-means")
        drawing.note("The higher the silhouette, the more clearly the clusters stand apart.")
        return drawing

    subjects, needed = (
        np.log10(choice[n].clip(lower=0.7).to_numpy()) for n in ("subjects", "needed")
    )
    panel = _by_k(drawing, 0, choice, (-0.25, max(*subjects, *needed, 1) + 0.15))
    panel.line(np.add.outer(ks, [-0.5, 0.5]), needed[:, None], INK, 0.6, dashed=True)
    _curve(panel, ks, subjects, INK)
    ticks, labels = log_ticks(panel.ylim)
    panel.y_axis("Subjects who need the newest type", [np.log10(0.7), *ticks], ["0", *labels])
    panel = _by_k(drawing, 255, choice, (0, 110))
    _curve(panel, ks, 100 * choice["accounted"].to_numpy(), INK)
    _curve(panel, ks, 100 * choice["other"].to_numpy(), OTHER_GREY)
    panel.y_axis("Reads of the average sample (%)")
    panel.text(ks[-1], 100 * choice["accounted"].iloc[-1], "matched by the fit", "right", dy=-7)
    panel.text(ks[-1], 100 * choice["other"].iloc[-1], "other", "right", dy=-7)
    drawing.note(
        "Types are added one at a time, while the newest is needed by enough subjects (dashed) "
        "and model.max_k allows. Where subjects are not known, each sample counts as one."
    )
    return drawing


def _by_k(drawing: Drawing, left: float, choice: pd.DataFrame, ylim: tuple[float, float]) -> Panel:
    first, last = choice["k"].min(), choice["k"].max()
    panel = drawing.panel(left, 0, 210, 135, (first - 0.6, last + 0.6), ylim)
    for chosen in choice.loc[choice["chosen"], "k"]:
        panel.bars(chosen - 0.35, chosen + 0.35, *ylim, FAINT)
        panel.text(chosen, ylim[1], "chosen", dy=-5)
    panel.x_axis("Number of types, k", round_ticks((first, last + 0.5), 16, whole=True))
    return panel


def _curve(panel: Panel, ks: np.ndarray, values: np.ndarray, colour: str) -> None:
    panel.line(ks, values, colour)
    panel.dots(ks, values, colour, 3.5)
