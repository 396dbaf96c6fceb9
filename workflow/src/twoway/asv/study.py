"""Choosing a study's ASVs among its samples' variants, and counting every variant to one."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from twoway.arrays import Integers
from twoway.asv.distance import BLOCK, Planes, empty_targets, nearest, set_target
from twoway.asv.encoding import bit_planes, encode
from twoway.asv.sample import RADIUS, Variant
from twoway.asv.unoise import sources
from twoway.compiled import njit

#: Libraries whose primers were removed beforehand may end this many bases sooner or later.
_END_SLACK = 3


class Asvs(NamedTuple):
    of: dict[str, str]  # the ASV that each variant counts for, if there is one
    chimeras: set[str]


def identifier(sequence: str) -> str:
    """The MD5 of the sequence, which is also QIIME 2's name for it."""
    return hashlib.md5(sequence.encode(), usedforsecurity=False).hexdigest()


def choose_asvs(variants: Iterable[Variant], min_reads: int) -> Asvs:
    """Denoise the variants of all samples together.

    An ASV has `min_reads` reads, or half as many if it is too far from those to be their error.
    One that a single sample shows exactly `min_reads` times is no error, however abundant its
    neighbours are in other samples. A chimera has most of its reads in samples where it looks so.
    """
    reads: Counter[str] = Counter()
    exact: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    certain = set()
    for variant in variants:
        reads[variant.sequence] += variant.reads
        exact[variant.sequence] += variant.exact
        flagged[variant.sequence] += variant.chimeric
        if variant.exact >= min_reads:
            certain.add(variant.sequence)
    ordered = sorted(reads, key=lambda sequence: (-exact[sequence], sequence))
    candidates = [s for s in ordered if reads[s] >= min_reads]
    of = _same_but_for_ends(candidates)
    candidates = [sequence for sequence in candidates if sequence not in of]
    source = sources(
        *encode(candidates),
        np.array([exact[sequence] for sequence in candidates], np.int64),
        np.array([sequence in certain for sequence in candidates], np.int64),
    )
    denoised = {s: candidates[n] for s, n in zip(candidates, source, strict=True)}
    of = {sequence: denoised[same] for sequence, same in of.items()} | denoised
    asvs = [candidates[n] for n in np.unique(source)]

    chimeras = {sequence for sequence in ordered if 2 * flagged[sequence] > reads[sequence]}
    of |= {sequence: sequence for sequence in chimeras if sequence not in of}
    rest = [sequence for sequence in ordered if sequence not in of]
    encoded = encode(asvs + rest)
    found = _nearest_asvs(bit_planes(*encoded), encoded.lengths, len(asvs))
    for sequence, near in zip(rest, found, strict=True):
        if near >= 0:
            of[sequence] = asvs[near]
        elif reads[sequence] >= min_reads / 2:
            of[sequence] = sequence
    return Asvs(of, chimeras)


def _same_but_for_ends(sequences: Sequence[str]) -> dict[str, str]:
    """The sequences that are an earlier one with a few bases more or less at its ends."""
    same: dict[str, str] = {}
    whole: set[str] = set()
    within: dict[int, str] = {}
    for sequence in sequences:
        ends = product(range(_END_SLACK + 1), repeat=2)
        parts = [sequence[start : len(sequence) - end] for start, end in ends]
        if other := within.get(hash(sequence)) or next(filter(whole.__contains__, parts), None):
            same[sequence] = other
        else:
            whole.add(sequence)
            for part in parts:
                within.setdefault(hash(part), sequence)
    return same


@njit
def _nearest_asvs(planes: Planes, lengths: Integers, count: int) -> Integers:
    """For each sequence after the first `count`, the nearest of those, or -1."""
    targets, sums = empty_targets(count, planes), np.empty(BLOCK, np.uint64)
    for number in range(count):
        set_target(targets, number, planes[number], lengths[number])
    found = np.empty(len(planes) - count, np.int64)
    for number in range(count, len(planes)):
        length = lengths[number]
        radius = int(RADIUS * length)
        found[number - count] = nearest(planes[number], length, targets, count, radius, sums)
    return found
