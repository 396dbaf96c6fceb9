"""The two alternating steps of 2-way k-means."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.compiled import njit

BLOCK = 512  # points weighed at once: few enough to stay in the processor's cache
AT_CENTRE = 1e-9  # a share this close to 0 or 1 is rounding, not a partner


class Assignment(NamedTuple):
    """Each point as `u * centres[first] + (1 - u) * centres[second]`, and how far off that is."""

    first: NDArray[np.int32]
    second: NDArray[np.int32]
    u: Floats
    residual: Floats

    def weights(self, k: int) -> Floats:
        weights = np.zeros((len(self.u), k))
        rows = np.arange(len(self.u))
        weights[rows, self.first] = self.u
        weights[rows, self.second] += 1 - self.u
        return weights


def assign(points: Floats, centres: Floats) -> Assignment:
    """Put each point on the nearest of the segments between two centres."""
    n = len(points)
    found = Assignment(np.zeros(n, np.int32), np.zeros(n, np.int32), np.ones(n), np.empty(n))
    lengths = np.square(centres[:, None] - centres).sum(axis=2)
    _nearest_segments(points, np.ascontiguousarray(centres), lengths, *found)
    return found


def update(points: Floats, centres: Floats, assignment: Assignment) -> Floats:
    """The least-squares centres for these weights.

    Solving for the smallest move keeps an unused or doubled centre in place, where the plain
    formula has no inverse.
    """
    gram, sums = np.zeros((len(centres), len(centres))), np.zeros(centres.shape)
    _normal_equations(points, *assignment[:3], gram, sums)
    return centres + np.linalg.lstsq(gram, sums - gram @ centres, rcond=1e-12)[0]


@njit(cache=True, nogil=True, error_model="numpy")
def _nearest_segments(
    points: Floats,
    centres: Floats,
    lengths: Floats,
    first: NDArray[np.int32],
    second: NDArray[np.int32],
    u: Floats,
    residual: Floats,
) -> None:
    k, axes = centres.shape
    block, squared = np.empty((axes, BLOCK)), np.empty((k, BLOCK))
    best, share, pair = np.empty(BLOCK), np.empty(BLOCK), np.empty(BLOCK, np.int64)
    for start in range(0, len(points), BLOCK):
        size = min(BLOCK, len(points) - start)
        for i in range(size):
            for axis in range(axes):
                block[axis, i] = points[start + i, axis]
        for a in range(k):
            for i in range(size):
                squared[a, i] = 0.0
            for axis in range(axes):
                position = centres[a, axis]
                for i in range(size):
                    squared[a, i] += (block[axis, i] - position) ** 2
        for i in range(size):
            best[i], share[i], pair[i] = squared[0, i], 1.0, 0
        for a in range(k):
            for b in range(a + 1, k):
                length = lengths[a, b]
                inverse = 1 / length if length > 0 else 0.0
                for i in range(size):
                    # The law of cosines gives (x - b).(a - b) from distances that are known.
                    along = (squared[b, i] - squared[a, i] + length) / 2
                    t = min(max(along * inverse, 0.0), 1.0)
                    off = squared[b, i] - t * (2 * along - t * length)
                    closer = off < best[i]
                    best[i] = off if closer else best[i]
                    share[i] = t if closer else share[i]
                    pair[i] = (a << 32) + b if closer else pair[i]
        for i in range(size):
            a, b, t = pair[i] >> 32, pair[i] & 0xFFFFFFFF, share[i]
            t = 0.0 if t < AT_CENTRE else 1.0 if t > 1 - AT_CENTRE else t
            off = 0.0
            for axis in range(axes):
                off += (block[axis, i] - t * centres[a, axis] - (1 - t) * centres[b, axis]) ** 2
            first[start + i], second[start + i] = a, b
            u[start + i], residual[start + i] = t, np.sqrt(off)


@njit(cache=True, nogil=True)
def _normal_equations(
    points: Floats,
    first: NDArray[np.int32],
    second: NDArray[np.int32],
    u: Floats,
    gram: Floats,
    sums: Floats,
) -> None:
    for i in range(len(points)):
        a, b, t = np.uint32(first[i]), np.uint32(second[i]), u[i]
        gram[a, a] += t * t
        gram[b, b] += (1 - t) * (1 - t)
        gram[a, b] += t * (1 - t)
        gram[b, a] += t * (1 - t)
        for axis in range(points.shape[1]):
            sums[a, axis] += t * points[i, axis]
            sums[b, axis] += (1 - t) * points[i, axis]
