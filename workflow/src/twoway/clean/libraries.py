"""Illumina libraries: what the first reads of each show, and their amplicons."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from twoway.asv.merging import ABSENT, REQUIRED, SOME, Amplicons, Layout, amplicons, with_primer
from twoway.clean.amplicons import CARRYING
from twoway.clean.recipe import Denoising, Run
from twoway.clean.sequences import workspace
from twoway.errors import TwowayError
from twoway.reads.fastq import Chunk, read_chunks
from twoway.reads.gene import strands
from twoway.reads.primers import COMMON, Primers, describe, with_sheet_primer
from twoway.reads.sra import dump_fastq

#: Holds about 600 reads of 300 bases.
_HEAD_BYTES = 400_000
_HEAD_SPOTS = 1000
_VOTERS = 100


@dataclass(frozen=True)
class Head:
    """The first reads of a library: a chunk, or two of mates."""

    run: Run
    chunks: Sequence[Chunk]

    def __len__(self) -> int:
        return len(self.chunks[0].lines)

    @property
    def is_paired(self) -> bool:
        return len(self.chunks) == 2

    def reads(self, most: int, mate: int = 0) -> list[str]:
        return self.chunks[mate].bases(range(0, len(self), -(-len(self) // most)))

    def carries(self, mix: Sequence[str], diffs: int) -> tuple[int, ...]:
        """For each mate, whether these primers start its reads: ABSENT, SOME or REQUIRED."""
        # Of the reads that are 16S, since a weak library may be mostly something else.
        amplified = max(np.mean(strands(self.reads(_VOTERS)) != 0), 0.05) * len(self)
        found = (with_primer(chunk, mix, diffs) for chunk in self.chunks)
        return tuple(
            REQUIRED if n >= CARRYING * amplified else SOME if n else ABSENT for n in found
        )

    def is_backward(self, primers: Primers, diffs: int) -> bool:
        """Whether most first reads start at the far end of the gene."""
        forward, reverse = (with_primer(self.chunks[0], mix, diffs) for mix in primers)
        if forward + reverse >= CARRYING * len(self):
            return reverse > forward
        return bool(strands(self.reads(_VOTERS)).sum() < 0)


class Library:
    """Turns the chunks of one library into amplicons, by what its head shows."""

    def __init__(self, head: Head, how: Denoising) -> None:
        named = Primers(*map(tuple, how.primers))
        backward = head.is_backward(named, how.primer_diffs)
        direction = "reverse" if backward else "forward"
        self.primers = with_sheet_primer(named, head.run.primer, direction)
        carried = head.carries([*self.primers.forward, *self.primers.reverse], how.primer_diffs)
        if carried[0] != REQUIRED == head.carries(list(COMMON.values()), how.primer_diffs)[0]:
            raise TwowayError(
                f"{head.run.file1}: its reads start with another primer than the study's "
                f"({describe(named) or 'none'}): name the region with --region, or if there are "
                "several, analyse each by itself"
            )
        self.layout = Layout(
            (*carried, ABSENT)[:2],  # type: ignore[arg-type]
            backward,
            how.merge,
            how.direction == "reverse",
            how.cut_to,
            how.min_length,
            how.max_length or np.iinfo(np.int64).max,
            how.primer_diffs,
        )

    def amplicons(self, chunks: Sequence[Chunk]) -> Amplicons:
        return amplicons(chunks, self.primers, self.layout)


@contextmanager
def open_chunks(run: Run, spots: int | None = None) -> Iterator[Iterator[list[Chunk]]]:
    files = [Path(file) for file in (run.file1, run.file2) if file]
    with ExitStack() as stack:
        if run.format == "sra":
            files = dump_fastq(files[0], stack.enter_context(workspace()), spots=spots)
        yield stack.enter_context(closing(read_chunks(files, _HEAD_BYTES)))


def heads(runs: Sequence[Run]) -> Iterator[Head]:
    """The head of each library that has reads."""
    for run in runs:
        with open_chunks(run, _HEAD_SPOTS) as chunks:
            first = [Chunk(chunk.text.copy(), chunk.lines) for chunk in next(chunks, [])]
        if first:
            yield Head(run, first)
