"""What the types are made of, what the samples are made of, and how one type turns into another."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from twoway.figures.drawing import Drawing
from twoway.figures.labels import plain, taxon_label
from twoway.figures.legends import type_labels, type_legend
from twoway.figures.palette import NOTE, ink_on, tint
from twoway.figures.strips import percent_axis, sample_axis, strip, width_for
from twoway.figures.taxa import largest_taxa, with_remainder
from twoway.figures.typeface import text_width
from twoway.models.result import OTHER, Fit
from twoway.percentages import percent
from twoway.wording import counted

_ROW = 25.0  # points for a type


def types_figure(
    types: pd.DataFrame,
    centres: pd.DataFrame,
    colours: pd.Series,
    in_other: pd.Series | None = None,
) -> Drawing:
    """A bar of taxa for each type, beside its samples and the evidence for it.

    `in_other` counts the samples that are mostly `other` by their most abundant taxon.
    """
    chosen = largest_taxa(centres.max().to_numpy(), max(24, len(centres) + 10))
    shares, legend = with_remainder(centres, colours, chosen)
    drawing = Drawing(types.drop(columns="colour").join(shares))
    types = types[(types.index != OTHER) | (types["samples"] > 0)]
    height, rows = _ROW * len(types), (len(types) - 0.5, -0.6)

    taxa = drawing.panel(10, 0, 325, height, (0, 100), rows)
    for row, (label, colour) in enumerate(zip(type_labels(types), types["colour"], strict=True)):
        taxa.dots(-1.8, row - 0.29, colour, 6)
        taxa.text(0, row - 0.29, label, "left")
    if in_other is not None and len(in_other):
        taxa.text(0, len(shares) + 0.12, _leaders(in_other, taxa.width), "left", size=6.5)
    # Each type's largest taxa come first; the remainder stays last.
    widths = 100 * shares.to_numpy()
    order = np.argsort(-np.column_stack([widths[:, :-1], 0 * widths[:, -1]]), kind="stable")
    ends = np.take_along_axis(np.take_along_axis(widths, order, 1).cumsum(1), order.argsort(), 1)
    places = np.arange(len(shares))
    for column, fill in enumerate(legend.values()):
        end, width = ends[:, column], widths[:, column]
        taxa.bars(end - width, end, places - 0.1, places + 0.34, fill)
        for row in np.flatnonzero(width >= 4.5).tolist():
            middle = end[row] - width[row] / 2, row + 0.12
            taxa.text(*middle, percent(width[row] / 100).rstrip("%"), size=6.5, colour=ink_on(fill))
    taxa.x_axis("Share of reads (%)", range(0, 101, 20))

    sizes = drawing.panel(350, 0, 62, height, (0, max(1, types["samples"].max())), rows)
    for row, (samples, pure, colour) in enumerate(types[["samples", "pure", "colour"]].to_numpy()):
        pure = samples if pd.isna(pure) else pure
        sizes.bars(0, pure, row - 0.1, row + 0.34, colour)
        sizes.bars(pure, samples, row - 0.1, row + 0.34, tint(colour, 0.4))
        sizes.text(samples, row + 0.12, f"{samples:,.0f}", "left", dx=2)
    sizes.text(0, -0.6, "Samples", "left", dy=-2)
    notes = ["Samples are those in which the type has the largest share; the pale part is mixed."]
    evidence: dict[str, tuple[Callable[[float], str], str]] = {
        "subjects": ("{:,.0f}".format, "Subjects are those with such a sample."),
        "support": (percent, "Support is how well refits to half of the study recover the type."),
    }
    present = types.reindex(columns=list(evidence)).dropna(axis=1, how="all")
    for place, name in enumerate(map(str, present)):
        right, (form, note) = 118 + 36 * place, evidence[name]
        sizes.text(0, -0.6, name.capitalize(), "right", dx=right, dy=-2)
        for row, value in enumerate(present[name]):
            if pd.notna(value):
                sizes.text(0, row + 0.12, form(value), "right", dx=right)
        notes.append(note)
    drawing.legend(legend)
    drawing.note(" ".join(notes))
    return drawing


def _leaders(counts: pd.Series, width: float) -> str:
    """As many of the taxa as fit in the width, each with its samples."""
    named = [f"{plain(str(taxon))} ({samples:,})" for taxon, samples in counts.head(6).items()]
    while True:
        rest = f" and {len(counts) - len(named):,} more" * (len(named) < len(counts))
        label = taxon_label(f"samples led by {', '.join(named)}{rest}", 300)
        if len(named) == 1 or text_width(label, 6.5) <= width:
            return label
        named.pop()


def shares_figure(fit: Fit, types: pd.DataFrame) -> Drawing:
    """All samples with a call as stacked shares, in order of their largest."""
    calls = fit.assignments[fit.called]
    leading = fit.shares.columns.get_indexer(pd.Index(calls["cluster"]))
    partner = fit.shares.columns.get_indexer(pd.Index(calls["partner"]))
    order = np.lexsort((-calls["u"].round(6), partner, leading))
    shares = fit.shares[fit.called].iloc[order]
    drawing = Drawing(shares.rename_axis("sample"))
    panel = strip(drawing, (0, 0, width_for(len(shares), 478), 120), shares, types["colour"])
    percent_axis(panel, "Share (%)")
    title = f"{counted(len(shares), 'sample')}, by largest share and partner"
    if uncalled := int((~fit.called).sum()):
        title += f"; {uncalled:,} with no call {'is' if uncalled == 1 else 'are'} left out"
    sample_axis(panel, shares.index.tolist(), title)
    ends = np.bincount(leading, minlength=len(types)).cumsum()
    for cluster, start, end in zip(types.index, [0, *ends[:-1]], ends, strict=True):
        width = panel.width * (end - start) / len(shares)
        if width > 2:
            inset = len(shares) / panel.width
            panel.line([start - 0.5 + inset, end - 0.5 - inset], 1.025, NOTE, 0.5)
        if width > text_width(cluster, 6):
            panel.text((start + end - 1) / 2, 1, cluster, dy=-8, size=6)
    type_legend(drawing, types)
    return drawing


def pair_figure(
    shares: pd.DataFrame,
    types: pd.DataFrame,
    centres: pd.DataFrame,
    samples: pd.DataFrame,
    colours: pd.Series,
) -> Drawing:
    """A pair's samples between its two centres. `shares` and `types` start with those two."""
    n, ends = len(samples), centres.to_numpy()
    # The centres weigh as much as the samples, so that the main taxa of both are always shown.
    chosen = largest_taxa(ends.mean(axis=0) + samples.to_numpy().mean(axis=0), 11)
    # The first type's taxa go at the bottom, as its share does in the strip above.
    chosen = chosen[np.argsort((ends[1] - ends[0])[chosen], kind="stable")]
    taxa, legend = with_remainder(samples, colours, chosen)
    drawing = Drawing(pd.concat([shares, taxa], axis=1).rename_axis("sample"))
    width = min(426.0, 14.0 * n + 10)

    percent_axis(strip(drawing, (24, 0, width, 30), shares, types["colour"]), "Types (%)")
    middle = strip(drawing, (24, 39, width, 95), taxa, legend.values())
    title = f"{counted(n, 'sample')}, from {centres.index[0]} to {centres.index[1]}"
    sample_axis(middle, samples.index.tolist(), title if n > 2 else "")
    sides = with_remainder(centres, colours, chosen)[0].to_numpy()
    for side, left in enumerate((0, width + 32)):
        panel = strip(drawing, (left, 39, 16, 95), sides[[side]], legend.values())
        panel.text(0, 0, centres.index[side], dy=6)
        panel.text(0, 0, "centre", dy=14, size=6)
        if side == 0:
            percent_axis(panel, "Reads (%)")
    type_legend(drawing, types)
    drawing.legend(legend)
    return drawing
