"""Figures of type shares against the metadata. `types` is a model's types.tsv."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from twoway.figures.key import type_legend
from twoway.figures.style import INK, PAGE, new_figure, plain
from twoway.metadata.variables import natural_order
from twoway.statistics.timecourse import MOST_SERIES

MOST_BARS = 40


def shares_by_group(name: str, means: pd.DataFrame, types: pd.DataFrame) -> Figure:
    """A stacked bar for each row of `means`: a group's `samples` and its mean shares."""
    shown = means[means.index.isin(means["samples"].nlargest(MOST_BARS).index)]
    figure = _with_legend(types, height=0.55 + 0.19 * len(shown))
    axes = figure.subplots()
    _stack(axes, shown, types)
    largest = f" (largest {len(shown)} of {len(means)})" if len(shown) < len(means) else ""
    axes.set_title(plain(name) + largest)
    return figure


def shares_by_number(
    name: str, values: pd.Series, means: pd.DataFrame, shares: pd.DataFrame, types: pd.DataFrame
) -> Figure:
    """The bars for ranges of the values, and the values against each column of `shares`."""
    figure = _with_legend(types, height=max(2.1, 0.55 + 0.15 * len(means)))
    bars, *panels = figure.subplots(
        1, 1 + shares.shape[1], squeeze=False, gridspec_kw={"wspace": 0.08}
    )[0]
    _stack(bars, means, types)
    bars.set_title(plain(name))
    # Pure samples, and scores, would hide one another.
    step = np.diff(np.unique(values)).min()
    across, up = np.random.default_rng(0).uniform(-1, 1, (2, len(values))) * [[0.025], [step / 3]]
    dots = {"s": np.clip(3000 / len(values), 1.5, 14), "rasterized": len(values) > 3000}
    for axes, (cluster, share) in zip(panels, shares.loc[values.index].items(), strict=True):
        x = share + across * share.isin([0, 1])
        axes.scatter(x, values + up, c=types["colour"][str(cluster)], alpha=0.5, lw=0, **dots)
        bands = pd.DataFrame({"share": share, "value": values}).groupby(np.ceil(2.999 * share))
        axes.plot("share", "value", "o-", color=INK, data=bands.mean())
        axes.set(xlabel=f"Share of {cluster}", ylabel=plain(name, 30), xticks=[0, 0.5, 1])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def paths_over_time(visits: pd.DataFrame, time_name: str, types: pd.DataFrame) -> Figure:
    """A row for each series, with a stacked bar at each time. Like series stand together."""
    by_series = visits.groupby("series")
    means = by_series.mean().loc[natural_order(by_series.size().nlargest(MOST_SERIES).index)]
    keys = pd.DataFrame({"type": means.to_numpy().argmax(axis=1), "share": -means.max(axis=1)})
    order = keys.sort_values(["type", "share"]).index
    times = visits.index.get_level_values("time").to_series(index=visits.index).astype(float)
    width = max(times.groupby("series").diff().median(), np.ptp(times) / 300)
    columns = math.ceil(len(order) / 40)
    rows = math.ceil(len(order) / columns)
    figure = _with_legend(types, height=0.6 + rows * (0.15 if rows > 12 else 0.3))
    for column, axes in enumerate(figure.subplots(1, columns, squeeze=False)[0]):
        names = order[column * rows : (column + 1) * rows]
        part = visits.loc[names]
        row = names.get_indexer(part.index.get_level_values("series"))
        left = times[part.index].to_numpy() - width / 2
        following = times[part.index].groupby("series").shift(-1).to_numpy() - width / 2
        right = np.fmin(left + width, following)
        edges = row[:, None] + 0.42 - 0.84 * np.pad(part.cumsum(axis=1), [(0, 0), (1, 0)])
        for at, colour in enumerate(types["colour"]):
            _boxes(axes, left, right, edges[:, at], edges[:, at + 1], colour)
        axes.set_yticks(range(len(names)), [plain(name, 24) for name in names], size=6)
        axes.set(xlim=(times.min() - width, times.max() + width), ylim=(rows - 0.4, -0.6))
        axes.set_xlabel(plain(time_name, 60 // columns))
        axes.xaxis.set_major_locator(MaxNLocator(10 // columns + 1, steps=[1, 2, 5], integer=True))
        axes.tick_params(left=False)
        axes.spines["left"].set_visible(False)
    return figure


def _with_legend(types: pd.DataFrame, height: float) -> Figure:
    figure = new_figure(PAGE, height)
    type_legend(figure, types)
    return figure


def _stack(axes: Axes, means: pd.DataFrame, types: pd.DataFrame) -> None:
    rows = np.arange(len(means))
    ends = means[types.index].cumsum(axis=1)
    for cluster, colour in types["colour"].items():
        _boxes(axes, ends[cluster] - means[cluster], ends[cluster], rows - 0.4, rows + 0.4, colour)
    axes.set_yticks(
        rows, [f"{plain(str(group), 30)} (n = {n:,})" for group, n in means["samples"].items()]
    )
    axes.set(xlabel="Mean share", xlim=(0, 1), ylim=(len(means) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)


def _boxes(axes: Axes, left: Any, right: Any, low: Any, high: Any, colour: str) -> None:
    """One artist for all the bars of a type, as one for each bar is slow."""
    corners = np.array([[left, low], [left, high], [right, high], [right, low]]).transpose(2, 0, 1)
    filled = corners[(corners[:, 0] != corners[:, 2]).all(axis=1)]
    axes.add_collection(PolyCollection(list(filled), color=colour, lw=0, antialiased=False))
