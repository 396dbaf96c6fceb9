"""Users' files as bytes or text, whatever their compression and encoding."""

import io
import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast
from zipfile import BadZipFile, ZipFile, ZipInfo

from charset_normalizer import from_bytes
from isal.igzip_lib import IsalError
from xopen import xopen

from twoway.errors import TwowayError

#: The largest unpacked size of a file that is read line by line, and of one held in memory.
MAX_STREAMED_BYTES = 16 * 10**9
MAX_LOADED_BYTES = 2 * 10**9

_BLOCK = 2**20
# What Excel and Notepad write. With more candidates, a few accents are taken for another script.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# isal declares its error as an instance, which mypy takes at its word.
_DAMAGE: tuple[Any, ...] = (EOFError, OSError, BadZipFile, zlib.error, lzma.LZMAError, IsalError)


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The unpacked content of a plain or compressed file, a zip of one file, or a QIIME 2 .qza."""
    if not path.is_file():
        raise TwowayError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    # Opened by number, so that xopen goes by content: browsers unpack a .gz and keep its name.
    with os.fdopen(os.open(path, os.O_RDONLY), "rb") as file:
        try:
            if file.peek(4).startswith(b"PK\x03\x04") and (member := _member(path)):
                with ZipFile(file) as archive, archive.open(member) as stream:
                    yield cast(BinaryIO, stream)
            else:
                with xopen(file, "rb", threads=0) as unpacked:
                    yield unpacked
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise TwowayError(
                f"{path}: the file is cut short or damaged ({error}); copy or download it again"
            ) from None


def first_bytes(path: Path, size: int = 4096) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(size)


def read_bytes(path: Path) -> bytes:
    _survey(path, MAX_LOADED_BYTES)
    with open_bytes(path) as stream:
        return stream.read()


def encoding_of(path: Path, limit: int = MAX_STREAMED_BYTES) -> str:
    """The file's encoding, after a check that it is whole and within `limit`."""
    matches = from_bytes(_survey(path, limit), threshold=inf, cp_isolation=_ENCODINGS)
    match = min(matches, key=lambda m: m.encoding != "utf_8", default=None)  # valid UTF-8 is UTF-8
    if match is None:
        raise TwowayError(f"{path}: not a text file; save it as CSV or tab-separated text")
    return match.encoding.replace("utf_8", "utf_8_sig")


@contextmanager
def open_text(
    path: Path, limit: int = MAX_STREAMED_BYTES, encoding: str | None = None
) -> Iterator[TextIO]:
    """The file as text with plain line ends."""
    encoding = encoding or encoding_of(path, limit)
    with open_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError:
            raise TwowayError(f"{path}: the file mixes encodings; save it as UTF-8") from None


def read_text(path: Path) -> str:
    with open_text(path, MAX_LOADED_BYTES) as text:
        return text.read()


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise TwowayError(
            f"{path}: over {limit / 10**9:g} GB unpacked, the limit for this kind of file; "
            "give fewer samples, or a table as BIOM in HDF5"
        )


def _survey(path: Path, limit: int) -> bytes:
    """Unpack the file once, keeping only the first block that shows its encoding."""
    telling, size = b"", 0
    with open_bytes(path) as stream:
        check_size(path, path.stat().st_size, limit)
        while block := stream.read(_BLOCK):
            size += len(block)
            check_size(path, size, limit)
            if not telling and not block.isascii():
                cut_in_a_character = len(block) == _BLOCK
                telling = block.rstrip(bytes(range(128, 256))) if cut_in_a_character else block
    return telling


def _member(path: Path) -> ZipInfo | None:
    """The file that a zip archive carries. None for a workbook, which is read whole."""
    with ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and "__MACOSX" not in m.filename]
    if any(member.filename == "xl/workbook.xml" for member in members):
        check_size(path, sum(member.file_size for member in members), MAX_LOADED_BYTES)
        return None
    payload = [m for m in members if m.filename.split("/")[1:-1] == ["data"]] or members
    if len(payload) != 1:
        raise TwowayError(
            f"{path}: an archive of {len(payload)} files; give the one file that is meant "
            "(a .qza and not a .qzv; a workbook as .xlsx)"
        )
    check_size(path, payload[0].file_size, MAX_STREAMED_BYTES)
    return payload[0]
