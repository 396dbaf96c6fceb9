"""A fitted model. The tables that describe its types and pairs are in `descriptions`."""

from typing import TYPE_CHECKING

from twoway.run.descriptions import Description
from twoway.run.storage import OptionalResult, Place, Result, lazy_format, table

if TYPE_CHECKING:
    import pandas as pd

    from twoway.models.result import Fit
    from twoway.ordination.space import Space

FIT = lazy_format("twoway.models.result:Fit.read", "twoway.models.result:Fit.write")
SPACE = lazy_format("twoway.ordination.space:Space.read", "twoway.ordination.space:Space.write")


class Model(Description):
    fit: "Result[Fit]" = Result("", FIT)
    types: "Result[pd.DataFrame]" = Result("types.tsv", table("name"))
    #: A row for each k that auto tried.
    choice: "OptionalResult[pd.DataFrame]" = OptionalResult("k.tsv", table(index=False))
    #: The composition model's types at each k, and the samples that pass from one k to the next.
    splits: "OptionalResult[pd.DataFrame]" = OptionalResult(
        "splits.tsv", table("name", "parent", index=False)
    )
    flows: "OptionalResult[pd.DataFrame]" = OptionalResult("flows.tsv", table(index=False))
    #: Files of `fit`, for rules that need only these.
    centres_file, weights_file = Place("centres.tsv"), Place("weights.tsv")
    space: "OptionalResult[Space]" = OptionalResult("space", SPACE)

    @property
    def fit_files(self) -> list[str]:
        """The files that every fit writes, for rules."""
        names = ("centres.tsv", "weights.tsv", "assignments.tsv", "rounds.tsv", "model.json")
        return [self.relative(name) for name in (*names, Model.types.name)]

    @property
    def name(self) -> str:
        return self.prefix.rpartition("/")[2]
