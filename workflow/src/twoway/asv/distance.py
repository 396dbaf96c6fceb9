"""Differences between sequences."""

from typing import Any

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from twoway.arrays import Integers
from twoway.asv.encoding import Bytes
from twoway.compiled import njit

Planes = NDArray[np.uint64]

#: Targets compared at once, which lets the compiler use vector instructions.
BLOCK = 32


@intrinsic
def _set_bits(context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, words: builder.ctpop(words[0])


@njit
def empty_targets(capacity: int, planes: Planes) -> Planes:
    """Room for sequences to search among. The last row of each block holds their lengths."""
    return np.zeros((capacity // BLOCK + 1, planes.shape[1] + 1, BLOCK), np.uint64)


@njit
def set_target(targets: Planes, number: int, planes: Planes, length: int) -> None:
    for word in range(len(planes)):
        targets[number // BLOCK, word, number % BLOCK] = planes[word]
    targets[number // BLOCK, -1, number % BLOCK] = length


@njit
def nearest(
    planes: Planes, length: int, targets: Planes, count: int, radius: int, sums: Planes
) -> int:
    """The first of `count` targets of this length with the fewest substitutions, or -1.

    The sequence must not itself be a target. `sums` is scratch, of size BLOCK.
    """
    best, fewest, size = -1, np.uint64(radius + 1), np.uint64(length)
    for block in range((count + BLOCK - 1) // BLOCK):
        rows = targets[block]
        for target in range(BLOCK):
            sums[target] = np.uint64(0) if rows[len(planes), target] == size else fewest
        for word in range(len(planes) // 2):
            low, high = planes[2 * word], planes[2 * word + 1]
            least = fewest
            for target in range(BLOCK):
                differing = rows[2 * word, target] ^ low | rows[2 * word + 1, target] ^ high
                sums[target] += _set_bits(differing)  # type: ignore[call-arg]
                least = min(least, sums[target])
            if least == fewest:
                break
        if least < fewest:
            best, fewest = block * BLOCK + int(sums.argmin()), least
            if fewest <= 1:
                break
    return best


@njit
def edit_distance(first: Bytes, second: Bytes, most: int, reach: Integers) -> int:
    """Substitutions and gaps, or `most` + 1 if there are more (Ukkonen 1985).

    What is left of one sequence when the other ends is free, since reads that are cut to one
    length end at different places after a gap. `reach` is scratch, of size 2 * most + 3.
    """
    if abs(len(first) - len(second)) > most:
        return most + 1
    middle = most + 1
    reach[: 2 * most + 3] = -2
    reach[middle] = -1
    for edits in range(most + 1):
        left = -2
        for diagonal in range(-edits, edits + 1):
            here = reach[middle + diagonal]
            place = max(here + 1, left, reach[middle + diagonal + 1] + 1)
            end = min(len(first), len(second) - diagonal)
            while place < end and not (first[place] ^ second[place + diagonal]) & 3:
                place += 1
            if place >= end:
                return edits
            left, reach[middle + diagonal] = here, place
    return most + 1
