"""Writing results whole or not at all, and reading them back."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, ClassVar

from twoway.cache import cache_folder
from twoway.errors import TwowayError
from twoway.ownership import Manifest, files_at, fingerprint, refuse_foreign

if TYPE_CHECKING:
    import pandas as pd


class _Job:
    """The job of the workflow that this process is, if any, and the files it has written."""

    manifest: Manifest | None = None
    written: ClassVar[set[str]] = set()


@contextmanager
def recorded(manifest: Manifest, kept: tuple[str, ...] = ()) -> Iterator[None]:
    """Within this, files in the manifest's folder are listed in it, and replace only twoway's own.

    On success, the files that the same job wrote last time and not now are removed, except those
    whose paths start with one of `kept`.
    """
    _Job.manifest = manifest
    try:
        yield
        manifest.keep_only(_Job.written | {n for n, _ in manifest.entries() if n.startswith(kept)})
    finally:
        _Job.manifest = None
        _Job.written.clear()


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same name, and move it to `path` if the block succeeds.

    The block may make a file or a folder there. A folder replaces the whole of an older one.
    A link is written through, and a device is never replaced.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise TwowayError(f"{path}: not a regular file; give the name of a file to write")
    path = path.resolve() if path.is_symlink() and not _name_in_job(path) else path
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        move_into_place(draft, path)


def move_into_place(draft: Path, path: Path) -> None:
    """Rename a finished file or folder to `path`."""
    if _Job.manifest and (name := _name_in_job(path)):
        refuse_foreign(_Job.manifest.folder, [_Job.manifest.folder / name], "--out")
        entries = {
            (name / f.relative_to(draft)).as_posix(): fingerprint(f) for f in files_at(draft)
        }
        _Job.manifest.add(entries.items())
        _Job.written.update(entries)
    if draft.is_dir() and path.is_dir():
        shutil.rmtree(path)
    draft.replace(path)


def _name_in_job(path: Path) -> Path | None:
    """A result's path within the job's folder. None for drafts, caches and all outside it."""
    if not _Job.manifest or path.absolute().is_relative_to(cache_folder()):
        return None
    name = Path(os.path.relpath(path, _Job.manifest.folder))
    return None if any(part.startswith(".") for part in name.parts) else name


def write_tsv(table: "pd.DataFrame", path: Path, *, index: bool = True) -> None:
    """Write a result table: UTF-8, tabs, a header, and booleans as true and false."""
    write_text(as_tsv(table, index=index), path)


def as_tsv(table: "pd.DataFrame", *, index: bool = True) -> str:
    flags = table.select_dtypes("bool").columns
    if len(flags):
        table = table.copy()
        table[flags] = table[flags].map(lambda flag: str(flag).lower(), na_action="ignore")
    return table.to_csv(sep="\t", index=index, float_format="%.10g", lineterminator="\n")


def read_tsv(
    source: "Path | IO[str]",
    *,
    text: tuple[str, ...] = (),
    index: bool = True,
    all_text: bool = False,
) -> "pd.DataFrame":
    """Read a table that `write_tsv` wrote, by default indexed by its first column.

    The index and the columns in `text` stay text: `001` and `NA` are names. Empty cells are NaN.
    """
    import pandas as pd

    kinds: Any = str if all_text else dict.fromkeys((0, *text) if index else text, str)
    table = pd.read_csv(source, sep="\t", dtype=kinds, keep_default_na=False, na_values=[""])
    return table.set_index(table.columns[0]) if index else table


def write_text(text: str, path: Path) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_json(content: Any, path: Path) -> None:
    write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", path)


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes())
