"""The types' shares set against the metadata."""

from typing import TYPE_CHECKING, Any

from twoway.run.storage import JSON, Folder, OptionalResult, Result, table

if TYPE_CHECKING:
    import pandas as pd

# Users' names and groups are text, even where they look like numbers.
_TEXT = ("variable", "adjusted_for", "group", "reference", "stratified_by", "stratum", "per")
_ROWS = table(*_TEXT, "note", "sentence", index=False)


class Statistics(Folder):
    effects: "Result[pd.DataFrame]" = Result("effects.tsv", _ROWS)
    #: The overall test of each column.
    permanova: "Result[pd.DataFrame]" = Result("permanova.tsv", _ROWS)
    #: The effects on the outcome in each group of each covariate.
    strata: "OptionalResult[pd.DataFrame]" = OptionalResult("strata.tsv", _ROWS)
    shares: "OptionalResult[pd.DataFrame]" = OptionalResult("shares.tsv", _ROWS)
    paths: "OptionalResult[pd.DataFrame]" = OptionalResult("paths.tsv", table("series", "cluster"))
    #: Counts of steps, and their probabilities.
    transitions: "OptionalResult[pd.DataFrame]" = OptionalResult("transitions.tsv", table())
    moves: "OptionalResult[pd.DataFrame]" = OptionalResult("moves.tsv", _ROWS)
    time_in_type: "OptionalResult[pd.DataFrame]" = OptionalResult("time_in_type.tsv", _ROWS)
    #: The design, the findings and the methods, in sentences.
    summary: Result[dict[str, Any]] = Result("summary.json", JSON)
    #: The figures that were drawn, by their paths, with their captions.
    figures: Result[dict[str, str]] = Result("figures.json", JSON)
