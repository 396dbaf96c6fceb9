"""Telling a run's files apart by name, at ENA and in the user's own folder."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from twoway.checksums import short_digest
from twoway.errors import TwowayError

File = TypeVar("File", str, Path)

_RUN_FILE = re.compile(
    r"(?P<run>[SED]RR\d+)((?P<sra>(\D.*)?\.(sra|sralite|lite))?(\.\d)?"
    r"|(\D.*)?\.((?P<sff>sff)|(?P<fastq>fastq|fq))(\.gz)?)",
    re.IGNORECASE,
)
_MATE = re.compile(r"[._]R?(\d)(_001)?\.f(ast)?q(\.gz)?$", re.IGNORECASE)


class Unusable(TwowayError):
    """Files that are of no use for cleaning."""


def pick_fastq(files: Sequence[File]) -> list[File]:
    """A run's pair, or its single file. A third file beside a pair holds reads without mates."""
    if len(files) == 1:
        return list(files)
    mates = sorted((found[1], file) for file in files if (found := _MATE.search(str(file))))
    if [mate for mate, _ in mates] != ["1", "2"]:
        names = ", ".join(Path(file).name for file in files)
        raise Unusable(f"{names}: expected one FASTQ file, or a pair ending in _1 and _2")
    return [file for _, file in mates]


def local_files(folder: Path) -> dict[str, list[Path]]:
    """The files named after each run, in `folder` or below: SFF, else .sra, else FASTQ."""
    found: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for file in sorted(folder.rglob("*")):
        if (name := _RUN_FILE.fullmatch(file.name)) and not file.is_dir():
            form = "sff" if name["sff"] else "fastq" if name["fastq"] else "sra"
            found[name["run"].upper()][form].append(file)
    if not found:
        raise TwowayError(f"{folder}: no file there is named after a run, like SRR053990.sff")
    chosen = {}
    for run, forms in found.items():
        chosen[run] = forms["sff"] or forms["sra"] or pick_fastq(forms["fastq"])
        if len(chosen[run]) > 1 and (forms["sff"] or forms["sra"]):
            raise TwowayError(f"{' and '.join(map(str, chosen[run]))} are both {run}: keep one")
    return chosen


def runs_stamp(folder: str | None) -> str:
    """A digest that changes when a run's file in `folder` comes, goes or changes."""
    files = sorted(Path(folder).rglob("*")) if folder else []
    found = [(f.name, stamp(f)) for f in files if _RUN_FILE.fullmatch(f.name) and not f.is_dir()]
    return short_digest(repr(found))


def stamp(file: Path) -> list[int]:
    """The size and time of a file, or nothing if it is gone."""
    return [file.stat().st_size, file.stat().st_mtime_ns] if file.exists() else []
