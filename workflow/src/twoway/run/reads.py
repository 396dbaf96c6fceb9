"""The work of cleaning reads."""

from pathlib import Path
from typing import Any

from twoway.run.storage import JSON, Folder, OptionalResult, Place


class Reads(Folder):
    sheet = Place("sheet.tsv")


class Clean(Folder):
    #: The `route`, the `method`, every setting as it was settled, `notes` and `batches`.
    plan: OptionalResult[dict[str, Any]] = OptionalResult("plan.json", JSON)

    def job(self, name: str) -> Path:
        """What a batch's first job is told, or the recipe of all second ones."""
        return self.place(f"jobs/{name}.json")

    def denoised(self, batch: str) -> Path:
        return self.place(f"denoised/{batch}.json.gz")

    def trimmed(self, batch: str) -> Path:
        return self.place(f"trimmed/{batch}.json.gz")

    def aligned(self, batch: str, recipe: str) -> Path:
        return self.place(f"aligned/{batch}.{recipe}.json.gz")

    def cleaned(self, plan: dict[str, Any]) -> dict[Path, list[str]]:
        """The last file of each batch of a plan, with the keys of its samples."""
        return {
            self.aligned(batch, plan["recipe"]) if "recipe" in plan else self.denoised(batch): keys
            for batch, keys in plan["batches"].items()
        }
