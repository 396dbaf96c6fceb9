"""The second stage of cleaning, the same for all platforms: to aligned, classified sequences."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from twoway.clean import steps
from twoway.clean.amplicons import cut_primers
from twoway.clean.bias import selective_loss
from twoway.clean.recipe import Aligning, Batch, Reads, Run
from twoway.clean.sequences import read_fasta, ungapped, widened
from twoway.errors import TwowayError

#: How much is aligned at a time. In SILVA's 50,000 columns, a batch at once would take gigabytes.
_ALIGNED_BYTES = 400 * 10**6


def align_batch(
    samples: Mapping[str, Sequence[Run]],
    trimmed: Batch,
    how: Aligning,
    alignment: Path,
    classifier: Path,
    threads: int = 1,
) -> Batch:
    """Clean these samples. Work is shared among them, but none affects the result of another."""

    def merged(runs: Sequence[Run]) -> Reads:
        primers = (how.primers, how.primer_diffs, how.direction)
        return sum((cut_primers(r, trimmed.reads[r.key], *primers) for r in runs), Reads({}))

    def finished(reads: Reads) -> Reads:
        starts, lost_in = ([read[part] for read in reads.followed] for part in (0, 2))
        reads = replace(reads, followed=[], loss=selective_loss(starts, lost_in, how.max_bias))
        counts = steps.precluster(reads.counts, how.precluster_diffs)
        return reads.after("chimeras", steps.without_chimeras(counts, how.chimeras))

    cleaned = screened([merged(runs) for runs in samples.values()], how)
    cleaned, columns = _in_window(cleaned, how, alignment, threads)
    with ThreadPoolExecutor(threads) as pool:
        cleaned = list(pool.map(finished, cleaned))
    lineages = steps.classify(
        set(map(ungapped, distinct(cleaned))),
        classifier,
        confidence=how.confidence,
        threads=threads,
    )
    return Batch(dict(zip(samples, cleaned, strict=True)), columns, dict(lineages))


def distinct(samples: Iterable[Reads]) -> set[str]:
    return {sequence for reads in samples for sequence in reads.counts}


def screened(samples: Sequence[Reads], how: Aligning) -> list[Reads]:
    good = steps.screen(
        distinct(samples),
        minlength=how.min_length,
        maxlength=how.max_length,
        maxambig=how.max_ambiguous,
        maxhomop=how.max_homopolymer,
    )
    unchanged = dict(zip(good, good, strict=True))
    return [reads.mapped("screened", unchanged) for reads in samples]


def templates(alignment: Path) -> Iterator[str]:
    return (sequence for _, sequence in read_fasta(alignment))


def _in_window(
    samples: Sequence[Reads], how: Aligning, alignment: Path, threads: int
) -> tuple[list[Reads], list[int]]:
    """Align the reads, and cut those that span the window down to it."""
    offset = how.reference_columns[0] - 1 if how.reference_columns else 0
    start, end = (column - offset for column in how.window)
    width = len(next(_spanning_templates(alignment, how)))
    sequences, size = sorted(distinct(samples)), max(_ALIGNED_BYTES // width, 1)

    def in_window(some: list[str]) -> tuple[dict[str, str], list[int]]:
        aligned = steps.align(some, _spanning_templates(alignment, how), threads)
        spanning = steps.screen(set(aligned.values()), start=start, end=end)
        filtered, columns = steps.filter_columns(spanning, start, end)
        return {s: filtered[placed] for s, placed in aligned.items() if placed in filtered}, columns

    parts = [in_window(sequences[at : at + size]) for at in range(0, len(sequences), size)]
    columns = sorted({column for _, own in parts for column in own})
    cut = {
        sequence: wide
        for part, own in parts
        for sequence, wide in zip(part, widened(part.values(), own, columns), strict=True)
    }
    return [reads.mapped("aligned", cut) for reads in samples], [c + offset for c in columns]


def _spanning_templates(alignment: Path, how: Aligning) -> Iterator[str]:
    """What to align to, without repeats. mothur cuts a read to its template, so none is short."""
    first, last = how.reference_columns or (1, None)
    start, end = how.window
    seen = set()
    for sequence in templates(alignment):
        part = sequence[first - 1 : last]
        if (
            "." not in sequence[start - 1 : end]
            and (mark := hashlib.sha1(part.encode()).digest()) not in seen
        ):
            seen.add(mark)
            yield part
    if not seen:
        raise TwowayError(
            f"no sequence of reference.alignment spans columns {start} to {end}: "
            "check clean.window, or use a full-length reference"
        )
