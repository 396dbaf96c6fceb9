"""UNOISE3 (Edgar 2016): a sequence is an error if a near one is much more abundant."""

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Integers
from twoway.asv.distance import edit_distance
from twoway.asv.encoding import ERROR, Bytes
from twoway.compiled import njit

#: UNOISE3's alpha. At d differences, errors reach 1 / 2^(alpha d + 1) of their source's abundance.
ALPHA = 2
#: Where base qualities are known they set that limit. They cannot show errors of PCR, so these
#: shares of UNOISE3's limit are always allowed: as the mean, and for an error in an early cycle.
_PCR_MEAN, _PCR_EARLY = 1 / 8, 1 / 3
#: A true variant is read as well as its neighbour. A base this much poorer in Phred is misread.
_POORER = 10
_STANDARD_DEVIATIONS = 3
_MOST_EDITS = 16


@njit
def sources(codes: Bytes, bounds: Integers, abundances: Integers, certain: Integers) -> Integers:
    """For each sequence, the one that it is an error of, or itself. They come most abundant first.

    The quality of each base is its mean over the sequence's reads. Sequences marked `certain`
    are errors of none.
    """
    source = np.arange(len(abundances))
    centroids, found = np.empty(len(abundances), np.int64), 0
    profiles = np.empty((len(abundances), 64), np.int16)
    reach = np.empty(2 * _MOST_EDITS + 3, np.int64)
    for number in range(len(abundances)):
        sequence, abundance = codes[bounds[number] : bounds[number + 1]], abundances[number]
        fewest = 0 if certain[number] else _MOST_EDITS + 1
        own, most = profiles[found], _MOST_EDITS
        _count_triplets(sequence, own)
        for rank in range(found):
            centroid = centroids[rank]
            most = min(most, fewest - 1)
            while most > 1 and abundances[centroid] < abundance << ALPHA * most + 1:
                most -= 1
            if abundances[centroid] < 2 * abundance or most < 1:
                break
            # An edit changes six counts of triplets at most, and shifts the free end by two.
            apart = np.int16(0)
            for triplet in range(64):
                apart = np.int16(apart + abs(np.int16(profiles[rank, triplet] - own[triplet])))
            if apart > 8 * most:
                continue
            other = codes[bounds[centroid] : bounds[centroid + 1]]
            edits = max(edit_distance(sequence, other, most, reach), 1)
            if edits <= most and abundance <= _limit(sequence, other, edits, abundances[centroid]):
                source[number], fewest = centroid, edits
        if source[number] == number:
            centroids[found] = number
            found += 1
    return source


@njit
def _count_triplets(sequence: Bytes, counts: NDArray[np.int16]) -> None:
    counts[:] = 0
    triplet = 0
    for place in range(len(sequence)):
        triplet = (triplet << 2 | sequence[place] & 3) & 63
        counts[triplet] += place >= 2


@njit
def _limit(sequence: Bytes, source: Bytes, edits: int, abundance: int) -> float:
    """The most reads of a sequence that errors in `abundance` reads of the source explain."""
    unoise = 0.5 ** (ALPHA * edits + 1)
    substitutions, chance, misread = 0, 1.0, False
    for place in range(min(len(sequence), len(source))):
        if (sequence[place] ^ source[place]) & 3:
            substitutions += 1
            chance *= ERROR[sequence[place] >> 2]
            misread |= (sequence[place] >> 2) + _POORER <= source[place] >> 2
    if substitutions != edits:
        return unoise * abundance
    expected = abundance * max(chance, unoise if misread else _PCR_MEAN * unoise)
    return max(expected + _STANDARD_DEVIATIONS * np.sqrt(expected), _PCR_EARLY * unoise * abundance)
