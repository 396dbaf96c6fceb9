"""Sequences as the kernels take them: a byte for each base, holding the base and its quality."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Integers
from twoway.compiled import njit

Bytes = NDArray[np.uint8]

#: The two low bits are the base, so that `^ 2` complements it. The rest is the Phred score.
LETTERS = b"ACTG"
MAX_QUALITY = 63
#: The chance of an error at each Phred score. An N has score 0.
ERROR = np.minimum(10 ** (-np.arange(MAX_QUALITY + 1) / 10), 0.75)

_AS_TEXT = bytes(LETTERS[code & 3] if code > 3 else ord("N") for code in range(256))


class Encoded(NamedTuple):
    """Sequences end to end. Number i runs from `bounds[i]` to `bounds[i + 1]`."""

    codes: Bytes
    bounds: Integers

    @property
    def lengths(self) -> Integers:
        return np.diff(self.bounds)

    def texts(self) -> list[str]:
        text = self.codes.tobytes().translate(_AS_TEXT).decode()
        bounds = self.bounds.tolist()
        return [text[start:end] for start, end in pairwise(bounds)]


def encode(sequences: Sequence[str]) -> Encoded:
    """Sequences without qualities, as if every base were certain."""
    letters = np.frombuffer("".join(sequences).encode(), np.uint8)
    codes = (letters >> 1 & 3 | MAX_QUALITY << 2).astype(np.uint8, copy=False)
    return Encoded(codes, bounds_of(list(map(len, sequences))))


def concatenate(parts: Sequence[Encoded]) -> Encoded:
    lengths = np.concatenate([part.lengths for part in parts])
    return Encoded(np.concatenate([part.codes for part in parts]), bounds_of(lengths))


def bounds_of(lengths: Sequence[int] | Integers) -> Integers:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


@njit
def bit_planes(codes: Bytes, bounds: Integers) -> NDArray[np.uint64]:
    """A row for each sequence: of every 64 bases, a word of the low and one of the high bits."""
    count = len(bounds) - 1
    longest = (bounds[1:] - bounds[:-1]).max() if count else 0
    planes = np.zeros((count, 2 * (longest // 64 + 1)), np.uint64)
    padded = np.zeros(32 * planes.shape[1], np.uint8)
    octets = padded.view(np.uint64)
    ones, gather = np.uint64(0x0101010101010101), np.uint64(0x0102040810204080)
    for row in range(count):
        sequence = codes[bounds[row] : bounds[row + 1]]
        padded[:] = 0
        for place in range(len(sequence)):
            padded[place] = sequence[place]
        for word in range(planes.shape[1] // 2):
            low = high = np.uint64(0)
            for octet in range(8):
                eight, shift = octets[8 * word + octet], np.uint64(8 * octet)
                # The product gathers one bit of each of the eight bytes in its top byte.
                low |= (eight & ones) * gather >> np.uint64(56) << shift
                high |= (eight >> np.uint64(1) & ones) * gather >> np.uint64(56) << shift
            planes[row, 2 * word], planes[row, 2 * word + 1] = low, high
    return planes
