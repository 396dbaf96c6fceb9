"""Forest plots: effects with their intervals, crude and adjusted side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.labels import plain
from twoway.figures.legends import type_labels
from twoway.figures.palette import INK, NOTE
from twoway.figures.panel import Panel, padded
from twoway.statistics.cohort import SAMPLES
from twoway.statistics.effects import POINTS, TENTH
from twoway.statistics.outcomes import ODDS_RATIO
from twoway.statistics.sentences import estimate
from twoway.wording import counted

ROW = 12.0  # points
MOST_PANELS = 4
_CRUDE = "#A6A6A6"
#: Ticks for odds ratios, from those of a wide axis to those of a narrow one.
_RATIOS = ([0.1, 0.2, 0.5, 1, 2, 5, 10], [0.5, 0.7, 1, 1.4, 2], [0.8, 0.9, 1, 1.1, 1.25])


def outcome_forest(effects: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """A panel for each group and level of the outcome, and in it a row for each type."""
    drawing, top = Drawing(effects.drop(columns="sentence").set_index("variable")), 0.0
    for rows in comparisons(effects):
        top = type_panel(drawing, top, rows, types).bottom + 52
    drawing.note(marks(effects))
    return drawing


def strata_forest(strata: pd.DataFrame, types: pd.DataFrame) -> Drawing:
    """A panel for each of these types, with a row for each stratum."""
    drawing, top = Drawing(strata.set_index("stratified_by")), 0.0
    for (cluster, row), label in zip(types.iterrows(), type_labels(types), strict=True):
        rows = comparisons(strata[strata["cluster"] == cluster])[0]
        names = [
            f"{plain(own['stratified_by'], 16)}: {plain(own['stratum'], 26)} "
            f"({counted(own['subjects'], 'sample' if own['level'] == SAMPLES else 'subject')})"
            for own in rows.to_dict("records")
        ]
        panel = _panel(drawing, top, {"": rows}, names, [row["colour"]] * len(rows))
        panel.text(panel.xlim[0], panel.ylim[1], label, "left", dy=-18)
        top = panel.bottom + 62
    drawing.note(
        "Dots are effects in each stratum, given any other covariates; lines are 95% intervals."
    )
    return drawing


def comparisons(effects: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of each group and level, those with the smallest p first."""
    parts = [rows for _, rows in effects.groupby(["level", "group"], dropna=False, sort=False)]
    estimated = [rows for rows in parts if rows["p"].notna().any()] or parts[:1]
    return sorted(estimated, key=lambda rows: rows["p"].min())[:MOST_PANELS]


def type_panel(drawing: Drawing, top: float, rows: pd.DataFrame, types: pd.DataFrame) -> Panel:
    types = types[types.index.isin(rows["cluster"])]
    models = {
        "adjusted" if adjusted else "crude": own.set_index("cluster").reindex(types.index)
        for adjusted, own in rows.groupby(rows["adjusted_for"].notna())
    }
    return _panel(drawing, top, models, type_labels(types, 42), list(types["colour"]))


def marks(effects: pd.DataFrame) -> str:
    adjusted = effects["adjusted_for"].dropna()
    text = "Dots are effects, and lines their 95% intervals"
    if len(adjusted):
        names = plain(adjusted.iloc[0].replace(",", ", "), 80)
        text += f": grey crude, and coloured adjusted for {names}"
    return f"{text}. A star marks q ≤ 0.05."


def _panel(
    drawing: Drawing,
    top: float,
    models: Mapping[str, pd.DataFrame],
    names: Sequence[str],
    colours: Sequence[str],
) -> Panel:
    every = pd.concat(models.values())
    first = every.dropna(subset="scale").iloc[0]
    is_ratio = first["scale"] == ODDS_RATIO

    def scaled(values: pd.DataFrame) -> np.ndarray:
        numbers = values[["effect", "low", "high"]].to_numpy(float)
        return np.log(np.clip(numbers, 0.1, 10)) if is_ratio else numbers

    ends = scaled(every)
    # One very wide interval must not squeeze the others.
    reach = 3 * max(np.nanmax(np.abs(ends[:, 0]), initial=0), _middle(np.abs(ends[:, 1:]))) or 1
    least = [-0.11, 0.11] if is_ratio else [0]
    limits = padded([*least, *np.clip(ends.ravel(), -reach, reach)])
    panel = drawing.panel(0, top, 170, ROW * len(names), limits, (len(names) - 0.5, -0.5))
    panel.line([0, 0], panel.ylim, NOTE, 0.5, dashed=True)
    for place, (model, rows) in enumerate(models.items()):
        shift, column = 0.36 * (place - (len(models) - 1) / 2), 8 + 98 * place
        if len(models) > 1:
            panel.text(limits[1], -1, model, "left", dx=column, colour=NOTE)
        for at, (row, values) in enumerate(zip(rows.to_dict("records"), scaled(rows), strict=True)):
            if np.isnan(values[0]):
                note = _short(row["note"]) if isinstance(row["note"], str) else ""
                panel.text(limits[1], at, note, "left", dx=column, colour=NOTE)
                continue
            colour = colours[at] if place == len(models) - 1 else _CRUDE
            effect, low, high = np.clip(values, *limits)
            panel.line([low, high], [at + shift] * 2, colour, 1.1)
            for end, arrow in ((values[1], "<"), (values[2], ">")):
                if not limits[0] <= end <= limits[1] or (is_ratio and abs(end) > 2.3):
                    panel.text(np.clip(end, *limits), at + shift, arrow, colour=colour)
            panel.dots(effect, at + shift, colour, 4)
            text = "{} ({} to {})".format(*estimate(row)) + " *" * (row.get("q", 1) <= 0.05)
            panel.text(limits[1], at, text, "left", dx=column, colour=INK)
    panel.y_axis("", range(len(names)), names, line=False)
    if is_ratio:
        inside = [[t for t in row if limits[0] <= np.log(t) <= limits[1]] for row in _RATIOS]
        ticks = next((row for row in inside if len(row) >= 3), inside[-1])
        panel.x_axis("Odds ratio for 10 points of share", np.log(ticks), map("{:g}".format, ticks))
    elif first["scale"] == POINTS:
        panel.x_axis("Difference in share, percentage points")
    else:
        panel.x_axis(f"Difference in {plain(first['variable'], 24)} for 10 points of share")
    level = "" if first["level"] == SAMPLES else f", {first['level']}"
    panel.text(limits[0], -0.5, _title(first) + level, "left", dy=-8 - 8 * (len(models) > 1))
    return panel


def _middle(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if known.size else 0.0


def _title(row: pd.Series) -> str:
    name = plain(row["variable"], 28)
    if pd.notna(row["reference"]):
        group, reference = (plain(row[part], 24) for part in ("group", "reference"))
        return f"{name}: {group} against {reference}" + f" in {TENTH}" * (row["per"] == TENTH)
    if pd.isna(row["per"]):
        return name
    return f"{name}: each {'doubling' if row['per'] == 'doubling' else 'rise of ' + row['per']}"


def _short(note: str) -> str:
    return (
        "separated"
        if "separates" in note
        else note.replace("too few subjects have the type", "type too rare")
    )
