"""Words of DNA as integers, two bits a base."""

import numpy as np
from numpy.typing import NDArray

_CODES = np.full(256, np.nan)
_CODES[list(b"ACGT")] = range(4)


def kmers(sequence: str, k: int, step: int = 1) -> NDArray[np.int64]:
    """The word at every `step`th position, or -1 where it holds anything but A, C, G and T."""
    if len(sequence) < k:
        return np.empty(0, np.int64)
    codes = _CODES[np.frombuffer(sequence.encode("ascii", "replace"), np.uint8)]
    words = np.convolve(codes, 4.0 ** np.arange(k), "valid")[::step]
    return np.fmax(words, -1).astype(np.int64)
