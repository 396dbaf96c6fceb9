"""Each sink's shares of its sources, as stacked bars."""

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.labels import plain
from twoway.figures.palette import MUTED, OTHER_GREY, type_colours
from twoway.figures.panel import Panel
from twoway.figures.typeface import text_width
from twoway.metadata.variables import as_days, as_numbers, natural_order, stated_values
from twoway.models.result import OTHER

WIDTH, HEIGHT, GAP = 470.0, 90.0, 14.0
MOST_COLOURS = 12
MOST_LABELS = 48  # bars in a row that can each have a label
MOST_PANELS = 40
_REMAINING = "remaining sources"


def source_shares(
    shares: pd.DataFrame, time: pd.Series | None = None, subject: pd.Series | None = None
) -> Drawing:
    """With a `time`, the bars are in its order, and each subject has a panel."""
    shown, colours = _largest(shares)
    drawing = Drawing(shares)
    if time is None:
        order = shown.index if len(shown) <= MOST_LABELS else _by_largest(shown)
        labels, panels = shown.index.to_series(), {"": order}
    else:
        labels = time.reindex(shown.index).fillna("")
        order = _by_time(labels)
        subjects = pd.Series("", order) if subject is None else subject.reindex(order).fillna("")
        if not 1 < subjects.nunique() <= min(MOST_PANELS, len(order) - 1):
            subjects[:] = ""
        panels = {name: order[subjects == name] for name in natural_order(subjects)}
    labels = labels.map(lambda text: plain(text, 24))
    longest = max(map(text_width, labels))
    step = min(max(WIDTH / len(shown), 16.0), 24.0)
    upright = longest > step - 2
    left = top = 0.0
    for name, samples in panels.items():
        width = min(step * len(samples), WIDTH)
        if left + width > WIDTH:
            left, top = 0.0, top + HEIGHT + 46 + longest * upright
        panel = drawing.panel(left, top, width, HEIGHT, xlim=(0, len(samples)), ylim=(0, 100))
        _stack(panel, 100 * shown.loc[samples], colours)
        # Of many sinks, some times still tell where one is, but some names would not.
        ticks = np.arange(len(samples))[:: -(-len(samples) // MOST_LABELS)]
        ticks = ticks if time is not None or len(samples) <= MOST_LABELS else ticks[:0]
        crowded = upright or width < step * len(samples)
        panel.x_axis("", ticks + 0.5, labels[samples[ticks]], line=False, upright=crowded)
        if not left:
            panel.y_axis("Share (%)", [0, 50, 100])
        if name:
            panel.title(plain(name, max(int(width / 4.5), 5)))
        left += width + GAP
    drawing.legend({plain(name): colour for name, colour in colours.items()})
    placing = "" if time is None else f", labelled and ordered by {plain(str(time.name))}"
    drawing.note(f"A bar is a sink{placing}. Other is the share that no source accounts for.")
    return drawing


def _largest(shares: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    sources = shares.drop(columns=OTHER)
    kept = sources.columns[sources.columns.isin(sources.sum().nlargest(MOST_COLOURS).index)]
    colours = dict(zip(kept, type_colours(len(kept)), strict=True))
    shown = sources[kept].copy()
    if len(kept) < sources.shape[1]:
        shown[_REMAINING], colours[_REMAINING] = sources.drop(columns=kept).sum(axis=1), MUTED
    return shown.assign(**{OTHER: shares[OTHER]}), colours | {OTHER: OTHER_GREY}


def _by_largest(shares: pd.DataFrame) -> pd.Index:
    values = shares.drop(columns=OTHER).to_numpy()
    return shares.index[np.lexsort((-values.max(axis=1), values.argmax(axis=1)))]


def _by_time(labels: pd.Series) -> pd.Index:
    stated = stated_values(labels)
    if stated.str.match(r"\d{4}-\d\d-\d\d").all():
        values = as_days(stated)
    elif (values := as_numbers(stated)).isna().any():
        values = stated.map({label: place for place, label in enumerate(natural_order(stated))})
    return values.reindex(labels.index).sort_values(kind="stable").index


def _stack(panel: Panel, shares: pd.DataFrame, colours: dict[str, str]) -> None:
    margin = 0.08 if len(shares) <= MOST_LABELS else 0.0
    places, tops = np.arange(len(shares)), shares.cumsum(axis=1)
    for name, colour in colours.items():
        top = tops[name].to_numpy()
        panel.bars(places + margin, places + 1 - margin, top - shares[name].to_numpy(), top, colour)
