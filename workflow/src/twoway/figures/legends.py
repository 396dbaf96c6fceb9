"""The names and colours of a model's types, as its figures show them."""

import pandas as pd

from twoway.figures.drawing import Drawing, Symbol
from twoway.figures.labels import taxon_label
from twoway.figures.marks import Shape
from twoway.figures.palette import share_colours
from twoway.models.result import OTHER, Fit
from twoway.wording import counted

LONGEST_TYPE = 70  # characters


def coloured_types(types: pd.DataFrame, fit: Fit, lead: Fit | None = None) -> pd.DataFrame:
    """A model's types.tsv with `colour`, and a row for each column of its shares."""
    table = types.reindex(fit.shares.columns).assign(colour=share_colours(fit, lead))
    if OTHER in table.index:
        table.loc[OTHER, "name"] = "(reads that no type accounts for)"
        table.loc[OTHER, "samples"] = (fit.assignments["cluster"] == OTHER).sum()
    return table.rename_axis("cluster")


def type_labels(types: pd.DataFrame, limit: int = LONGEST_TYPE) -> list[str]:
    return [taxon_label(f"{cluster} {name}", limit) for cluster, name in types["name"].items()]


def type_legend(drawing: Drawing, types: pd.DataFrame) -> None:
    """Name the types above all that is drawn so far."""
    drawing.legend(dict(zip(type_labels(types), types["colour"], strict=True)), above=True)


def line_width(samples: int, most: int, widest: float) -> float:
    """In points, for a pair with this many well-mixed samples."""
    return 0.25 + (widest - 0.25) * samples / most


def width_legend(most: int, widest: float, colour: str) -> dict[str, Symbol]:
    """What the width of a pair's line means, by up to three examples."""

    def example(samples: int) -> Symbol:
        width = line_width(samples, most, widest)
        return lambda x, y: [Shape.segments([(x - 4, y), (x + 4, y)], colour, width)]

    sizes = sorted({1, most // 3, most} - {0}) if most else []
    return {counted(samples, "well-mixed sample"): example(samples) for samples in sizes}
