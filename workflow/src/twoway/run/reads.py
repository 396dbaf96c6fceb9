"""The work of cleaning reads."""

from typing import TYPE_CHECKING, Any

from twoway.run.storage import (
    JSON,
    Folder,
    OptionalResult,
    Place,
)

if TYPE_CHECKING:
    pass


class Reads(Folder):
    sheet = Place("sheet.tsv")


class Clean(Folder):
    plan: OptionalResult[dict[str, Any]] = OptionalResult("plan.json", JSON)
