"""The loops over non-zero counts, compiled.

A table comes as the three arrays of a CSR matrix of proportions. `centres` is features by types and
strictly positive. Only plain loops are used, since array expressions take seconds to compile.
"""

import math

import numpy as np
from numpy.typing import NDArray

from twoway.compiled import njit

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# Reordering sums lets the loops use vector instructions.
_compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})

_SHARE_TOLERANCE = 1e-6
_LEAST_GAIN = 1e-9  # nats; a smaller one is rounding error
_MOST_STEPS = 50


@_compiled
def _best_share(seen: Floats, base: Floats, other: Floats, share: float) -> float:
    """The likeliest share of `other` in a mixture with `base`, starting from a guess."""
    slope_at_0 = slope_at_1 = 0.0
    for j in range(len(seen)):
        change = seen[j] * (other[j] - base[j])
        slope_at_0 += change / base[j]
        slope_at_1 += change / other[j]
    if slope_at_0 <= _LEAST_GAIN:
        return 0.0
    if slope_at_1 >= -_LEAST_GAIN:
        return 1.0
    low, high = 0.0, 1.0
    for _ in range(_MOST_STEPS):
        if not low < share < high:
            share = (low + high) / 2
        slope = curvature = 0.0
        for j in range(len(seen)):
            ratio = (other[j] - base[j]) / (base[j] + share * (other[j] - base[j]))
            slope += seen[j] * ratio
            curvature += seen[j] * ratio * ratio
        if slope > 0:
            low = share
        else:
            high = share
        # Newton's step on share * (1 - share) * slope, a straight line if no feature is shared.
        step = slope / (curvature - slope * (1 - 2 * share) / (share * (1 - share)))
        if abs(step) < _SHARE_TOLERANCE and low <= share + step <= high:
            return share + step
        share += step
    return (low + high) / 2


@_compiled
def _blend(types: Floats, weights: Floats, size: int, blend: Floats) -> None:
    for j in range(size):
        blend[j] = 0.0
    for c in range(len(weights)):
        if weights[c] > 0:
            for j in range(size):
                blend[j] += weights[c] * types[c, j]


@_compiled
def _likelihood(seen: Floats, base: Floats, other: Floats, share: float) -> float:
    total = 0.0
    for j in range(len(seen)):
        total += seen[j] * math.log(base[j] + share * (other[j] - base[j]))
    return total


@_compiled
def _balance(seen: Floats, types: Floats, weights: Floats, work: Floats) -> None:
    """Make the non-zero weights the likeliest, by trading between two types at a time."""
    for _ in range(_MOST_STEPS):
        moved, trades = 0.0, 0
        for a in range(len(weights)):
            for b in range(a):
                if weights[a] > 0 and weights[b] > 0:
                    both, before = weights[a] + weights[b], weights[b]
                    weights[a], weights[b] = both, 0.0
                    _blend(types, weights, len(seen), work[0])
                    for j in range(len(seen)):
                        work[1, j] = work[0, j] + both * (types[b, j] - types[a, j])
                    weights[b] = both * _best_share(seen, work[0], work[1], before / both)
                    weights[a] = both - weights[b]
                    moved += abs(weights[b] - before)
                    trades += 1
        if trades < 2 or moved < 100 * _SHARE_TOLERANCE:
            return


@_compiled
def _exchange(
    seen: Floats, types: Floats, weights: Floats, ways: int, spare: Floats, work: Floats
) -> None:
    """Add a type, or swap one for another once there are `ways`, for as long as that helps."""
    k, size, newest = len(weights), len(seen), -1
    trial, slopes, blend = spare[0], spare[1], work[0]
    for _ in range(_MOST_STEPS):
        # The likelihood is concave, so only a type with an uphill slope can be in a better mixture.
        _blend(types, weights, size, blend)
        present, hopeful = 0, False
        for c in range(k):
            slope = 0.0
            if weights[c] > 0:
                present += 1
            else:
                for j in range(size):
                    slope += seen[j] * (types[c, j] - blend[j]) / blend[j]
            slopes[c] = slope
            hopeful |= slope > _LEAST_GAIN
        if not hopeful:
            return
        best = _likelihood(seen, blend, blend, 0.0) + _LEAST_GAIN
        leaving, entering, best_share = -1, -1, 0.0
        for out in range(-1, 0 if present < ways else k):
            if present == ways and (out < 0 or weights[out] == 0 or out == newest):
                continue
            rest = 1.0 if out < 0 else 1 - weights[out]
            for c in range(k):
                trial[c] = 0.0 if c == out else weights[c] / rest
            _blend(types, trial, size, blend)
            for c in range(k):
                if slopes[c] > _LEAST_GAIN:
                    share = _best_share(seen, blend, types[c], 0.5)
                    likelihood = _likelihood(seen, blend, types[c], share)
                    if likelihood > best:
                        best, leaving, entering, best_share = likelihood, out, c, share
        if entering < 0:
            return
        rest = 1.0 if leaving < 0 else 1 - weights[leaving]
        for c in range(k):
            weights[c] *= 0.0 if c == leaving else (1 - best_share) / rest
        weights[entering], newest = best_share, entering
        _balance(seen, types, weights, work)


@_compiled
def improve_weights(
    starts: Integers,
    features: Integers,
    shares: Floats,
    centres: Floats,
    weights: Floats,
    ways: int,
) -> None:
    """Improve each sample's weights in place. With `ways` above 1, it may also change types."""
    k, widest = centres.shape[1], 0
    for i in range(len(weights)):
        widest = max(widest, starts[i + 1] - starts[i])
    types, work, spare = np.empty((k, widest)), np.empty((2, widest)), np.empty((2, k))
    for i in range(len(weights)):
        seen = shares[starts[i] : starts[i + 1]]
        for c in range(k):
            if ways > 1 or weights[i, c] > 0:
                for j in range(len(seen)):
                    types[c, j] = centres[features[starts[i] + j], c]
        _balance(seen, types, weights[i], work)
        if ways > 1:
            _exchange(seen, types, weights[i], ways, spare, work)


@_compiled
def fitted_shares(starts: Integers, features: Integers, centres: Floats, weights: Floats) -> Floats:
    """The share that each sample's mixture gives to each feature seen in it."""
    fitted = np.zeros(len(features))
    for i in range(len(weights)):
        for c in range(centres.shape[1]):
            if weights[i, c] > 0:
                for entry in range(starts[i], starts[i + 1]):
                    fitted[entry] += weights[i, c] * centres[features[entry], c]
    return fitted


@_compiled
def allot(
    starts: Integers, features: Integers, ratios: Floats, weights: Floats, totals: Floats
) -> None:
    """Add `ratios.T @ weights` to `totals`, skipping the weights that are 0, as most are."""
    for i in range(len(weights)):
        for c in range(weights.shape[1]):
            if weights[i, c] > 0:
                for entry in range(starts[i], starts[i + 1]):
                    totals[c, features[entry]] += weights[i, c] * ratios[entry]
