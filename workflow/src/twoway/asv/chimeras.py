"""Chimeras: exactly the start of one more abundant sequence and the end of another."""

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Integers
from twoway.asv.encoding import Bytes
from twoway.compiled import njit

#: A parent has been through at least one more cycle of PCR than its chimera.
_SKEW = 2
#: A true variant one base from a parent often shares that base with some other sequence by
#: chance, so such a parent needs UCHIME3's skew.
_NEIGHBOUR_SKEW = 16
#: How far apart gaps can put the ends of reads that were cut to one length.
RAGGED = 30


@njit
def are_chimeras(codes: Bytes, bounds: Integers, reads: Integers, shifts: int) -> NDArray[np.bool_]:
    """Which of one sample's sequences, given most abundant first, are bimeras of earlier ones.

    Their far ends may lie up to `shifts` bases apart in the gene.
    """
    chimeric = np.zeros(len(reads), np.bool_)
    for number in range(len(reads)):
        sequence = codes[bounds[number] : bounds[number + 1]]
        left = right = 0
        for parent in range(number):
            if reads[parent] < _SKEW * reads[number]:
                break
            other = codes[bounds[parent] : bounds[parent + 1]]
            start, end = _common_start(sequence, other), _common_end(sequence, other, shifts)
            is_neighbour = start + end >= len(sequence) - 1
            if start + end >= len(sequence) or (
                is_neighbour and reads[parent] < _NEIGHBOUR_SKEW * reads[number]
            ):
                continue
            left, right = max(left, start), max(right, end)
            if left + right >= len(sequence):
                chimeric[number] = True
                break
    return chimeric


@njit
def _common_start(first: Bytes, second: Bytes) -> int:
    for place in range(min(len(first), len(second))):
        if (first[place] ^ second[place]) & 3:
            return place
    return min(len(first), len(second))


@njit
def _common_end(sequence: Bytes, parent: Bytes, shifts: int) -> int:
    """The bases at the end of a sequence that a parent has too, or ends too soon to contradict."""
    longest = 0
    for shift in range(-shifts, shifts + 1):
        beyond = max(shift, 0)
        own, other = len(sequence) - 1 - beyond, len(parent) - 1 + min(shift, 0)
        same = 0
        while same <= min(own, other) and not (sequence[own - same] ^ parent[other - same]) & 3:
            same += 1
        if not shift or same >= RAGGED:
            longest = max(longest, same + beyond)
    return longest
