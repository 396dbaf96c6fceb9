"""What the cleaning rules need to know of their files and resources, from the output folder."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from twoway.clean.packaged import packaged_file
from twoway.clean.recipe import fingerprint
from twoway.files import read_json
from twoway.settings.fields import is_url


def reference_file(references: Mapping[str, Any], name: str) -> str | list[str]:
    """The local file of a reference, if it is set. An archive used for two is fetched once."""
    location = references[name]
    if location and is_url(location):
        return f"reference/downloads/{fingerprint(location)}"
    return packaged_file(name, location) or location or []


def download_options(references: Mapping[str, Any], address: str) -> tuple[str, str | None]:
    """The URL behind a downloaded file's name, and its checksum if one is given."""
    names = [name for name, location in references.items() if fingerprint(location) == address]
    checksums = filter(None, map(references["checksums"].get, names))
    return references[names[0]], next(checksums, None)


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
