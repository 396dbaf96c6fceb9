"""Calls against communities that are known beforehand."""

from typing import TYPE_CHECKING, Any

from twoway.run.storage import (
    JSON,
    Folder,
    OptionalResult,
)

if TYPE_CHECKING:
    pass


class Known(Folder):
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)
