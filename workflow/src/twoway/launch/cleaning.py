"""The resources of the cleaning rules, from the plan in the output folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from twoway.files import read_json
from twoway.run import OUT


def batch_need(wildcards: Any, need: str) -> Any:
    """One of the things that the plan says a batch needs."""
    return read_json(Path(OUT.clean.job(wildcards.batch)))[need]


def planned(base: int, need: str) -> Callable[..., int]:
    """A resource that the plan estimated from a batch's reads, and that doubles on retry."""
    return lambda wildcards, attempt: (base + batch_need(wildcards, need)) * 2 ** (attempt - 1)


def clustering_mb(wildcards: Any, input: Any, attempt: int) -> int:
    """Memory that follows the size of the batches, up to the bound that clustering keeps to."""
    return round((2000 + min(500 * input.size_mb, 12000) + 2 * input.size_mb) * 2 ** (attempt - 1))
