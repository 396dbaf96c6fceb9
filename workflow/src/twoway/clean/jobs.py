"""What the cleaning rules need to know of their files and resources, from the output folder."""

import csv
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


def chosen_method(sheet: str | Path, method: str) -> str:
    """What otus.method means for the reads of this sheet."""
    with Path(sheet).open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        platforms = {row["platform"] for row in rows if not row["reason"]}
    if method == "auto":
        # Denoising takes errors to be substitutions, and those of the other platforms are gaps.
        return "opti" if platforms == {"454"} or "iontorrent" in platforms else "asv"
    return method


def clustering_mb(wildcards: Any, input: Any, attempt: int) -> int:
    """Memory that follows the size of the batches, up to the bound that clustering keeps to."""
    return round((2000 + min(500 * input.size_mb, 12000) + 2 * input.size_mb) * 2 ** (attempt - 1))
