"""The first stage of cleaning, which depends on the platform: from raw reads to sequences."""

import logging
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from twoway.clean.bias import START, followed
from twoway.clean.contigs import assemble
from twoway.clean.flowgrams import denoise, lookup_for
from twoway.clean.loading import Fastq, Flowgrams, demultiplex, load
from twoway.clean.quality import trim_by_quality
from twoway.clean.recipe import Batch, Reads, Run, Trimming

log = logging.getLogger(__name__)

Denoiser = Callable[[Run, Flowgrams], list[str]]

_PHRED = bytes(max(code - 33, 0) for code in range(256))


def trim_batch(
    runs: Sequence[Run], how: Trimming, lookups: Sequence[Path], output: Path, threads: int
) -> None:
    """Trim every run. Each is saved when done, so that a killed job loses only those under way."""
    tables = {path.stem: path for path in lookups}
    progress = output.with_name(f"{output.name}.progress")

    def denoiser(run: Run, raw: Flowgrams) -> list[str]:
        return denoise(raw.info, raw.reads, how, tables[lookup_for(raw.info.flows)], run.primer)

    def trim_and_save(run: Run, raw: Flowgrams | Fastq) -> None:
        reads = trim(run, raw, how, denoiser)
        log.info("%s %s: %s", Path(run.file1).name, run.barcode, reads.steps)
        Batch({run.key: reads}).write(progress / run.key)

    def trim_file(same: Sequence[Run], each: Callable[..., Iterable[None]] = map) -> None:
        with load(same[0], how) as raw:
            list(each(trim_and_save, same, split(same, raw, how)))

    files = by_file(run for run in runs if not (progress / run.key).exists())
    files.sort(key=lambda same: -same[0].reads)
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(trim_file, [same for same in files if len(same) == 1]))
        # Multiplexed files are large, so they are held one at a time.
        for same in files:
            if len(same) > 1:
                trim_file(same, pool.map)
    done = {run.key: Batch.read(progress / run.key).reads[run.key] for run in runs}
    Batch(done).write(output)
    shutil.rmtree(progress)


def by_file(runs: Iterable[Run]) -> list[list[Run]]:
    files: defaultdict[str, dict[str, Run]] = defaultdict(dict)
    for run in runs:
        files[run.file1][run.key] = run
    return [list(same.values()) for same in files.values()]


def split(runs: Sequence[Run], raw: Flowgrams | Fastq, how: Trimming) -> list[Flowgrams | Fastq]:
    """The share of a file's reads that belongs to each of its runs."""
    if isinstance(raw, Fastq) or not runs[0].barcodes:
        return [raw]
    found = demultiplex(raw, runs[0].barcodes, how.barcode_diffs)
    return [Flowgrams(raw.info, found[run.barcode]) for run in runs]


def trim(run: Run, raw: Flowgrams | Fastq, how: Trimming, denoiser: Denoiser) -> Reads:
    starts: list[str] = []
    if isinstance(raw, Flowgrams):
        starts = [read.bases[:START] for read in raw.reads]
    if isinstance(raw, Flowgrams) and how.route == "flowgrams":
        step, made = "flows", denoiser(run, raw)
    elif isinstance(raw, Flowgrams):
        clipped = (
            (read.bases[read.left : read.right], read.qualities[read.left : read.right])
            for read in raw.reads
        )
        step, made = "quality", trim_by_quality(clipped, how, run.file1)
    elif raw.paired:
        step, made = "merged", assemble(_noting_starts(raw, starts))
    else:
        records = _noting_starts(raw, starts)
        scored = ((r.sequence, r.qualities_as_bytes().translate(_PHRED)) for r in records)
        step, made = "quality", trim_by_quality(scored, how, run.file1)
    probes = [(starts[n], made[n], "" if made[n] else step) for n in followed(len(made))]
    reads = Reads({"raw": len(made)}, paired=step == "merged", followed=probes)
    return reads.after(step, Counter(filter(None, made)))


def _noting_starts(raw: Fastq, starts: list[str]) -> Iterator[Any]:
    for record in raw.records:
        starts.append((record[0] if raw.paired else record).sequence[:START])
        yield record
