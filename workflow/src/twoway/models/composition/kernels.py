"""The loops over non-zero counts, compiled.

A table comes as the three arrays of a CSR matrix of proportions, and `centres` is features by
types. For one sample, `seen` has its proportions, `caps` their tolerances, and `types` the centres
on its features. Only plain loops are used, since array expressions take seconds to compile.
"""

import math

import numpy as np

from twoway.arrays import Floats, Integers
from twoway.compiled import njit

# Reordering sums lets the loops use vector instructions.
_compiled = njit(error_model="numpy", fastmath={"reassoc", "contract"})

TRACE = 1e-12  # added to every fitted proportion, so that ratios are finite
_SETTLED, _NEGLIGIBLE, _MOST_STEPS = 1e-3, 1e-4, 100
_TRIES = 3  # absent types that may fail to improve a mixture before it is left as it is


@_compiled
def _blend(types: Floats, weights: Floats, size: int, blend: Floats, held: Integers) -> int:
    """Fill `blend` with the mixture and `held` with its types, and count them."""
    count = 0
    for j in range(size):
        blend[j] = TRACE
    for c in range(len(weights)):
        if weights[c] > 0:
            held[count] = c
            count += 1
            for j in range(size):
                blend[j] += weights[c] * types[c, j]
    return count


@_compiled
def _newton(
    seen: Floats, caps: Floats, types: Floats, held: Integers, count: int, work: Floats, out: Floats
) -> None:
    """Invert the information matrix of the held types into `out`, with Newton's step beside it."""
    blend, ratios, scaled = work[0], work[1], work[2]
    for j in range(len(seen)):
        ratios[j] = min(seen[j] / blend[j], caps[j])
    for a in range(count):
        slope = -1.0
        for j in range(len(seen)):
            slope += types[held[a], j] * ratios[j]
            scaled[j] = types[held[a], j] * ratios[j] / blend[j]
        out[a, count] = slope
        for b in range(a + 1):
            total = 0.0
            for j in range(len(seen)):
                total += scaled[j] * types[held[b], j]
            out[a, b] = out[b, a] = total
        out[a, a] += 1e-6  # two types may be the same
    for a in range(count):  # Gauss-Jordan elimination, in place
        pivot, out[a, a] = out[a, a], 1.0
        for c in range(count + 1):
            out[a, c] /= pivot
        for b in range(count):
            if b != a:
                factor, out[b, a] = out[b, a], 0.0
                for c in range(count + 1):
                    out[b, c] -= factor * out[a, c]


@_compiled
def _solve(
    seen: Floats,
    caps: Floats,
    types: Floats,
    weights: Floats,
    held: Integers,
    work: Floats,
    inverse: Floats,
) -> tuple[float, int]:
    """Make the non-zero weights the best ones. Gives the divergence, and how many are left."""
    blend, moved = work[0], 1.0
    count = _blend(types, weights, len(seen), blend, held)
    for _ in range(_MOST_STEPS):
        if moved < _SETTLED:
            break
        _newton(seen, caps, types, held, count, work, inverse)
        length, moved = 1.0, 0.0
        for a in range(count):  # no step takes more than nine tenths of a weight
            length = min(length, 0.9 * weights[held[a]] / max(-inverse[a, count], TRACE))
        for a in range(count):
            moved = max(moved, abs(inverse[a, count]) / math.sqrt(weights[held[a]]))
            weights[held[a]] += length * inverse[a, count]
            if weights[held[a]] < _NEGLIGIBLE:
                weights[held[a]] = 0.0
        count = _blend(types, weights, len(seen), blend, held)
    divergence = 0.0
    for j in range(len(seen)):
        ratio = min(seen[j] / blend[j], caps[j])
        divergence += seen[j] * math.log(ratio) - ratio * blend[j]
    for a in range(count):
        divergence += weights[held[a]]
    return divergence, count


@_compiled
def _gather(centres: Floats, features: Integers, types: Floats) -> None:
    for j in range(len(features)):
        for c in range(len(types)):
            types[c, j] = centres[features[j], c]


@_compiled
def _entry_scores(
    seen: Floats,
    caps: Floats,
    types: Floats,
    weights: Floats,
    held: Integers,
    blend: Floats,
    out: Floats,
) -> None:
    """How much of what a mixture leaves over each absent type could give; 0 if it cannot help."""
    _blend(types, weights, len(seen), blend, held)
    for c in range(len(weights)):
        slope, overlap = -1.0, 0.0
        for j in range(len(seen)):
            slope += types[c, j] * min(seen[j] / blend[j], caps[j])
            overlap += min(max(seen[j] - blend[j], 0.0), types[c, j])
        out[c] = overlap if slope > 1e-3 and weights[c] == 0 else 0.0


@_compiled
def improve_weights(
    starts: Integers,
    features: Integers,
    shares: Floats,
    tolerances: Floats,
    centres: Floats,
    widest: int,
    penalties: Floats,
    ways: int,
    weights: Floats,
    divergences: Floats,
) -> None:
    """Improve each sample's weights in place, by stepwise selection of at most `ways` types.

    Each type after the first must lower the divergence by the sample's penalty. With `ways` 0, the
    samples keep the types that they have.
    """
    k = centres.shape[1]
    types, work, inverse = np.empty((k, widest)), np.empty((3, widest)), np.empty((k, k + 1))
    held, spare = np.empty(k, np.int64), np.empty((3, k))
    scores, wider, trial = spare[0], spare[1], spare[2]
    for i in range(len(weights)):
        start, end, best = starts[i], starts[i + 1], weights[i]
        seen, caps = shares[start:end], tolerances[start:end]
        _gather(centres, features[start:end], types)
        divergences[i], count = _solve(seen, caps, types, best, held, work, inverse)
        cost = divergences[i] + penalties[i] * max(count - 1, 0)
        failures = -1 if count > 1 else 0  # the move numbered -1 brings no type in
        # So small a share could not pay its penalty. A large one may replace a type for nothing.
        floor = 1e-3 + min(penalties[i] / 4, 0.25)
        while ways and failures < _TRIES:
            if failures == 0:
                _entry_scores(seen, caps, types, best, held, work[0], scores)
            entering = least = -1
            for c in range(k):
                wider[c] = best[c]
                if failures >= 0 and scores[c] > (scores[entering] if entering >= 0 else floor):
                    entering = c
            if entering >= 0:
                wider[entering], scores[entering] = scores[entering], 0.0
            elif failures >= 0:
                break
            failures += 1
            divergence, count = _solve(seen, caps, types, wider, held, work, inverse)
            if divergence + penalties[i] * max(count - 2, 0) >= cost:
                continue
            for c in range(k):
                if wider[c] > 0 and c != entering and (least < 0 or wider[c] < wider[least]):
                    least = c
            # The wider mixture, then that less one type: any of a few, or else the least.
            for leaving in range(-1, k if count > 1 else 0):
                if leaving >= 0 and (
                    leaving == entering or not wider[leaving] or (count > 3 and leaving != least)
                ):
                    continue
                for c in range(k):
                    trial[c] = 0.0 if c == leaving else wider[c]
                size = count
                if leaving >= 0:
                    divergence, size = _solve(seen, caps, types, trial, held, work, inverse)
                if size <= ways and divergence + penalties[i] * max(size - 1, 0) < cost - 1e-6:
                    cost = divergence + penalties[i] * max(size - 1, 0)
                    divergences[i] = divergence
                    failures = -1 if entering < 0 and size > 1 else 0
                    for c in range(k):
                        best[c] = trial[c]


@_compiled
def variances(
    starts: Integers,
    features: Integers,
    shares: Floats,
    tolerances: Floats,
    centres: Floats,
    widest: int,
    weights: Floats,
    scales: Floats,
    out: Floats,
) -> None:
    """The sandwich variance of each non-zero weight.

    What a type gives to a sample varies as one read from it does, times `scales` for the two.
    """
    k = centres.shape[1]
    types, work, inverse = np.empty((k, widest)), np.empty((3, widest)), np.empty((k, k + 1))
    held, blend, ratios, influence = np.empty(k, np.int64), work[0], work[1], work[2]
    for i in range(len(weights)):
        start, end = starts[i], starts[i + 1]
        _gather(centres, features[start:end], types)
        count = _blend(types, weights[i], end - start, blend, held)
        _newton(shares[start:end], tolerances[start:end], types, held, count, work, inverse)
        for a in range(count):
            for j in range(end - start):
                influence[j] = 0.0
            for b in range(count):
                for j in range(end - start):
                    influence[j] += inverse[a, b] * types[held[b], j] / blend[j]
            for b in range(count):
                total = 0.0
                for j in range(end - start):
                    total += types[held[b], j] * ratios[j] * (influence[j] - (a == b)) ** 2
                out[i, held[a]] += scales[i, held[b]] * total


@_compiled
def fitted_shares(starts: Integers, features: Integers, centres: Floats, weights: Floats) -> Floats:
    """The share that each sample's mixture gives to each feature seen in it."""
    fitted = np.full(len(features), TRACE)
    for i in range(len(weights)):
        for c in range(centres.shape[1]):
            if weights[i, c] > 0:
                for entry in range(starts[i], starts[i + 1]):
                    fitted[entry] += weights[i, c] * centres[features[entry], c]
    return fitted
