"""The mean Yue-Clayton dissimilarity over all subsamples, in closed form.

The similarity of two subsamples is S / U, with S = Σpq and U = Σp² + Σq² - S. The delta method
gives its mean to second order from the hypergeometric means, variances and covariance of S and U.
These need only Σpq, Σp²q and Σpq² of the whole samples, which are matrix products.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from twoway.counts import Counts

Floats = NDArray[np.floating[Any]]

TILE = 512  # samples in one matrix product
STRIP = 32  # rows of a tile whose intermediate results fit the processor's cache
# A feature is multiplied as a dense column if more than this share of the pairs have it in common.
DENSE_ABOVE = 0.005


class _Samples(NamedTuple):
    """A tile of samples, as proportions p."""

    common: sparse.csr_array
    rare: sparse.csr_array
    #: In rows: c, for which a subsample's Var p = c p (1 - p); c Σp²; and E and Var of its Σp².
    moments: Floats


def fill_expected(
    out: Floats, left: Counts, right: Counts | None, depth: int | None, threads: int
) -> None:
    """Fill `out` with each of `left` against each of `right`, or against each other.

    With no depth, whole samples are compared. Samples may have fewer reads than the depth, and
    proportions count as endlessly many reads.
    """
    common = _prevalence(left) * _prevalence(right or left) > DENSE_ABOVE
    rows = _tiles(left, common, depth, out.dtype)
    columns = rows if right is None else _tiles(right, common, depth, out.dtype)

    def fill(top: int) -> None:
        ours = rows[top]
        powers = _powers(ours, bool(depth))
        for start, theirs in columns.items():
            if right is None and start > top:
                break
            tile = out[top : top + TILE, start : start + TILE]
            _fill_tile(tile, powers, _powers(theirs, bool(depth)), ours.moments, theirs.moments)
            if right is None and start == top:
                tile[:] = np.tril(tile, -1) + np.tril(tile, -1).T
            elif right is None:
                out[start : start + TILE, top : top + TILE] = tile.T

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, reversed(rows)))


def _prevalence(counts: Counts) -> Floats:
    return np.bincount(counts.matrix.indices, minlength=len(counts.features)) / len(counts.samples)


def along_mixtures(
    centres: Floats, shares: Floats, right: Counts, depth: int | None
) -> Iterator[Floats]:
    """For each pair of compositions, its mixtures in these `shares` against each of `right`.

    Σpq and Σpq² are linear in the share and Σp²q quadratic, so each pair needs one product.
    """
    q, theirs = right.proportions(), _moments_of(right, depth)
    pq, pqq, ppq = centres @ q.T, centres @ q.power(2).T, centres**2 @ q.T
    line = np.column_stack([shares, 1 - shares])
    for a, b in combinations(range(len(centres)), 2):
        p, crossed = line @ centres[[a, b]], q @ (centres[a] * centres[b])
        curved = line**2 @ ppq[[a, b]] + 2 * np.outer(line.prod(axis=1), crossed)
        c = np.full(len(p), 1 / depth if depth else 0.0)
        ours = _moments(c, (p * p).sum(axis=1), (p * p * p).sum(axis=1))[:, :, None]
        similarity = _mean_ratio(line @ pq[[a, b]], curved, line @ pqq[[a, b]], ours, theirs)
        yield np.clip(1 - similarity, 0, 1)


def _moments_of(counts: Counts, depth: int | None) -> Floats:
    shares = counts.proportions()
    c = np.full(len(counts.samples), 1 / depth if depth else 0.0)
    if depth and counts.are_reads:
        # The finite population correction. Below the depth it is negative, and takes away the
        # noise that the sample's own few reads add.
        reads = counts.totals.to_numpy(np.float64)
        c *= (reads - depth) / np.maximum(reads - 1, 1)
    return _moments(c, shares.power(2).sum(axis=1), shares.power(3).sum(axis=1))


def _moments(c: Floats, squares: Floats, cubes: Floats) -> Floats:
    variance = 4 * c * (cubes - squares**2) + 2 * c**2 * (squares - 2 * cubes + squares**2)
    return np.array([c, c * squares, squares + c * (1 - squares), variance])


def _tiles(
    counts: Counts, common: NDArray[np.bool_], depth: int | None, dtype: Any
) -> dict[int, _Samples]:
    moments = _moments_of(counts, depth).astype(dtype)
    shares = counts.proportions().astype(dtype)
    dense, rare = shares[:, np.flatnonzero(common)], shares[:, np.flatnonzero(~common)]
    return {
        top: _Samples(dense[top : top + TILE], rare[top : top + TILE], moments[:, top : top + TILE])
        for top in range(0, len(counts.samples), TILE)
    }


def _powers(samples: _Samples, squared: bool) -> list[tuple[Floats, sparse.csr_array]]:
    """The common and the rare features' p and, if asked, their p²."""
    dense = samples.common.toarray()
    first = [(dense, samples.rare)]
    return [*first, (np.square(dense), samples.rare.power(2))] if squared else first


def _fill_tile(
    tile: Floats, p: list[Any], q: list[Any], moments_p: Floats, moments_q: Floats
) -> None:
    def product(ours: Any, theirs: Any) -> Floats:
        total: Floats = ours[0] @ theirs[0].T
        total += (ours[1] @ theirs[1].T).toarray()
        return total

    pq = product(p[0], q[0])
    if len(p) == 1:
        similarity = pq / (moments_p[2, :, None] + moments_q[2] - pq)
        np.clip(1 - similarity, 0, 1, out=tile)
        return
    ppq, pqq = product(p[1], q[0]), product(p[0], q[1])
    for top in range(0, len(tile), STRIP):
        rows = slice(top, top + STRIP)
        similarity = _mean_ratio(
            pq[rows], ppq[rows], pqq[rows], moments_p[:, rows, None], moments_q
        )
        np.clip(1 - similarity, 0, 1, out=tile[rows])


def _mean_ratio(s: Floats, ppq: Floats, pqq: Floats, p: Floats, q: Floats) -> Floats:
    """E[S / U] = S / U - Cov(S, U) / U² + S Var U / U³."""
    (c_p, scaled_p, mean_p, variance_p), (c_q, scaled_q, mean_q, variance_q) = p, q
    ss = s * s
    variance_s = c_p * (pqq - ss) + c_q * (ppq - ss) + c_p * c_q * (s - ppq - pqq + ss)
    with_squares = 2 * (c_p * ppq + c_q * pqq - s * (scaled_p + scaled_q))  # Cov(S, Σp² + Σq²)
    covariance = with_squares - variance_s
    variance_u = variance_p + variance_q - with_squares - covariance
    # U is never below S, though its estimate for two very shallow samples can be.
    u = np.maximum(mean_p + mean_q - s, s)
    ratio = s / u
    return ratio + (ratio * variance_u - covariance) / (u * u)
