"""The tables and figures that describe a run's types and pairs."""

from typing import TYPE_CHECKING, Any

from twoway.run.storage import (
    JSON,
    Folder,
    OptionalResult,
    Place,
    Result,
    table,
)

if TYPE_CHECKING:
    import pandas as pd


class Description(Folder):
    """The part of a model's folder that follows from its fit."""

    compositions: "OptionalResult[pd.DataFrame]" = OptionalResult("compositions.tsv", table())
    pairs: "Result[pd.DataFrame]" = Result("pairs.tsv", table())
    table1: "OptionalResult[pd.DataFrame]" = OptionalResult("tables/table1.tsv", table())
    table2: "OptionalResult[pd.DataFrame]" = OptionalResult("tables/table2.tsv", table())


class Figures(Folder):
    simulations = Place("simulations")


class Scorecard(Folder):
    claims: "OptionalResult[pd.DataFrame]" = OptionalResult("scorecard.tsv", table())
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)
