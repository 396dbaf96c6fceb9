"""Calls against communities that are known beforehand. A run without centres has none of these."""

from typing import TYPE_CHECKING, Any

from twoway.run.models import FIT
from twoway.run.storage import JSON, Folder, OptionalResult, table

if TYPE_CHECKING:
    import pandas as pd

    from twoway.models.result import Fit

_NAMES = ("nearest", "cst", "reason", "cluster")


class Known(Folder):
    #: The samples as mixtures of the known centres, as `twoway assign` gives them.
    fit: "OptionalResult[Fit]" = OptionalResult("", FIT)
    #: By sample: `nearest`, `similarity`, for VALENCIA's centres `cst`, and `reason`.
    calls: "OptionalResult[pd.DataFrame]" = OptionalResult("calls.tsv", table(*_NAMES))
    #: The same for each fitted type, by model, with its `cluster`.
    types: "OptionalResult[pd.DataFrame]" = OptionalResult("fitted_types.tsv", table(*_NAMES))
    matches: "OptionalResult[pd.DataFrame]" = OptionalResult(
        "matches.tsv", table("taxon", "matched", "how")
    )
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)
