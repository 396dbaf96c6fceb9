"""Handing sequences to mothur under safe names, and reading its answers."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import dnaio
import numpy as np
from xopen import xopen

_OPEN = partial(xopen, threads=0)
_NO_GAPS = str.maketrans("", "", ".-")


@contextmanager
def workspace() -> Iterator[Path]:
    """A folder for one step, since mothur writes beside its inputs and picks up stray files."""
    with tempfile.TemporaryDirectory(prefix="twoway_") as folder:
        yield Path(folder)


def ungapped(sequence: str) -> str:
    return sequence.translate(_NO_GAPS)


def widened(aligned: Iterable[str], own: Sequence[int], columns: Sequence[int]) -> Iterator[str]:
    """Sequences that lie in their `own` columns, with gaps in the rest of `columns`."""
    places, row = np.searchsorted(columns, own), np.full(len(columns), ord("-"), np.uint8)
    for sequence in aligned:
        row[places] = np.frombuffer(sequence.encode(), np.uint8)
        yield row.tobytes().decode()


def by_abundance(counts: Mapping[str, int]) -> list[str]:
    """An order that depends on the sequences alone, since mothur breaks ties by order."""
    return sorted(counts, key=lambda sequence: (-counts[sequence], sequence))


def write_fasta(records: Iterable[tuple[str, str]], path: Path) -> None:
    with dnaio.FastaWriter(str(path), opener=_OPEN) as writer:
        for name, sequence in records:
            writer.write(name, sequence)


def write_numbered(sequences: Iterable[str], path: Path) -> None:
    """Write FASTA in which each sequence is named by its position."""
    write_fasta(((str(number), sequence) for number, sequence in enumerate(sequences)), path)


def read_numbered(path: Path) -> dict[int, str]:
    return {int(name.split()[0]): sequence for name, sequence in read_fasta(path)}


def read_fasta(path: Path) -> Iterator[tuple[str, str]]:
    with dnaio.FastaReader(str(path), opener=_OPEN) as records:
        yield from ((record.name, record.sequence) for record in records)


def write_counted(counts: Mapping[str, int], folder: Path) -> list[str]:
    """Write in.fasta and in.count_table, and return the sequences in the order of their names."""
    sequences = by_abundance(counts)
    write_numbered(sequences, folder / "in.fasta")
    lines = (f"{number}\t{counts[sequence]}\n" for number, sequence in enumerate(sequences))
    (folder / "in.count_table").write_text("Representative_Sequence\ttotal\n" + "".join(lines))
    return sequences


def read_rows(path: Path) -> list[list[str]]:
    with path.open() as lines:
        return [line.split() for line in lines if line.strip() and not line.startswith("#")]


def rejected(folder: Path) -> set[int]:
    """The names in a step's accnos file. With nothing to remove, mothur may write no file."""
    return {int(row[0]) for path in folder.glob("*.accnos") for row in read_rows(path)}
