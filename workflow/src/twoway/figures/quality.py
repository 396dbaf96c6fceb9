"""What happened to the data: reads lost in cleaning, depths, and the variance on each axis."""

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.palette import INK, NOTE
from twoway.figures.panel import round_ticks
from twoway.wording import counted

# Greys, because every colour stands for a type or a taxon.
_DARK, _PALE = NOTE, "#CCCCCC"


def cleaning_figure(reads: pd.DataFrame) -> Drawing:
    """Reads left after each step, given a named column for each: in all, and sample by sample."""
    reads = reads[reads.iloc[:, 0] > 0].fillna(0)
    totals, rows = reads.sum(), np.arange(reads.shape[1])
    left = 100 * reads.div(reads.iloc[:, 0], axis=0)
    least, low, median, high, most = np.quantile(left, [0, 0.25, 0.5, 0.75, 1], axis=0)
    numbers = {"reads": totals, "lowest_percent": least, "median_percent": median}
    drawing = Drawing(pd.DataFrame(numbers).rename_axis("step"))
    height, limits = 15 * len(rows), (len(rows) - 0.5, -0.5)

    overall = drawing.panel(0, 0, 120, height, (0, totals.max()), limits)
    overall.bars(0, totals, rows - 0.35, rows + 0.35, _DARK)
    for row, total in enumerate(totals):
        overall.text(total, row, f"{total:,.0f} ({total / totals.iloc[0]:.0%})", "left", dx=2)
    overall.x_axis("Reads left in all samples", [], line=False)
    overall.y_axis("", rows, reads.columns, line=False)
    each = drawing.panel(215, 0, 165, height, (0, 100), limits)
    each.line(np.column_stack([least, most]), rows[:, None], INK, 0.5)
    each.bars(low, high, rows - 0.3, rows + 0.3, _PALE)
    each.line(median[:, None], np.add.outer(rows, [-0.3, 0.3]), INK, 1.2)
    each.x_axis("Reads left in each sample (%)", range(0, 101, 20))
    drawing.note("Right: the samples' range (line), middle half (box) and median (stroke).")
    return drawing


def depths_figure(samples: pd.DataFrame, depth: int | None, *, proportions: bool) -> Drawing:
    """The reads of kept and dropped samples, with the subsampling depth."""
    drawing = Drawing(samples[["reads", "kept"]])
    if proportions:
        note = "The table holds proportions, so the samples' depths are unknown."
        drawing.panel(0, 0, 250, 14).text(0.5, 0.5, note)
        return drawing
    read = samples[samples["reads"] > 0]
    # A bin ends exactly at the depth, so that none straddles it.
    origin = np.log10(depth - 0.5) if depth else 0
    decades = np.log10(read["reads"].to_numpy(float)) - origin
    step = max(np.ptp(decades), 1) / np.clip(2 * np.sqrt(len(read)), 20, 60)
    edges = step * np.arange(decades.min() // step, decades.max() // step + 2)
    every, kept = (np.histogram(part, edges)[0] for part in (decades, decades[read["kept"]]))
    edges += origin
    ends = min(edges[0], origin if depth else np.inf), max(edges[-1], origin)
    limits = (
        np.mean(ends) - max(np.ptp(ends), 1) * 0.53,
        np.mean(ends) + max(np.ptp(ends), 1) * 0.53,
    )
    panel = drawing.panel(0, 0, 300, 115, limits, (0, 1.05 * every.max()))
    panel.bars(edges[:-1], edges[1:], 0, kept, _DARK)
    panel.bars(edges[:-1], edges[1:], kept, every, _PALE)
    if depth:
        panel.line(origin, panel.ylim, INK, 0.7, dashed=True)
    panel.title(f"Dashed: subsampling depth, {depth:,}" if depth else "No subsampling")
    panel.x_axis("Reads", *log_ticks(limits))
    panel.y_axis("Samples", round_ticks(panel.ylim, 5, whole=True))
    key = {f"{counted(kept.sum(), 'sample')} kept": _DARK}
    if dropped := len(samples) - kept.sum():
        empty = len(samples) - len(read)
        key[f"{dropped:,} dropped" + (f" ({empty:,} with no reads)" if empty else "")] = _PALE
    drawing.legend(key)
    return drawing


def eigenvalues_figure(eigenvalues: pd.DataFrame, used: int, *, corrected: bool) -> Drawing:
    """Each axis's share of the variance; both ways if the Lingoes correction changed the total."""
    titles = {"share_uncorrected": "Of the distances as they are"}
    if corrected:
        titles["share"] = "After the Lingoes correction"
    drawing = Drawing(eigenvalues.head(10))
    axes = np.arange(1, len(drawing.numbers) + 1)
    for place, (column, title) in enumerate(titles.items()):
        shares = 100 * drawing.numbers[column].to_numpy()
        limits = min(0, shares.min()), 1.1 * shares.max() or 1
        panel = drawing.panel(255 * place, 0, 210, 115, (0.4, len(axes) + 0.6), limits)
        for part, colour in ((axes <= used, _DARK), (axes > used, _PALE)):
            panel.bars(axes[part] - 0.4, axes[part] + 0.4, 0, shares[part], colour)
        for axis, share in enumerate(shares, 1):
            panel.text(
                axis, max(share, 0), f"{share:z.{1 if shares.max() > 2 else 2}f}", dy=-4, size=6
            )
        panel.x_axis("Axis (dark: used)", axes)
        panel.y_axis("Share of variance (%)")
        panel.title(title)
    return drawing


def log_ticks(limits: tuple[float, float]) -> tuple[list[float], list[str]]:
    """Round values within limits that are powers of ten: their logarithms, and their labels."""
    steps = (1, 2, 5) if limits[1] - limits[0] < 2.2 else (1,)
    powers = range(int(np.floor(limits[0])), int(limits[1]) + 1)
    values = [step * 10.0**power for power in powers for step in steps]
    values = [value for value in values if limits[0] <= np.log10(value) <= limits[1]]
    return list(np.log10(values)), [_short(value) for value in values]


def _short(value: float) -> str:
    for size, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{prefix}"
    return f"{value:g}"
