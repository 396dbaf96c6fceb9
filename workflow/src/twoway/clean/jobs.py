"""What the cleaning rules need to know of their files and resources, from the output folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from twoway.files import read_json


def batch_need(wildcards: Any, need: str) -> Any:
    """One of the things that the plan says a batch needs."""
    return read_json(Path("clean", "jobs", f"{wildcards.batch}.json"))[need]


def planned(base: int, need: str) -> Callable[..., int]:
    """A resource that the plan estimated from a batch's reads, and that doubles on retry."""
    return lambda wildcards, attempt: (base + batch_need(wildcards, need)) * 2 ** (attempt - 1)


def aligned_batches(plan: str | Path) -> dict[str, list[str]]:
    """The file of each cleaned batch, with the keys of its samples."""
    facts, folder = read_json(Path(plan)), Path(plan).parent / "aligned"
    return {
        str(folder / f"{batch}.{facts['recipe']}.json.gz"): keys
        for batch, keys in facts["batches"].items()
    }


def clustering_mb(wildcards: Any, input: Any, attempt: int) -> int:
    """Memory that follows the size of the batches, up to the bound that clustering keeps to."""
    return round((2000 + min(500 * input.size_mb, 12000) + 2 * input.size_mb) * 2 ** (attempt - 1))
