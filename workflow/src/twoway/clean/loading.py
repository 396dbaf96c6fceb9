"""The reads of a run, from whatever file holds them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from twoway.clean.recipe import Run, Trimming
from twoway.clean.sequences import read_rows, workspace, write_numbered
from twoway.mothur import DEFAULT_SEED, run_mothur
from twoway.reads.fastq import read_fastq
from twoway.reads.sff import SffInfo, SffRead, sff_header, sff_reads
from twoway.reads.sra import dump_fastq, dump_sff

#: A trial takes every few reads, because the first ones come from the edge of the plate.
_TRIAL_STRIDE = 10


@dataclass(frozen=True)
class Flowgrams:
    info: SffInfo
    reads: list[SffRead]


@dataclass(frozen=True)
class Fastq:
    paired: bool
    records: Iterator[Any]  # of dnaio: single ones, or pairs


@contextmanager
def load(run: Run, how: Trimming, limit: int | None = None) -> Iterator[Flowgrams | Fastq]:
    """A whole file's reads, or about `limit` of them for a trial."""
    stride = max(min(run.reads // limit, _TRIAL_STRIDE), 1) if limit else 1
    stop = limit * stride if limit else None
    files = [Path(file) for file in (run.file1, run.file2) if file]
    with workspace() as folder:
        if run.format == "sra" and how.route == "flowgrams":
            dump_sff(files[0], folder / "run.sff", spots=stop)
            yield _flowgrams(folder / "run.sff", stop, stride)
        elif run.format == "sff" and run.barcodes and limit:
            yield _barcoded(files[0], tuple(run.barcodes), limit)
        elif run.format == "sff":
            yield _flowgrams(files[0], stop, stride)
        else:
            if run.format == "sra":
                files = dump_fastq(files[0], folder, spots=stop)
            paired = len(files) == 2 and not how.first_only
            records = zip(*map(read_fastq, files), strict=True) if paired else read_fastq(files[0])
            yield Fastq(paired, islice(records, 0, stop, stride))


def demultiplex(
    plate: Flowgrams, barcodes: Sequence[str], diffs: int
) -> defaultdict[str, list[SffRead]]:
    """The reads that start with each barcode."""
    found: defaultdict[str, list[SffRead]] = defaultdict(list)
    if not plate.reads:
        return found
    with workspace() as folder:
        head = max(map(len, barcodes)) + diffs + 10
        write_numbered((read.bases[:head] or "N" for read in plate.reads), folder / "in.fasta")
        lines = (f"barcode {barcode} {barcode}\n" for barcode in barcodes)
        (folder / "in.oligos").write_text("".join(lines))
        run_mothur(
            "trim.seqs",
            folder,
            seed=DEFAULT_SEED,
            fasta="in.fasta",
            oligos="in.oligos",
            bdiffs=diffs,
        )
        table = [row for path in folder.glob("in.trim.count_table") for row in read_rows(path)]
    # A row of this sparse table is a read, its total, and "group,count", with groups from 1.
    for name, _, cell in sorted(table[1:], key=lambda row: int(row[0])):
        barcode = table[0][1 + int(cell.split(",")[0])]
        found[barcode].append(plate.reads[int(name)])
    return found


def _flowgrams(path: Path, stop: int | None, stride: int) -> Flowgrams:
    return Flowgrams(sff_header(path), list(islice(sff_reads(path), 0, stop, stride)))


def _barcoded(path: Path, barcodes: tuple[str, ...], limit: int) -> Flowgrams:
    """Reads with these barcodes from all over a file, which may hold one sample after another."""
    places = [n for n, read in enumerate(sff_reads(path)) if read.bases.startswith(barcodes)]
    chosen = set(places[:: len(places) // limit + 1])
    return Flowgrams(sff_header(path), [r for n, r in enumerate(sff_reads(path)) if n in chosen])
