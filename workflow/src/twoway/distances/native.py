"""The native engine: mean Yue-Clayton dissimilarities between the samples of labelled tables."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from twoway.counts import Counts
from twoway.distances.expected import fill_expected

SINGLE_PRECISION_ABOVE = 5000  # samples; it halves the memory of every later stage


def mean_dissimilarities(
    left: Counts,
    right: Counts | None = None,
    *,
    depth: int | None,
    iterations: int | Literal["all"] = "all",
    seed: int = 0,
    threads: int = 1,
) -> NDArray[np.float64]:
    """Each sample of `left` against each of `right` (same features), or against each other.

    With no depth, whole samples are compared. For a number of draws, each needs `depth` reads.
    """
    shape = len(left.samples), len((right or left).samples)
    out = np.zeros(shape, np.float32 if min(shape) > SINGLE_PRECISION_ABOVE else np.float64)
    if depth is None or iterations == "all":
        fill_expected(out, left, right, depth, threads)
    else:
        from twoway.distances.drawn import fill_drawn  # only draws need numba

        fill_drawn(out, left, right, depth=depth, iterations=iterations, seed=seed, threads=threads)
    return out
