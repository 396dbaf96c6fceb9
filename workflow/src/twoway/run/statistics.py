"""The types' shares set against the metadata."""

from typing import TYPE_CHECKING

from twoway.run.storage import Folder, OptionalResult, table

if TYPE_CHECKING:
    import pandas as pd


class Statistics(Folder):
    effects: "OptionalResult[pd.DataFrame]" = OptionalResult(
        "effects.tsv", table("variable", "adjusted_for", index=False)
    )
