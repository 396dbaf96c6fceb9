"""The Yue-Clayton dissimilarity between many samples, summed over many draws.

A sample's draws lie side by side for each feature that it has. A pair of samples then costs one
short vector product for each feature that both have, and no square matrix is made for a draw.
"""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twoway.compiled import njit

TILE = 16  # samples whose draws stay in the processor's cache while all others pass by


class Draws(NamedTuple):
    """A compressed-row table with a vector of draws in each cell."""

    starts: NDArray[np.int64]  # each sample's first cell
    features: NDArray[np.uint32]  # each cell's feature
    values: NDArray[np.float32]  # cells by draws, then a row of zeros for padding
    squares: NDArray[np.float32]  # samples by draws: the sum of squared values

    @classmethod
    def blank(cls, table: sparse.csr_array, draws: int) -> "Draws":
        return cls(
            table.indptr.astype(np.int64),
            table.indices.astype(np.uint32),
            _aligned_zeros(table.nnz + 1, draws),
            _aligned_zeros(table.shape[0], draws),
        )

    def finish(self, sample: int) -> None:
        """Note the sample's squares, once its values are filled in."""
        values = self.values[self.starts[sample] : self.starts[sample + 1]]
        np.einsum("fd,fd->d", values, values, out=self.squares[sample])


def _aligned_zeros(rows: int, columns: int) -> NDArray[np.float32]:
    # Vector loads that straddle two cache lines run at half speed.
    size = rows * columns * np.dtype(np.float32).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(np.float32).reshape(rows, columns)


def add_dissimilarities(
    left: Draws, right: Draws, draws: int, total: NDArray[np.float64], pool: Executor
) -> None:
    """Add the first `draws` draws to `total`; below its diagonal only, if `left` is `right`."""
    width = int(max(left.features.max(), right.features.max())) + 1

    def add_tile(start: int) -> None:
        stop = min(start + TILE, len(total))
        _add_tile(left, right, left is right, start, stop, width, draws, total)

    list(pool.map(add_tile, reversed(range(0, len(total), TILE))))


@njit(fastmath=True, error_model="numpy")
def _add_tile(
    left: Draws,
    right: Draws,
    triangle: bool,
    start: int,
    stop: int,
    width: int,
    draws: int,
    total: NDArray[np.float64],
) -> None:
    a, b = left.values, right.values
    lanes = a.shape[1]
    absent_a, absent_b = np.uint32(len(a) - 1), np.uint32(len(b) - 1)
    cell_of = np.full(width, absent_b, np.uint32)
    in_a, in_b = np.empty(width + 4, np.uint32), np.empty(width + 4, np.uint32)
    product = np.zeros(lanes, a.dtype)
    zero = product[0]
    for j in range(stop - 1 if triangle else total.shape[1]):
        for cell in range(right.starts[j], right.starts[j + 1]):
            cell_of[right.features[cell]] = cell
        for i in range(max(start, j + 1) if triangle else start, stop):
            shared = np.uint64(0)
            for cell in range(np.uint64(left.starts[i]), np.uint64(left.starts[i + 1])):
                in_a[shared], in_b[shared] = cell, cell_of[left.features[cell]]
                shared += np.uint64(in_b[shared] != absent_b)
            for pad in range(shared, shared + np.uint64(4)):
                in_a[pad], in_b[pad] = absent_a, absent_b
            # Four features a pass, so that the running product is stored a quarter as often.
            for f in range(0, np.int64(shared), 4):
                a0, a1, a2, a3 = in_a[f], in_a[f + 1], in_a[f + 2], in_a[f + 3]
                b0, b1, b2, b3 = in_b[f], in_b[f + 1], in_b[f + 2], in_b[f + 3]
                for d in range(lanes):
                    product[d] += (
                        a[a0, d] * b[b0, d]
                        + a[a1, d] * b[b1, d]
                        + a[a2, d] * b[b2, d]
                        + a[a3, d] * b[b3, d]
                    )
            summed = zero
            for d in range(lanes):
                union = left.squares[i, d] + right.squares[j, d] - product[d]
                summed += max(union - product[d], zero) / union if d < draws else zero
                product[d] = zero
            total[i, j] += summed
        for cell in range(right.starts[j], right.starts[j + 1]):
            cell_of[right.features[cell]] = absent_b
