"""What is fetched from the archives, and the references."""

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


class Fetch(Folder):
    runs: "OptionalResult[pd.DataFrame]" = OptionalResult("runs.tsv", table())
    #: What the archive says of its samples.
    metadata: "Result[pd.DataFrame]" = Result("metadata.tsv", table(all_text=True))
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)


class Reference(Folder):
    alignment = Place("alignment.fasta.gz")
