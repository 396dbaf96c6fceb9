"""ASVs or OTUs, by the reads' platforms. Planning the workflow asks this, so it is light."""

import csv
from pathlib import Path


def chosen_method(sheet: str | Path, method: str) -> str:
    """What otus.method means for the reads of this sheet."""
    with Path(sheet).open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        platforms = {row["platform"] for row in rows if not row["reason"]}
    if method == "auto":
        # Denoising takes errors to be substitutions, and those of the other platforms are gaps.
        return "opti" if platforms == {"454"} or "iontorrent" in platforms else "asv"
    return method
