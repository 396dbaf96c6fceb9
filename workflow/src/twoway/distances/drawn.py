"""The mean Yue-Clayton dissimilarity over a number of random subsamples."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from twoway.counts import Counts
from twoway.distances.draws import generator, subsample
from twoway.distances.overlap import Draws, add_dissimilarities

CHUNK = 128  # draws held at once, so that memory does not follow the number of iterations
GROUP_CELLS = 1_000_000  # non-zero counts whose draws are held at once: 512 MB


def fill_drawn(
    total: NDArray[np.float64],
    left: Counts,
    right: Counts | None,
    *,
    depth: int,
    iterations: int,
    seed: int,
    threads: int,
) -> None:
    """Fill the zeros of `total` with each of `left` against each of `right`, or each other."""
    square = right is None
    left = _by_feature_name(left)
    right = left if right is None else _by_feature_name(right)
    with ThreadPoolExecutor(threads) as pool:
        for chunk, done in enumerate(range(0, iterations, CHUNK)):
            draws = min(CHUNK, iterations - done)
            for rows in _groups(left):
                ours = _draw(left.take(rows), depth, seed, chunk, pool)
                for columns in _groups(right):
                    if square and columns == rows:
                        add_dissimilarities(ours, ours, draws, total[rows, columns], pool)
                        break
                    theirs = _draw(right.take(columns), depth, seed, chunk, pool)
                    add_dissimilarities(ours, theirs, draws, total[rows, columns], pool)
                    del theirs
                del ours
    total /= iterations
    if square:
        for row in range(len(total)):
            total[:row, row] = total[row, :row]


def _by_feature_name(counts: Counts) -> Counts:
    # The draws then do not depend on the order of a table's columns.
    order = counts.features.argsort()
    return Counts(counts.matrix[:, order].sorted_indices(), counts.samples, counts.features[order])


def _groups(counts: Counts) -> Iterator[slice]:
    _, firsts = np.unique(counts.matrix.indptr[:-1] // GROUP_CELLS, return_index=True)
    return (slice(*ends) for ends in pairwise([*firsts, len(counts.samples)]))


def _draw(counts: Counts, depth: int, seed: int, chunk: int, pool: Executor) -> Draws:
    table, names = counts.matrix, counts.samples.tolist()
    draws = Draws.blank(table, CHUNK)

    def fill(samples: range) -> None:
        for sample in samples:
            cells = slice(table.indptr[sample], table.indptr[sample + 1])
            reads = table.data[cells]
            subsample(reads, depth, generator(seed, names[sample], chunk), draws.values[cells])
            draws.finish(sample)

    everyone = range(len(names))
    list(pool.map(fill, (everyone[start : start + 32] for start in everyone[::32])))
    return draws
