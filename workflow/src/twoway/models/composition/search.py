"""Adding types one at a time, for as long as the model misses a community that recurs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.models.composition.kernels import TRACE
from twoway.models.composition.mixture import Mixtures
from twoway.models.composition.samples import Samples

#: The tolerance of all types during the search, so that its fits can be compared.
TOLERANCE = 6.0
#: A sample needs a type that lowers its divergence by this much, in nats a read.
NEEDED_GAIN = 0.25
_WORST_SAMPLES = 600  # new types are sought among these
_ROUNDS = 3


@dataclass(frozen=True)
class Level:
    """The best fit with some k, and the evidence for its newest type."""

    mixtures: Mixtures
    subjects: int  # who need that type
    recurs: bool


def search(start: Mixtures, most: int, starts: int, *, stop_early: bool) -> list[Level]:
    """Fits with 1, 2, ... types, by floating forward selection. No step is random.

    It goes one past `most`, since a fit is often bettered by dropping a type from the next.
    """
    levels = [Level(start.converged(_ROUNDS), len(set(start.samples.subjects)), True)]
    exchanges = 0
    while len(levels) <= most and (levels[-1].recurs or not stop_early):
        last = levels[-1].mixtures
        dispersions = last.placed(dispersion=0 * last.dispersion).dispersions()
        last = last.with_type_parameters(np.full(len(levels), TOLERANCE), dispersions)
        new = _grown(last, starts)
        smaller, spare = _pruned(new, last) if exchanges < 2 * most else (None, False)
        if smaller:
            levels[-1] = replace(new if new.recurs else levels[-1], mixtures=smaller)
        if spare:
            exchanges += 1
        else:
            levels.append(new)
    return levels


def _pruned(new: Level, last: Mixtures) -> tuple[Mixtures | None, bool]:
    """The new fit less an older type, if that beats the last fit, and whether it was spare."""
    grown, older = new.mixtures, range(len(last.centres))
    if len(older) == 1:
        return None, False
    losses, typical = zip(*(loss_without(grown, c) for c in older), strict=True)
    if new.recurs and min(typical) < NEEDED_GAIN / 3:  # it has become a blend of the others
        return grown.without(int(np.argmin(typical))).converged(_ROUNDS - 1), True
    weakest = int(np.argmin(np.sum(losses, axis=1)))
    _, needed = _recurs(last.samples, losses[weakest], True, last.samples)
    if new.recurs or not needed:
        smaller = grown.without(weakest).converged(_ROUNDS - 1)
        if smaller.objective < 0.99 * last.objective:
            return smaller, not needed
    return None, False


def loss_without(mixtures: Mixtures, c: int) -> tuple[Floats, float]:
    """The rise in each sample's divergence without type c, and its median where c leads."""
    rows, loss = mixtures.weights[:, c] > 0, np.zeros(len(mixtures.samples))
    loss[rows] = mixtures.take(rows).without(c).divergence - mixtures.divergence[rows]
    led = loss[mixtures.leaders == c]
    return loss, float(np.median(led)) if len(led) else 0.0


def _recurs(
    samples: Samples, gains: Floats, unnamed: NDArray[np.bool_] | bool, study: Samples
) -> tuple[int, bool]:
    """The subjects who need a type with these gains, and whether they are enough for the study.

    One subject is enough if 1% of all samples, and at least 2, would otherwise have no type.
    """
    needing = gains > NEEDED_GAIN + 5 / samples.reads  # a few reads can gain by chance
    subjects = len(set(samples.subjects[needing].tolist()))
    common = (needing & unnamed).sum() >= max(2, len(study) / 100)
    return subjects, bool(subjects >= study.subjects_needed or common)


def _grown(last: Mixtures, starts: int) -> Level:
    """The fit with one more type: of those that recur, if any does, the one that gains most.

    A candidate is the mean of a group of samples, gathered around a badly fitted one. Each sample's
    gain is cross-validated, with its own subject left out of that mean.
    """
    misfit = last.divergence * last.samples.weight
    rows = np.argsort(-misfit, kind="stable")[:_WORST_SAMPLES]
    worst, unnamed = last.take(rows), last.other[rows] > 0.5
    # What a blend of more types would describe is no new community.
    blended = worst.divergence - worst.placed(ways=4, dispersion=0 * worst.dispersion).divergence
    samples, (offsets, features) = worst.samples, worst.samples.layout
    seen, dense = samples.shares.data, samples.shares.toarray()
    # Samples without a type count one by one, as in the second rule of `_recurs`.
    _, units = np.unique(np.where(unnamed, -1 - rows, samples.subjects), return_inverse=True)
    _, cells = np.unique(units[samples.rows] * (features.max() + 1) + features, return_inverse=True)

    def gains_from(sums: Floats, sizes: Floats) -> Floats:
        fitted = np.maximum(sums, 0) / np.maximum(sizes, 1e-6)[samples.rows] + TRACE
        ratios = np.minimum(seen / fitted, worst.caps)
        costs = np.add.reduceat(seen * np.log(ratios) - ratios * fitted, offsets[:-1]) + 1
        return worst.divergence - costs

    candidates: list[tuple[bool, Any, int, Floats]] = []
    untried = np.ones(len(rows), bool)
    for start in range(4 * starts):
        if not untried.any():
            break
        first = untried.argmax()
        gains = gains_from(dense[first, features], np.ones(len(rows)))
        # The end of a series of mixtures may be one sample, which no group's mean can reach.
        candidates.append((False, np.maximum(gains, 0) @ samples.weight, 0, dense[first]))
        # Where each sample has taxa of its own, only a wide group shows what they have in common.
        members, wide = gains > 0, start % 8 == 3
        members[[first, *np.argsort(-gains, kind="stable")[: 2 + wide * len(rows) // 4]]] = True
        untried &= ~members | wide
        for _ in range(3):
            weight = members * samples.weight
            total, own = weight[members] @ dense[members], weight[samples.rows] * seen
            gains = held_out = gains_from(total[features] - own, weight.sum() - weight)
            if units.max() + 1 < len(units) and (gains > NEEDED_GAIN).sum() > 1:
                own, sizes = np.bincount(cells, own)[cells], np.bincount(units, weight)[units]
                held_out = gains_from(total[features] - own, weight.sum() - sizes)
            subjects, recurs = _recurs(samples, held_out - blended, unnamed, last.samples)
            candidates.append((recurs, np.maximum(gains, 0) @ samples.weight, subjects, total))
            members, before = gains > (0 if wide else worst.divergence / 4), members
            if not members.any() or np.array_equal(members, before):
                break
    recurs, _, subjects, total = max(candidates, key=lambda candidate: candidate[:2])
    centres = np.vstack([last.centres, total / total.sum()])
    # A multiplicative update cannot bring back a taxon that a centre has lost.
    centres = 0.9 * centres + 0.1 * last.samples.average
    grown = last.placed(centres=centres, weights=np.pad(last.weights, ((0, 0), (0, 1))))
    return Level(grown.converged(_ROUNDS), subjects, recurs)
