"""Taking one file out of the archive in which a reference is published.

This needs only the standard library, so that a test can run it on the system's own Python.
"""

import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, cast

from twoway.errors import TwowayError

#: The endings to look for in an archive, the likelier first.
_ENDINGS = {
    "alignment": (".align", ".fasta", ".fa", ".fna"),
    "sequences": (".fasta", ".fa", ".fna", ".align"),
    "taxonomy": (".tax", ".taxonomy", ".tsv", ".txt"),
    "lookup": (".pat", ".dat"),
}


@contextmanager
def unpacked(source: Path, kind: str) -> Iterator[Path]:
    """The file itself or, from an archive, a copy of the one file of this kind."""
    if not source.is_file():
        raise TwowayError(f"{source}: not a file; name the {kind} file itself, or its archive")
    with tempfile.TemporaryDirectory(prefix="twoway_") as folder:
        try:
            path = _extract(source, kind, Path(folder))
        except (EOFError, zlib.error, tarfile.TarError, zipfile.BadZipFile) as error:
            raise TwowayError(f"{source}: the file is damaged ({error}); get it again") from None
        yield path


def _extract(source: Path, kind: str, folder: Path) -> Path:
    def save(name: str, member: IO[bytes]) -> Path:
        # Only the bytes are taken, so no path, link or mode in the archive has any effect.
        with member, (path := folder / PurePosixPath(name).name).open("wb") as copy:
            shutil.copyfileobj(member, copy, 2**20)
        return path

    if zipfile.is_zipfile(source) and source.suffix != ".xlsx":
        with zipfile.ZipFile(source) as zipped:
            name = _pick(zipped.namelist(), kind, source)
            return save(name, zipped.open(name))
    if tarfile.is_tarfile(source):
        with tarfile.open(source) as tar:
            members = {member.name: member for member in tar if member.isfile()}
            name = _pick(members, kind, source)
            return save(name, cast(IO[bytes], tar.extractfile(members[name])))
    return source


def _pick(names: Iterable[str], kind: str, source: Path) -> str:
    visible = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    for ending in _ENDINGS[kind]:
        found = [name for name in visible if name.lower().endswith(ending)]
        if len(found) == 1:
            return found[0]
        if found:
            raise TwowayError(
                f"{source}: unpack it and name one of {', '.join(found)} as the {kind}"
            )
    raise TwowayError(f"{source}: no {kind} file ({', '.join(_ENDINGS[kind])}) in this archive")
