"""The prepared files that naming needs, in the user's cache or as a run's own copy."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from twoway.files import atomic, read_json, write_json

#: Folders with a NumPy file for each array, which naming maps into memory.
LINEAGES, SPECIES = "lineages", "species"


@dataclass
class NamingFiles:
    lineages: Path | None = None
    species: Path | None = None
    habitat: str = "auto"
    #: The checksum of what each URL gave, since NCBI's set changes under one address.
    downloads: dict[str, str] = field(default_factory=dict)
    #: Why a default reference could not be downloaded, by setting.
    unreachable: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Self:
        files = (folder / name for name in (LINEAGES, SPECIES))
        lineages, species = (file if file.exists() else None for file in files)
        return cls(lineages, species, **read_json(folder / "summary.json"))

    def write(self, folder: Path) -> None:
        summary = {name: getattr(self, name) for name in ("habitat", "downloads", "unreachable")}
        with atomic(folder) as draft:
            write_json(summary, draft / "summary.json")
            for file in filter(None, (self.lineages, self.species)):
                shutil.copytree(file, draft / file.name, copy_function=_link_or_copy)


def _link_or_copy(source: str, target: str) -> None:
    """Prepared files never change, so on one disk a run can share the cache's."""
    try:
        Path(target).hardlink_to(source)
    except OSError:
        shutil.copy2(source, target)
