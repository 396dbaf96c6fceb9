"""Figures of the types' shares against the metadata, drawn from the statistics' tables."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from twoway.figures import forest
from twoway.figures.drawing import PAGE, Drawing
from twoway.figures.labels import plain
from twoway.figures.legends import coloured_types, type_labels, type_legend
from twoway.figures.palette import NOTE
from twoway.figures.panel import round_ticks
from twoway.metadata.variables import natural_order
from twoway.run import Run
from twoway.settings import Settings
from twoway.statistics.timecourse import visits
from twoway.wording import counted

MOST_BARS = 30
MOST_SERIES = 120
_FOLDER = "figures/metadata"
_PERCENT = ([0, 0.25, 0.5, 0.75, 1], ["0", "25%", "50%", "75%", "100%"])


def catalogue(run: Run, settings: Settings) -> dict[str, Callable[[], Drawing]]:
    """Each figure by its path, as a function that draws it."""
    found, model = run.statistics, run.model(settings.models[0])
    summary, effects = found.summary, found.effects
    types = coloured_types(model.types, model.fit)
    figures: dict[str, Callable[[], Drawing]] = {}
    outcome = effects[effects["variable"] == summary["outcome"]]
    if outcome["p"].notna().any():
        figures["forest"] = partial(forest.outcome_forest, outcome, types)
        clusters = summary["findings"][0]["clusters"]
        if clusters and found.strata is not None and found.strata["p"].notna().any():
            figures["strata"] = partial(forest.strata_forest, found.strata, types.loc[clusters])
    for name, stem in summary["drawn"].items():
        assert found.shares is not None
        means = found.shares[found.shares["variable"] == name].set_index("group")
        own = effects[(effects["variable"] == name) & (name != summary["outcome"])]
        figures[stem] = partial(shares_by_column, means, own, types)
    if found.paths is not None and found.time_in_type is not None:
        figures["paths"] = partial(paths_over_time, found.paths, summary["time_label"], types)
        if found.time_in_type["group"].nunique() > 1:
            figures["time_in_type"] = partial(
                time_in_type, found.time_in_type, summary["outcome"], types
            )
    return {f"{_FOLDER}/{name}": figure for name, figure in figures.items()}


def shares_by_column(means: pd.DataFrame, effects: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """A stacked bar for each group or range of a column, and below them its clearest effects."""
    drawing = Drawing(means)
    shown = means[means.index.isin(means["samples"].nlargest(MOST_BARS).index)]
    types = types[types.index.isin(means.columns)]
    rows, unit = np.arange(len(shown)), means["mean_of"].iloc[0]
    panel = drawing.panel(0, 0, 270, forest.ROW * len(shown), ylim=(len(shown) - 0.5, -0.5))
    ends = shown[types.index].cumsum(axis=1)
    for cluster, colour in types["colour"].items():
        panel.bars(ends[cluster] - shown[cluster], ends[cluster], rows - 0.4, rows + 0.4, colour)
    for at, count in enumerate(shown[unit]):
        panel.text(1, at, counted(count, unit[:-1]), "left", dx=5, colour=NOTE)
    panel.y_axis("", rows, [plain(str(group), 36) for group in shown.index], line=False)
    panel.x_axis(f"Mean share in the {unit}", *_PERCENT)
    largest = f" (largest {len(shown)} of {len(means)})" if len(shown) < len(means) else ""
    panel.title(plain(means["variable"].iloc[0]) + largest)
    note = f"Bars are means over {unit}."
    if effects["p"].notna().any():
        for own in forest.comparisons(effects)[:2]:
            panel = forest.type_panel(drawing, panel.bottom + 52, own, types)
        note += f" {forest.marks(effects)}"
    else:
        type_legend(drawing, types)
    drawing.note(note)
    return drawing


def paths_over_time(paths: pd.DataFrame, time_label: str, types: pd.DataFrame) -> Drawing:
    """A row for each series, with a stacked bar at each time. Like series stand together."""
    shares, drawing = visits(paths), Drawing(paths)
    by_series = shares.groupby("series")
    means = by_series.mean().loc[natural_order(by_series.size().nlargest(MOST_SERIES).index)]
    keys = pd.DataFrame({"type": means.to_numpy().argmax(axis=1), "share": -means.max(axis=1)})
    order = keys.sort_values(["type", "share"]).index
    times = shares.index.get_level_values("time").to_series(index=shares.index).astype(float)
    width = max(times.groupby("series").diff().median(), np.ptp(times) / 300)
    columns = math.ceil(len(order) / 40)
    rows, room = math.ceil(len(order) / columns), (PAGE - 10) / columns
    limits = times.min() - width, times.max() + width
    for column in range(columns):
        names = order[column * rows : (column + 1) * rows]
        part, height = shares.loc[names], rows * (10 if rows > 12 else 18)
        panel = drawing.panel(column * room, 0, room - 58, height, limits, (rows - 0.4, -0.6))
        row = names.get_indexer(part.index.get_level_values("series"))
        left = times[part.index].to_numpy() - width / 2
        following = times[part.index].groupby("series").shift(-1).to_numpy() - width / 2
        right = np.fmin(left + width, following)
        edges = row[:, None] + 0.42 - 0.84 * np.pad(part.cumsum(axis=1), [(0, 0), (1, 0)])
        for at, colour in enumerate(types.loc[shares.columns, "colour"]):
            panel.bars(left, right, edges[:, at], edges[:, at + 1], colour)
        labels = [plain(name, 14 if columns > 1 else 24) for name in names]
        panel.y_axis("", range(len(names)), labels, size=6, line=False)
        ticks = round_ticks(limits, 10 // columns + 1, whole=np.ptp(times) >= 1)
        panel.x_axis(plain(time_label, 60 // columns), ticks)
    type_legend(drawing, types.loc[shares.columns])
    longest = f" These are the {len(order)} longest of {by_series.ngroups:,}."
    drawing.note(
        "Each row is one subject's series, and each bar the shares of the types at one time."
        + longest * (by_series.ngroups > len(order))
    )
    return drawing


def time_in_type(table: pd.DataFrame, outcome: str, types: pd.DataFrame) -> Drawing:
    """A panel for each of the outcome's groups, with the time that each type leads."""
    drawing = Drawing(table.set_index("cluster"))
    types = types[types.index.isin(table["cluster"])]
    groups = table.groupby("group")["subjects"].max().nlargest(4)
    width, most = 340 / len(groups), max(table["high"].max(), table["time"].max())
    ticks = round_ticks((0, most), width / 30)
    for place, (group, subjects) in enumerate(groups.items()):
        own = table[table["group"] == group].set_index("cluster").reindex(types.index)
        limits = (0, most), (len(types) - 0.5, -0.5)
        panel = drawing.panel(place * width, 0, width - 16, forest.ROW * len(types), *limits)
        for at, (time, colour) in enumerate(zip(own["time"], types["colour"], strict=True)):
            panel.bars(0, time, at - 0.36, at + 0.36, colour)
        panel.line(own[["low", "high"]], np.arange(len(types))[:, None], width=0.7)
        panel.title(f"{plain(str(group), 60 // len(groups) - 6)} ({counted(subjects, 'subject')})")
        panel.x_axis("Share of follow-up", ticks, [f"{tick:.0%}" for tick in ticks])
        if not place:
            panel.y_axis("", range(len(types)), type_labels(types, 42), line=False)
    drawing.note(
        f"The time for which each type is the largest, by {plain(outcome)}: means over subjects, "
        "with 95% intervals."
    )
    return drawing
