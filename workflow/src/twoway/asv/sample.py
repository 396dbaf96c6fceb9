"""One sample's amplicons, denoised to a few sequences that its reads are counted back to."""

from typing import NamedTuple

import numpy as np

from twoway.arrays import Floats, Integers
from twoway.asv.chimeras import RAGGED, are_chimeras
from twoway.asv.distance import BLOCK, Planes, empty_targets, nearest, set_target
from twoway.asv.encoding import Bytes, Encoded, bit_planes, bounds_of, encode
from twoway.asv.unoise import sources
from twoway.compiled import njit

#: A read counts for the nearest sequence within this share of its bases, plus its expected errors.
RADIUS = 0.03
#: Fewer reads than this are as likely to have strayed from another sample of the run.
_FEWEST_READS = 3
#: Bounds the time that a library of unrelated reads takes.
_MOST_SEEDS = 4096


class Variant(NamedTuple):
    sequence: str
    reads: int
    exact: int  # reads that show this very sequence
    chimeric: int  # reads in samples where it looks like a chimera


def denoise(
    amplicons: Encoded, errors: Floats, *, max_errors: float, min_reads: int, ragged: bool
) -> list[Variant]:
    """The true sequences and chimeras among the reads, most abundant first.

    Candidates are the sequences read twice with at most `max_errors` expected errors, or
    `min_reads` times at any quality. `ragged` says that the reads stop short of the far primer.
    """
    planes, lengths = bit_planes(*amplicons), amplicons.lengths
    unique_of, firsts, hashes = _dereplicate(planes, lengths)
    abundances = np.bincount(unique_of)
    good = np.bincount(unique_of, errors <= max_errors)
    mean_errors = np.bincount(unique_of, errors) / abundances

    # Ties are ordered by the sequence's hash, so that the order of the reads does not matter.
    candidates = np.flatnonzero((good >= 2) | (abundances >= min_reads))
    candidates = candidates[np.lexsort((hashes[candidates], -abundances[candidates]))]
    cluster_of = np.full(len(firsts), -1)
    cluster_of[candidates] = np.arange(len(candidates))
    ends = bounds_of(lengths[firsts[candidates]])
    means = Encoded(_mean_codes(*amplicons, cluster_of[unique_of], ends), ends)
    source = sources(*means, abundances[candidates], np.zeros_like(candidates))
    cluster_of[candidates] = source
    centroids = np.unique(source)

    rest = np.flatnonzero(cluster_of < 0)
    rest = rest[np.lexsort((hashes[rest], mean_errors[rest].round(6), -abundances[rest]))]
    found, seeds = _count_back(
        planes, lengths, firsts[candidates[centroids]], firsts[rest], mean_errors[rest]
    )
    seeded = len(candidates) + np.arange(len(seeds))
    cluster_of[rest] = np.concatenate([centroids, seeded, [-1]])[found]
    clusters = cluster_of[unique_of]
    reads = np.bincount(clusters + 1, minlength=len(candidates) + len(seeds) + 1)[1:]

    # A taxon whose reads are all poor has no two alike, but their consensus is still exact.
    members = np.maximum(clusters - len(candidates), -1)
    agreed = _consensus(amplicons, members, lengths[seeds])
    excess = _excess_differences(*amplicons, errors, members, *agreed)
    explained = (reads[seeded] >= min_reads) & (excess <= reads[seeded] / 2)
    exact = np.concatenate([abundances[candidates], np.where(explained, reads[seeded], 0)])

    texts = means.texts() + agreed.texts()
    order = sorted(
        np.flatnonzero((exact > 0) & (reads >= _FEWEST_READS)).tolist(),
        key=lambda n: (-reads[n], texts[n]),
    )
    chimeric = are_chimeras(*encode([texts[n] for n in order]), reads[order], RAGGED * ragged)
    return [
        Variant(texts[n], int(reads[n]), int(exact[n]), int(reads[n] * flag))
        for n, flag in zip(order, chimeric, strict=True)
    ]


@njit
def _dereplicate(planes: Planes, lengths: Integers) -> tuple[Integers, Integers, Planes]:
    """The number of each read's sequence; and of each sequence, its first read and its hash."""
    bits = int(np.log2(len(planes) + 1)) + 2
    table = np.full(1 << bits, -1, np.int32)
    unique_of, firsts = np.empty(len(planes), np.int64), np.empty(len(planes), np.int64)
    hashes, count = np.empty(len(planes), np.uint64), 0
    for read in range(len(planes)):
        mixed, words = np.uint64(lengths[read]), 2 * (lengths[read] // 64 + 1)
        for word in range(words):
            mixed = (mixed ^ mixed >> np.uint64(29) ^ planes[read, word]) * np.uint64(
                0x9E3779B97F4A7C15
            )
        slot = np.int64(mixed >> np.uint64(64 - bits))
        while table[slot] >= 0:
            unique = table[slot]
            same = hashes[unique] == mixed and lengths[firsts[unique]] == lengths[read]
            for word in range(words if same else 0):
                same &= planes[firsts[unique], word] == planes[read, word]
            if same:
                break
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] < 0:
            table[slot] = count
            firsts[count], hashes[count] = read, mixed
            count += 1
        unique_of[read] = table[slot]
    return unique_of, firsts[:count], hashes[:count]


@njit
def _count_back(
    planes: Planes, lengths: Integers, centroids: Integers, reads: Integers, errors: Floats
) -> tuple[Integers, Integers]:
    """The nearest centroid of each of these reads; and the seeds, numbered after the centroids.

    A read near no centroid joins the nearest seed, or else becomes one.
    """
    targets, seeded = empty_targets(len(centroids), planes), empty_targets(_MOST_SEEDS, planes)
    for number, centroid in enumerate(centroids):
        set_target(targets, number, planes[centroid], lengths[centroid])
    found, seeds, count = np.empty(len(reads), np.int64), np.empty(_MOST_SEEDS, np.int64), 0
    sums = np.empty(BLOCK, np.uint64)
    for number, read in enumerate(reads):
        own, length = planes[read], lengths[read]
        radius = int(RADIUS * length + errors[number])
        found[number] = nearest(own, length, targets, len(centroids), radius, sums)
        if found[number] < 0:
            # A seed has errors of its own, though no more than this read is expected to.
            seed = nearest(own, length, seeded, count, radius + int(errors[number]), sums)
            if seed < 0 and count < _MOST_SEEDS:
                set_target(seeded, count, own, length)
                seed, seeds[count] = count, read
                count += 1
            if seed >= 0:
                found[number] = len(centroids) + seed
    return found, seeds[:count]


@njit
def _mean_codes(codes: Bytes, bounds: Integers, groups: Integers, ends: Integers) -> Bytes:
    """For each group of identical reads, their bases with the mean quality, rounded up."""
    means, sums = np.empty(ends[-1], np.uint8), np.zeros(ends[-1], np.int32)
    sizes, examples = np.zeros(len(ends) - 1, np.int64), np.empty(len(ends) - 1, np.int64)
    for read, group in enumerate(groups):
        if group >= 0:
            own, total = codes[bounds[read] : bounds[read + 1]], sums[ends[group] :]
            for place in range(len(own)):
                total[place] += own[place] >> 2
            sizes[group] += 1
            examples[group] = read
    for group, size in enumerate(sizes):
        own, total = codes[bounds[examples[group]] :], sums[ends[group] : ends[group + 1]]
        target = means[ends[group] :]
        for place in range(len(total)):
            target[place] = np.int32(np.ceil(total[place] / size)) << 2 | own[place] & 3
    return means


def _consensus(reads: Encoded, groups: Integers, lengths: Integers) -> Encoded:
    """For each group of equally long reads, the best supported bases and their mean quality."""
    bounds = bounds_of(lengths)
    members = np.flatnonzero(groups >= 0)
    order = members[np.argsort(groups[members], kind="stable")]
    starts = np.searchsorted(groups[order], np.arange(len(lengths) + 1))
    return Encoded(_vote(*reads, order, starts, bounds), bounds)


@njit
def _vote(
    codes: Bytes, bounds: Integers, order: Integers, starts: Integers, ends: Integers
) -> Bytes:
    agreed = np.empty(ends[-1], np.uint8)
    for group in range(len(ends) - 1):
        target = agreed[ends[group] : ends[group + 1]]
        support = np.zeros((4, len(target)), np.int32)
        a, c, t, g = support[0], support[1], support[2], support[3]
        for read in order[starts[group] : starts[group + 1]]:
            own = codes[bounds[read] : bounds[read + 1]]
            for place in range(len(own)):
                base, quality = np.uint8(own[place] & 3), np.uint8(own[place] >> 2)
                a[place] += np.int32(quality if base == 0 else 0)
                c[place] += np.int32(quality if base == 1 else 0)
                t[place] += np.int32(quality if base == 2 else 0)
                g[place] += np.int32(quality if base == 3 else 0)
        size = starts[group + 1] - starts[group]
        for place in range(len(target)):
            best = 0
            for other in range(1, 4):
                if support[other, place] > support[best, place]:
                    best = other
            target[place] = (support[best, place] + size - 1) // size << 2 | best
    return agreed


@njit
def _excess_differences(
    codes: Bytes, bounds: Integers, errors: Floats, groups: Integers, agreed: Bytes, ends: Integers
) -> Floats:
    """How many more bases of each group's reads differ from its consensus than errors explain."""
    excess = np.zeros(len(ends) - 1)
    for read, group in enumerate(groups):
        if group >= 0:
            own, other = codes[bounds[read] : bounds[read + 1]], agreed[ends[group] :]
            differences = 0
            for place in range(len(own)):
                differences += (own[place] ^ other[place]) & 3 != 0
            excess[group] += differences - errors[read]
    return excess
