"""Reading FASTQ files, and checking them before any long work."""

import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice, zip_longest
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import dnaio
import numpy as np
from isal import isal_zlib
from numba import intc, intp, types
from numba.core.typing import signature
from numpy.typing import NDArray

from twoway.compiled import njit
from twoway.errors import TwowayError
from twoway.text import open_bytes

_NAME_454 = re.compile(r"\b[A-Z][A-Z0-9]{6}\d\d[A-Z0-9]{5}\b")
# Names that only a read and its mate share, unlike running numbers.
_UNIQUE_NAME = re.compile(r"([^:]+:){4,6}\d+|[SED]RR\d+\.\d+")
_FIRST = 1000  # reads that show a file's kind
_CHUNK_BYTES = 2**19
_SHORTEST_RECORD = len("@\n\n+\n\n")
_SAMPLED_BYTES = 2**18
#: Longer than a merged pair of Illumina's longest reads, 2 x 500.
_LONGEST = 1000
LONG_READS = (
    "twoway cleans Illumina and 454 reads, not PacBio or Nanopore: make a table of them with a "
    "tool for long reads, such as DADA2 or Emu, and give that with --table"
)


class Chunk(NamedTuple):
    """Whole records of a FASTQ file, for code that cannot afford an object for each read."""

    text: NDArray[np.uint8]
    lines: NDArray[np.int64]  # of each read: where its bases and its qualities start; its length

    def bases(self, reads: Iterable[int]) -> list[str]:
        places = self.lines[list(reads)].tolist()
        return [str(self.text.data[start : start + n], "latin-1") for start, _, n in places]


class FastqInfo(NamedTuple):
    reads: int
    platform: str
    first_name: str  # of the first read, if the sequencer or an archive gave it


def inspect_fastq(file: Path, mates: Path | None = None, *, whole: bool = True) -> FastqInfo:
    """Count the reads or pairs, and refuse files that are cut short, damaged or out of step.

    Unless `whole`, a large gzip file of Illumina reads is judged by its start, and its count is an
    estimate. `read_chunks` refuses the same faults when it comes to them.
    """
    head = list(islice(read_fastq(file), _FIRST))
    is_454 = head and not mates and all(_NAME_454.search(read.name) for read in head)
    if not is_454:
        _check_length(file, head)
    _check_kind(file, head, is_single=mates is None)
    count = 0
    for chunks in read_chunks([file, mates] if mates else [file]):
        if not count and not whole and not is_454 and (count := _estimate_reads(file)):
            break
        count += len(chunks[0].lines)
    name = _UNIQUE_NAME.match(head[0].id) if head else None
    return FastqInfo(count, "454" if is_454 else "illumina", name[0] if name else "")


def _estimate_reads(file: Path) -> int:
    """From the start of a large gzip file, or 0 for any other file."""
    with file.open("rb") as stream:
        start = stream.read(_SAMPLED_BYTES)
    if not start.startswith(b"\x1f\x8b") or (size := file.stat().st_size) < 4 * _SAMPLED_BYTES:
        return 0
    unpacker = isal_zlib.decompressobj(31)
    try:
        lines = unpacker.decompress(start, 100 * _SAMPLED_BYTES).count(b"\n")
    except isal_zlib.error:  # type: ignore[misc]
        return 0  # reading on then names the damage
    used = len(start) - len(unpacker.unused_data) - len(unpacker.unconsumed_tail)
    return round(lines / 4 * size / used)


def read_fastq(path: Path) -> Iterator[dnaio.SequenceRecord]:
    """The reads of a file, however it is compressed or named."""
    if not path.stat().st_size:
        return
    try:
        with open_bytes(path) as stream, dnaio.FastqReader(stream) as reader:
            yield from reader
    except dnaio.FileFormatError as error:
        line = "" if error.line is None else f", line {error.line + 1}"
        cause = error.message.partition("\n")[0].rstrip(".")
        raise TwowayError(
            f"{path}{line}: not a whole FASTQ file ({cause}); copy it again"
        ) from None


def read_chunks(
    files: Sequence[Path], size: int = _CHUNK_BYTES
) -> Generator[list[Chunk], None, None]:
    """Chunks of one file, or of two in step. Each is valid only until the next is read."""
    try:
        with ExitStack() as stack:
            streams: list[Any] = [stack.enter_context(open_bytes(file)) for file in files]
            if len(files) == 2:
                buffers: Iterable[Any] = dnaio.read_paired_chunks(streams[0], streams[1], size)
            else:
                buffers = zip(dnaio.read_chunks(streams[0], size))
            for texts in buffers:
                chunks = [_chunk(text) for text in texts]
                if len(chunks[0].lines) != len(chunks[-1].lines):
                    raise ValueError("the mates are out of step")
                if len(chunks[0].lines):
                    if not _last_read(chunks[0]).is_mate(_last_read(chunks[-1])):
                        raise ValueError("the mates are out of step")
                    yield chunks
    except (ValueError, OverflowError, dnaio.FileFormatError, dnaio.UnknownFileFormat) as error:
        _check_each_read(*files)  # slower, but it can say which line is wrong
        raise TwowayError(f"{files[0]}: not a whole FASTQ file ({error}); copy it again") from None


def _chunk(buffer: memoryview) -> Chunk:
    text = np.frombuffer(buffer, np.uint8)
    return Chunk(text, _find_lines(text))


_memchr: Any = types.ExternalFunction("memchr", signature(intp, intp, intc, intp))


@njit
def _find_lines(text: NDArray[np.uint8]) -> NDArray[np.int64]:
    """`Chunk.lines`, for a text of whole records."""
    lines = np.empty((len(text) // _SHORTEST_RECORD + 1, 3), np.int64)
    starts, lengths = np.empty(4, np.int64), np.empty(4, np.int64)
    address, place, count = np.intp(text.ctypes.data), 0, 0
    while place < len(text):
        for line in range(4):
            if place >= len(text):
                raise ValueError("a record is damaged")
            found = _memchr(address + place, ord("\n"), len(text) - place)
            end = found - address if found else len(text)
            starts[line] = place
            lengths[line] = end - place - (end > place and text[end - 1] == ord("\r"))
            place = end + 1
        if text[starts[0]] != ord("@") or text[starts[2]] != ord("+") or lengths[1] != lengths[3]:
            raise ValueError("a record is damaged")
        lines[count, 0], lines[count, 1], lines[count, 2] = starts[1], starts[3], lengths[1]
        count += 1
    return lines[:count].copy()


def _last_read(chunk: Chunk) -> dnaio.SequenceRecord:
    """With its name only."""
    start = chunk.lines[-2, 1] if len(chunk.lines) > 1 else 0
    header = bytes(chunk.text[start : chunk.lines[-1, 0]]).splitlines()[-1]
    return dnaio.SequenceRecord(header[1:].decode("ascii", "ignore"), "")


def _check_each_read(file: Path, mates: Path | None = None) -> None:
    if mates:
        _check_mates(file, read_fastq(file), mates)
    else:
        deque(read_fastq(file), maxlen=0)


def _check_mates(file: Path, reads: Iterator[dnaio.SequenceRecord], mates: Path) -> None:
    firsts = seconds = 0
    stray = ""
    for read, mate in zip_longest(reads, read_fastq(mates)):
        firsts += read is not None
        seconds += mate is not None
        if not stray and read is not None and mate is not None and not read.is_mate(mate):
            stray = f"read {firsts} is {read.id} in one and {mate.id} in the other"
    if firsts != seconds:
        raise TwowayError(
            f"{file} has {firsts} reads and its mate {mates.name} has {seconds}; give the two "
            "files whole, as they came from the sequencer"
        )
    if stray:
        raise TwowayError(
            f"{file} and {mates.name} are not mates ({stray}); pair the right files in a "
            "sample sheet"
        )


def _check_length(file: Path, head: list[dnaio.SequenceRecord]) -> None:
    if head and (usual := median(map(len, head))) > _LONGEST:
        raise TwowayError(f"{file}: its reads are about {usual:,.0f} bases long. {LONG_READS}")


def _check_kind(file: Path, head: list[dnaio.SequenceRecord], *, is_single: bool) -> None:
    qualities = set("".join(read.qualities or "" for read in head[:200]))
    # Phred+64 runs from ";" to "i". Phred+33 rarely passes "K", and then reaches far lower too.
    if qualities and min(qualities) >= ";" and "Z" < max(qualities) <= "i":
        raise TwowayError(
            f"{file}: its qualities are Phred+64; convert them with `seqtk seq -Q64 -V` first"
        )
    neighbours = list(zip(head[::2], head[1::2], strict=False))
    if is_single and neighbours and all(_pair_name(a) == _pair_name(b) for a, b in neighbours):
        raise TwowayError(
            f"{file}: it holds both mates of each pair; split it into two files first"
        )


def _pair_name(read: dnaio.SequenceRecord) -> str:
    return read.id.removesuffix("/1").removesuffix("/2")
