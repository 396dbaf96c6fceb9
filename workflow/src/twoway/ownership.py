"""Which files twoway wrote. It replaces or deletes no others.

Each writer, a job or a command, lists its files and their fingerprints in a manifest of its own
under `.twoway/`, so that jobs on different nodes never share one.
"""

import json
import os
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from twoway.checksums import short_digest
from twoway.errors import TwowayError

MANIFESTS = ".twoway"

_SAMPLED = 2**22  # bytes read from each end of a file
_MADE_BY_FILE_BROWSERS = (".DS_Store", "Thumbs.db")


def fingerprint(file: Path) -> str:
    """Changes with the content, and survives a copy of the folder."""
    if file.is_symlink():
        return str(file.readlink())
    size = file.stat().st_size
    with file.open("rb") as stream:
        checksum = zlib.crc32(stream.read(_SAMPLED))
        stream.seek(max(stream.tell(), size - _SAMPLED))
        return f"{size}:{zlib.crc32(stream.read(), checksum):08x}"


def files_at(path: Path) -> Iterator[Path]:
    """The file or link, or all those in the folder."""
    if path.is_dir() and not path.is_symlink():
        for inner in sorted(path.iterdir()):
            yield from files_at(inner)
    elif os.path.lexists(path):
        yield path


class Manifest:
    """The files of one writer, as lines of JSON: the writer, then a path and a fingerprint each."""

    def __init__(self, folder: Path, writer: list[str]) -> None:
        self.folder, self.writer = folder, writer
        name = short_digest(json.dumps(writer), 16)
        self.file = folder / MANIFESTS / f"{name}.jsonl"

    @classmethod
    def of_step(cls, folder: Path, step: str, wildcards: Iterable[str] = ()) -> "Manifest":
        """The manifest of one job of the workflow. Each wildcard is given as KEY=VALUE."""
        return cls(folder, ["step", step, *sorted(wildcards)])

    @classmethod
    def all_in(cls, folder: Path) -> list["Manifest"]:
        heads: Iterator[Any] = (
            next(_lines(file), {}) for file in (folder / MANIFESTS).glob("*.jsonl")
        )
        return [cls(folder, head["writer"]) for head in heads if "writer" in head]

    def entries(self) -> set[tuple[str, str]]:
        return {(line[0], line[1]) for line in _lines(self.file) if isinstance(line, list)}

    def add(self, entries: Iterable[tuple[str, str]]) -> None:
        """Called before the files move into place, so that a kill leaves none unlisted."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("a", encoding="utf-8") as stream:
            lines = [*([] if stream.tell() else [{"writer": self.writer}]), *entries]
            stream.write("".join(f"\n{json.dumps(line)}" for line in lines))

    def keep_only(self, names: Collection[str], spared: Collection[Path] = ()) -> None:
        """Delete its other files, if they are unchanged, its alone and not `spared`."""
        current = {
            (name, mark)
            for name, mark in self.entries()
            if os.path.lexists(file := self.folder / name)
            and (file.is_file() or file.is_symlink())
            and fingerprint(file) == mark
        }
        outdated = {entry for entry in current if entry[0] not in names}
        others = (m for m in self.all_in(self.folder) if m.file != self.file) if outdated else ()
        for name, _ in outdated.difference(*(manifest.entries() for manifest in others)):
            if (self.folder / name).resolve() not in spared:
                _remove(self.folder, name)
        if kept := sorted(current - outdated):
            draft = self.file.with_suffix(f".{os.getpid()}")
            draft.write_text(
                "\n".join(map(json.dumps, [{"writer": self.writer}, *kept])), encoding="utf-8"
            )
            draft.replace(self.file)
        else:
            self.file.unlink(missing_ok=True)


def refuse_foreign(folder: Path, paths: Iterable[Path], option: str) -> None:
    """Raise unless all files at these paths are as twoway wrote them. Empty files hold nothing."""
    files = [file for path in paths for file in files_at(path) if not _holds_nothing(file)]
    written = (
        {e for manifest in Manifest.all_in(folder) for e in manifest.entries()} if files else ()
    )
    for file in files:
        name = file.relative_to(folder).as_posix()
        if (name, fingerprint(file)) not in written:
            changed = any(name == listed for listed, _ in written)
            raise foreign_file(file, option, changed=changed)


def foreign_file(file: Path, option: str, *, changed: bool = False) -> TwowayError:
    what = "has changed since twoway wrote it" if changed else "is not known to be twoway's own"
    return TwowayError(
        f"{file.absolute()}: this file {what}, and would be lost; "
        f"move it, or choose another {option}"
    )


def _holds_nothing(file: Path) -> bool:
    if not file.is_symlink() and not file.is_file():
        raise TwowayError(f"{file}: not a regular file; give the name of a file to write")
    return file.name in _MADE_BY_FILE_BROWSERS or not file.lstat().st_size


def _lines(file: Path) -> Iterator[Any]:
    with suppress(FileNotFoundError), file.open(encoding="utf-8") as stream:
        for line in stream:
            with suppress(json.JSONDecodeError):  # a line that a kill cut short
                yield json.loads(line)


def _remove(folder: Path, name: str) -> None:
    """Delete a file, and the folders that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):
            if [file.name for file in (folder / parent).iterdir()] == [".snakemake_timestamp"]:
                (folder / parent / ".snakemake_timestamp").unlink()
            (folder / parent).rmdir()
