"""The ASV route's work on each sample: from its FASTQ files to a few denoised sequences."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from twoway.asv.encoding import concatenate
from twoway.asv.merging import KEPT, NO_PRIMER, UNMERGED, WRONG_LENGTH, Amplicons
from twoway.asv.sample import denoise
from twoway.clean.bias import START, followed, selective_loss
from twoway.clean.libraries import Head, Library, open_chunks
from twoway.clean.recipe import Batch, Denoising, Reads, Run
from twoway.reads.primers import reverse_complement

#: The step that each fate of a read belongs to.
LOST_IN = {NO_PRIMER: "primers", UNMERGED: "merged", WRONG_LENGTH: "length", KEPT: ""}
#: A deeper sample is denoised in parts of about this many reads, which bounds memory.
_PART_READS = 400_000


def denoise_batch(samples: Mapping[str, Sequence[Run]], how: Denoising, threads: int = 1) -> Batch:
    """Denoise these samples, each by itself."""
    largest_first = sorted(samples, key=lambda key: -sum(run.reads for run in samples[key]))
    with ThreadPoolExecutor(threads) as pool:
        jobs = {key: pool.submit(denoise_sample, samples[key], how) for key in largest_first}
        try:
            return Batch({key: jobs[key].result() for key in samples})
        finally:
            pool.shutdown(cancel_futures=True)


def denoise_sample(runs: Sequence[Run], how: Denoising) -> Reads:
    fates = np.zeros(len(LOST_IN), np.int64)
    reads = Reads({})
    starts: list[str] = []
    lost_in: list[str] = []

    def pieces() -> Iterator[Amplicons]:
        for run in runs:
            library, seen, stride = None, 0, followed(run.reads).step
            with open_chunks(run) as stream:
                for chunks in stream:
                    library = library or Library(Head(run, chunks), how)
                    made = library.amplicons(chunks)
                    fates[:] += np.bincount(made.fates, minlength=len(fates))
                    chosen = range(-seen % stride, len(made.fates), stride)
                    starts.extend(bases[:START] for bases in chunks[0].bases(chosen))
                    lost_in.extend(LOST_IN[made.fates[read]] for read in chosen)
                    seen += len(made.fates)
                    yield made

    for part in _parts(pieces()):
        sequences = concatenate([piece.sequences for piece in part])
        errors = np.concatenate([piece.errors for piece in part])
        part.clear()
        variants = denoise(
            sequences,
            errors,
            max_errors=how.max_errors,
            min_reads=how.min_reads,
            ragged=bool(how.cut_to),
        )
        for sequence, count, exact, chimeric in variants:
            if how.direction == "reverse" and not how.merge:
                sequence = reverse_complement(sequence)
            reads.counts[sequence] += count
            reads.exact[sequence] += exact
            if chimeric:
                reads.chimeric[sequence] += chimeric
    reads.steps = left_after(fates, how) | {"denoised": reads.counts.total()}
    reads.loss = selective_loss(starts, lost_in, how.max_bias)
    return reads


def left_after(fates: Sequence[int] | np.ndarray, how: Denoising) -> dict[str, int]:
    """The reads left after each step, from the number with each fate."""
    left = {"raw": int(sum(fates))}
    for fate, step in LOST_IN.items():
        if step and (how.merge or fate != UNMERGED):
            left[step] = int(sum(fates[fate + 1 :]))
    return left


def _parts(pieces: Iterator[Amplicons]) -> Iterator[list[Amplicons]]:
    """Groups of pieces from about _PART_READS reads. Under half as many join the last group."""
    part: list[Amplicons] = []
    held = 0
    for piece in pieces:
        part.append(piece)
        held += len(piece.fates)
        if held >= 1.5 * _PART_READS:
            end = math.ceil(len(part) / 1.5)
            full, part = part[:end], part[end:]
            held = sum(len(piece.fates) for piece in part)
            yield full
    if part:
        yield part
