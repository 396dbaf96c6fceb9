"""The mothur engine: the paper's `dist.shared`, in chunks of draws."""

import logging
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.mothur import run_mothur

log = logging.getLogger(__name__)

MOST_READS = 2**31 - 1  # mothur counts in 32 bits


def mean_dissimilarities(
    counts: Counts, *, depth: int | None, chunks: dict[int, int], seed: int, threads: int = 1
) -> NDArray[np.float64]:
    """The mean over `chunks`, which gives the number of draws by the chunk's number.

    With several processors mothur repeats the same draws, so each chunk has one, and its own seed.
    """
    if not counts.are_reads:
        raise TwowayError("mothur needs read counts, not proportions: use --engine native")
    if counts.totals.max() > MOST_READS:
        raise TwowayError(
            f"sample {counts.totals.idxmax()} has more reads than mothur can count: "
            "use --engine native"
        )
    if depth is None:
        return _dist_shared(counts, seed)

    def run(chunk: int) -> NDArray[np.float64]:
        own_seed = int(np.random.default_rng([seed, chunk]).integers(1, MOST_READS))
        return _dist_shared(counts, own_seed, subsample=depth, iters=chunks[chunk])

    with ThreadPoolExecutor(threads) as pool:
        return weighted_mean(pool.map(run, chunks), list(chunks.values()))


def weighted_mean(squares: Iterable[NDArray[np.float64]], draws: list[int]) -> NDArray[np.float64]:
    """The mean of chunks' means, holding one at a time."""
    return np.asarray(sum(n * square for square, n in zip(squares, draws, strict=True))) / sum(
        draws
    )


def _dist_shared(counts: Counts, seed: int, **subsampling: int) -> NDArray[np.float64]:
    samples, features = counts.matrix.shape
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with (folder / "counts.shared").open("w") as shared:
            print(
                "label",
                "Group",
                "numOtus",
                *(f"Otu{f + 1}" for f in range(features)),
                sep="\t",
                file=shared,
            )
            for row in range(samples):
                # Numbered so that mothur's sorted order is ours.
                reads = counts.matrix[[row]].toarray()[0].tolist()
                print("all", f"s{row:06d}", features, *reads, sep="\t", file=shared)
        printed = run_mothur(
            "dist.shared", folder, seed=seed,
            shared="counts.shared", calc="thetayc", output="square", **subsampling,
        )  # fmt: skip
        log.debug("%s", printed)
        result = folder / f"counts.thetayc.all.square{'.ave' if subsampling else ''}.dist"
        return np.loadtxt(result, skiprows=1, usecols=range(1, samples + 1), ndmin=2)
