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
    stability: "OptionalResult[pd.DataFrame]" = OptionalResult("stability.tsv", table(index=False))
    space: "OptionalResult[Space]" = OptionalResult("space", SPACE)

    @property
    def name(self) -> str:
        return self.prefix.rpartition("/")[2]
