"""How far to trust a fit: its convergence, the choice of k, and how the types split as k grows."""

import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.palette import INK
from twoway.figures.panel import padded, round_ticks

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
