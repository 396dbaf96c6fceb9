"""From the text of FASTQ files to amplicons: primers off, pairs merged, all on one strand."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from Bio.Data.IUPACData import ambiguous_dna_values
from numpy.typing import NDArray

from twoway.arrays import Integers
from twoway.asv.encoding import ERROR, LETTERS, MAX_QUALITY, Bytes, Encoded
from twoway.compiled import njit
from twoway.reads.fastq import Chunk
from twoway.reads.gene import TELLING_WORDS, WORD, strand_of_words
from twoway.reads.primers import REACH, Primers, reverse_complement

Patterns = NDArray[np.uint64]

#: What becomes of a read, in the order of the steps.
NO_PRIMER, UNMERGED, WRONG_LENGTH, KEPT = range(4)
#: How many of a file's reads start with a primer. Where it is required, the others are dropped.
ABSENT, SOME, REQUIRED = range(3)
#: Matches less mismatches in an overlap. Unrelated reads reach it about once in a million.
LEAST_SCORE = 10
_SURE_SCORE = 30
_SEED = 8
#: A mismatch between two bases of this quality counts four times against an overlap.
_TRUSTED = 20


class Layout(NamedTuple):
    """How one library's reads are to be taken."""

    carried: tuple[int, int]  # whether first and second reads start with a primer
    backward: bool  # whether most first reads start at the gene's far end
    merge: bool
    from_reverse: bool  # unmerged reads: whether the study uses those from the reverse primer
    cut_to: int  # unmerged reads: the length that they are cut to, or 0
    shortest: int
    longest: int
    primer_diffs: int


class Amplicons(NamedTuple):
    sequences: Encoded  # of the reads that were kept
    errors: NDArray[np.float64]  # expected in each of those
    fates: Bytes  # of every read


def amplicons(chunks: Sequence[Chunk], primers: Primers, layout: Layout) -> Amplicons:
    """The amplicons of a chunk of single reads, or of two chunks of mates.

    Merged pairs run along the gene. Other reads run as they were read.
    """
    far = primers.forward if layout.from_reverse else primers.reverse
    mixes = (*primers, tuple(map(reverse_complement, far)))
    codes, bounds, errors, fates = _amplicons(
        *chunks[0], *chunks[-1], len(chunks) == 2, *map(patterns, mixes), strand_of_words(), *layout
    )
    return Amplicons(Encoded(codes, bounds), errors, fates)


@cache
def patterns(mix: tuple[str, ...]) -> Patterns:
    """A row for each primer: for each base, a bit for each place that it fits; then the length."""
    rows = [
        [
            sum(1 << i for i, code in enumerate(primer) if base in ambiguous_dna_values[code])
            for base in LETTERS.decode()
        ]
        + [len(primer)]
        for primer in (whole[-63:] for whole in mix)
    ]
    return np.array(rows, np.uint64).reshape(-1, 5)


def with_primer(chunk: Chunk, mix: Sequence[str], diffs: int) -> int:
    """The number of a chunk's reads that start with one of these primers."""
    return _with_primer(*chunk, patterns(tuple(mix)), diffs)


@njit
def _with_primer(text: Bytes, lines: Integers, mix: Patterns, diffs: int) -> int:
    found = 0
    for read in range(len(lines)):
        start, length = lines[read, 0], min(lines[read, 2], REACH)
        found += _find(text[start : start + length], mix, diffs)[1] > 0
    return found


@njit
def _find(letters: Bytes, mix: Patterns, diffs: int) -> tuple[int, int]:
    """Where the best match of any primer starts and ends, or zeros (Myers 1999).

    Of matches with equally many edits, the one with substitutions alone is taken.
    """
    one = np.uint64(1)
    for primer in range(len(mix)):  # nearly every read starts with one exactly
        size: Any = np.int64(mix[primer, 4])
        fitting = np.uint64(size <= len(letters))
        for place in range(min(size, len(letters))):
            fitting &= mix[primer, letters[place] >> 1 & 3] >> np.uint64(place)
        if fitting:
            return 0, size
    best, start, end = 2 * diffs + 2, 0, 0
    for primer in range(len(mix)):
        length: Any = np.int64(mix[primer, 4])  # int() would stay unsigned
        edits = length
        last = one << np.uint64(length - 1)
        rises, falls = ~np.uint64(0), np.uint64(0)
        for place in range(len(letters)):
            fits = mix[primer, letters[place] >> 1 & 3]
            down = fits | falls
            across = (((fits & rises) + rises) ^ rises) | fits
            grows, shrinks = falls | ~(across | rises), rises & across
            edits += np.int64(grows & last != 0) - np.int64(shrinks & last != 0)
            rises, falls = shrinks << one | ~(down | grows << one), grows << one & down
            if 2 * edits < best:
                first, wrong = place + 1 - length, 0
                for i in range(length):
                    base = letters[max(first + i, 0)] >> 1 & 3
                    if first + i < 0 or mix[primer, base] >> np.uint64(i) & one == 0:
                        wrong += 1
                cost = 2 * edits + (1 if wrong > edits else 0)
                if cost < best:
                    best, start, end = cost, max(first, 0), place + 1
            if end and (not best or place > end + diffs):
                break
    return start, end


@njit
def _is_backward(letters: Bytes, strands: NDArray[np.int8], usual: bool) -> bool:
    word = votes = 0
    for place in range(len(letters)):
        word = (word << 2 | letters[place] >> 1 & 3) & (4**WORD - 1)
        votes += strands[word]
        if abs(votes) >= TELLING_WORDS:
            return votes < 0
    return usual


@njit
def _encode(letters: Bytes, scores: Bytes, codes: Bytes) -> None:
    for place in range(len(letters)):
        quality = min(max(np.int32(scores[place]) - 33, 1), MAX_QUALITY)
        known = letters[place] & 0xDF != ord("N")
        codes[place] = quality * known << 2 | letters[place] >> 1 & 3


@njit
def _score(first: Bytes, second: Bytes) -> int:
    score = np.int32(0)
    for place in range(min(len(first), len(second))):
        a, b = first[place], second[place]
        penalty = -4 if min(a, b) >= _TRUSTED << 2 else -1
        score = np.int32(score + (penalty if (a ^ b) & 3 else 1))
    return int(score)


@njit
def _overlap(
    first: Bytes, second: Bytes, likely: int, places: NDArray[np.int16]
) -> tuple[int, int]:
    """The best score of an overlap with a word in common, and the offset of `second` in it.

    The `likely` offset is taken at once if it fits so well that the search would find it too.
    `places` is scratch. What earlier reads left in it proposes overlaps that score badly.
    """
    left, right = first[max(likely, 0) :], second[max(-likely, 0) :]
    fit = _score(left, right)
    if fit >= _SURE_SCORE and fit >= 0.9 * min(len(left), len(right)):
        return fit, likely
    word = 0
    for place in range(len(first)):
        word = (word << 2 | first[place] & 3) & (4**_SEED - 1)
        places[word] = place
    best, offset, tried = 0, 0, len(first)
    for place in range(len(second)):
        word = (word << 2 | second[place] & 3) & (4**_SEED - 1)
        there = places[word]
        if place < _SEED - 1 or not _SEED - 1 <= there < len(first) or there - place == tried:
            continue
        # Only a word that this very read has may count, or the result would depend on the others.
        if _score(first[there - _SEED + 1 : there + 1], second[place - _SEED + 1 :]) < _SEED:
            continue
        tried = there - place
        score = _score(first[max(tried, 0) :], second[max(-tried, 0) :])
        if score > best:
            best, offset = score, tried
            if best >= _SURE_SCORE:
                break
    return best, offset


def _posteriors() -> Bytes:
    """The base and quality that two readings of a base give (Edgar and Flyvbjerg 2015)."""
    codes = np.arange(256)
    better, worse = np.maximum.outer(codes, codes), np.minimum.outer(codes, codes)
    p, q = ERROR[better >> 2], ERROR[worse >> 2]
    agreeing = p * q / 3 / (1 - p - q + 4 * p * q / 3)
    differing = p * (1 - q / 3) / (p + q - 4 * p * q / 3)
    error = np.where((better ^ worse) & 3, differing, agreeing)
    quality = np.minimum(np.round(-10 * np.log10(error)), MAX_QUALITY).astype(int) * (better > 3)
    return (quality << 2 | better & 3).astype(np.uint8).ravel()


_POSTERIOR = _posteriors()


@njit
def _merge(first: Bytes, second: Bytes, offset: int, merged: Bytes) -> int:
    """Write the merged read and give its length. What either read has beyond the other's start
    is primer and adapter, and is left out."""
    length = offset + len(second)
    start, end = max(offset, 0), min(len(first), length)
    for place in range(start):
        merged[place] = first[place]
    shared, mate, target = first[start:end], second[start - offset :], merged[start:]
    for place in range(len(shared)):
        target[place] = _POSTERIOR[np.uint64(shared[place]) << np.uint64(8) | mate[place]]
    rest, target = second[end - offset :], merged[end:]
    for place in range(len(rest)):
        target[place] = rest[place]
    return length


@njit(fastmath=True)
def _expected_errors(codes: Bytes) -> float:
    total = 0.0
    for place in range(len(codes)):
        total += ERROR[codes[place] >> 2]
    return total


@njit
def _amplicons(
    text1: Bytes,
    lines1: Integers,
    text2: Bytes,
    lines2: Integers,
    paired: bool,
    forward: Patterns,
    reverse: Patterns,
    far: Patterns,
    strands: NDArray[np.int8],
    carried: tuple[int, int],
    usually_backward: bool,
    merge: bool,
    from_reverse: bool,
    cut_to: int,
    shortest: int,
    longest: int,
    diffs: int,
) -> tuple[Bytes, Integers, NDArray[np.float64], Bytes]:
    count, kept = len(lines1), 0
    codes = np.empty(lines1[:, 2].sum() + lines2[:, 2].sum(), np.uint8)
    bounds, errors = np.zeros(count + 1, np.int64), np.empty(count)
    fates = np.full(count, NO_PRIMER, np.uint8)
    scratch = np.empty((3, max(lines1[:, 2].max(), lines2[:, 2].max())), np.uint8)
    places = np.zeros(4**_SEED, np.int16)
    last_merged = 0
    for read in range(count):
        bases1 = text1[lines1[read, 0] : lines1[read, 0] + lines1[read, 2]]
        bases2 = text2[lines2[read, 0] : lines2[read, 0] + lines2[read, 2]]
        backward, skip1, skip2 = usually_backward, 0, 0
        if carried[0] != ABSENT:
            skip1 = _find(bases1[:REACH], reverse if backward else forward, diffs)[1]
            if not skip1:
                backward = not backward
                skip1 = _find(bases1[:REACH], reverse if backward else forward, diffs)[1]
        if not skip1:
            if carried[0] == REQUIRED:
                continue
            backward = _is_backward(bases1, strands, usually_backward)
        second_leads = paired and backward != (from_reverse and not merge)
        if carried[1] != ABSENT and (merge or second_leads):
            skip2 = _find(bases2[:REACH], forward if backward else reverse, diffs)[1]
            if not skip2 and carried[1] == REQUIRED:
                continue
        bases1, scores1 = bases1[skip1:], text1[lines1[read, 1] + skip1 :]
        bases2, scores2 = bases2[skip2:], text2[lines2[read, 1] + skip2 :]
        if second_leads:
            bases1, scores1, bases2, scores2 = bases2, scores2, bases1, scores1
        first, target = scratch[0, : len(bases1)], codes[bounds[kept] :]
        _encode(bases1, scores1, first)

        if merge and paired:
            mate, second = scratch[1, : len(bases2)], scratch[2, : len(bases2)]
            _encode(bases2, scores2, mate)
            _turn(mate, second)
            score, offset = _overlap(first, second, last_merged - len(second), places)
            if score < LEAST_SCORE:
                fates[read] = UNMERGED
                continue
            length = last_merged = _merge(first, second, offset, target)
        elif paired or backward == from_reverse:
            start, end = _find(bases1, far, diffs)
            length = start if end else len(first) if len(first) >= cut_to else 0
            for place in range(length):
                target[place] = first[place]
        else:
            # A single read from the other end is of use only if it reaches this end's primer.
            length = _turned_from(
                bases1, first, reverse if from_reverse else forward, diffs, target
            )
        if cut_to:
            length = min(length, cut_to)
        if not max(shortest, 1) <= length <= longest:
            fates[read] = WRONG_LENGTH
            continue
        fates[read], errors[kept] = KEPT, _expected_errors(target[:length])
        bounds[kept + 1] = bounds[kept] + length
        kept += 1
    return codes[: bounds[kept]], bounds[: kept + 1], errors[:kept], fates


@njit
def _turn(codes: Bytes, turned: Bytes) -> None:
    """Write the reverse complement."""
    last = np.uint64(len(codes) - 1)
    for place in range(len(codes)):
        turned[place] = codes[last - np.uint64(place)] ^ 2


@njit
def _turned_from(letters: Bytes, codes: Bytes, mix: Patterns, diffs: int, target: Bytes) -> int:
    """Write the reverse complement from the end of a primer in it, and give its length."""
    end = _find(letters[::-1] ^ np.uint8(4), mix, diffs)[1]
    length = len(codes) - end if end else 0
    _turn(codes[:length], target)
    return length
