"""A fitted model. The tables that describe its types and pairs are in `descriptions`."""

from typing import TYPE_CHECKING

from twoway.run.storage import OptionalResult, Result, lazy_format, table

if TYPE_CHECKING:
    import pandas as pd

    from twoway.models.result import Fit
    from twoway.ordination.space import Space

from twoway.run.descriptions import Description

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
    space: "OptionalResult[Space]" = OptionalResult("space", SPACE)

    @property
    def name(self) -> str:
        return self.prefix.rpartition("/")[2]
