"""Subsamples of one sample's reads, without replacement."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from twoway.compiled import njit

Whole = NDArray[np.int64]

# A feature is rare if a draw holds fewer of its reads than this. Picking those one by one is then
# quicker than a hypergeometric number. The second bound keeps the list of rare reads short.
RARE_IN_DRAW = 24
RARE_IN_SAMPLE = 2048
HYPERGEOMETRIC_LIMIT = 10**9  # NumPy's


def generator(seed: int, sample: str, chunk: int) -> np.random.Generator:
    """A sample's own random stream, so that its draws depend on no other sample and no thread."""
    return np.random.default_rng(
        [seed, chunk, int.from_bytes(sha256(sample.encode()).digest()[:8])]
    )


def subsample(reads: Whole, depth: int, rng: np.random.Generator, out: NDArray[np.float32]) -> None:
    """Fill each column of `out` (features by draws) with `depth` of the reads."""
    total, draws = int(reads.sum()), out.shape[1]
    if total >= HYPERGEOMETRIC_LIMIT:
        # Among a billion reads, putting one back makes no difference that could be measured.
        out[:] = rng.multinomial(depth, reads / total, size=draws).T
        return
    common, rare_reads, sizes = _split(reads, min(RARE_IN_DRAW * total / depth, RARE_IN_SAMPLE))
    drawn = rng.multivariate_hypergeometric(sizes, depth, size=draws)
    _fill(common, rare_reads, drawn, rng.random(drawn[:, 0].sum()), out)


@njit
def _split(reads: Whole, rare_below: float) -> tuple[Whole, Whole, Whole]:
    """The common features; each rare read's feature; the reads of all rare and each common one."""
    common, sizes = np.empty(len(reads), np.int64), np.zeros(len(reads) + 1, np.int64)
    found = 0
    for feature, count in enumerate(reads):
        if count < rare_below:
            sizes[0] += count
        else:
            common[found], sizes[found + 1] = feature, count
            found += 1
    rare_reads, listed = np.empty(sizes[0], np.int64), 0
    for feature, count in enumerate(reads):
        if count < rare_below:
            rare_reads[listed : listed + count] = feature
            listed += count
    return common[:found], rare_reads, sizes[: found + 1]


@njit
def _fill(
    common: Whole, rare: Whole, drawn: Whole, uniform: NDArray[np.float64], out: NDArray[np.float32]
) -> None:
    """Copy the common features' draws, and pick rare reads by a partial Fisher-Yates shuffle."""
    out[:] = 0
    used = 0
    for draw in range(len(drawn)):
        for place, feature in enumerate(common):
            out[feature, draw] = drawn[draw, place + 1]
        for place in range(drawn[draw, 0]):
            other = np.uint64(place + int(uniform[used + place] * (len(rare) - place)))
            feature = rare[other]
            rare[other], rare[place] = rare[place], feature
            out[np.uint64(feature), draw] += np.float32(1)
        used += drawn[draw, 0]
