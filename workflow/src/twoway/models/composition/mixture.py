"""The model: a sample is a mixture of a few overdispersed types, and of `other`.

Its objective is the Kullback-Leibler divergence with the cost of each read capped, as in robust
NMF, plus a penalty for each partner. docs/composition.md gives the formulas.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.models.composition import kernels
from twoway.models.composition.kernels import TRACE
from twoway.models.composition.samples import Samples

_Z = 1.645  # of a 90% interval
_DESIGN_EFFECT = 2  # taxa rise and fall in groups, which a Dirichlet law does not allow for
_ABUNDANT = 0.1  # above this share, a taxon's tolerance falls as its relative spread does
_BLEND = 0.15  # a centre is a blend if other types, given room, would take this much of it
_BY_SAMPLE = ("tolerance", "dispersion", "weights", "divergence")
_SETTLED = 5e-3  # a round that moves less of every centre than this is the last


@dataclass(frozen=True)
class Mixtures:
    """Samples placed on centres, each sample with its own tolerance and overdispersion."""

    samples: Samples
    centres: Floats  # types by features
    ways: int
    tolerance: Floats
    dispersion: Floats
    weights: Floats  # samples by types
    divergence: Floats

    @classmethod
    def of(
        cls, samples: Samples, centres: Floats, ways: int, tolerance: Any, dispersion: Any = 0
    ) -> Self:
        """Place samples, all with the same tolerance and overdispersion."""
        zeros, weights = np.zeros(len(samples)), np.zeros((len(samples), len(centres)))
        by_sample = zeros + tolerance, zeros + dispersion, weights, zeros
        return cls(samples, centres, ways, *by_sample).placed()

    def extended_to(self, samples: Samples) -> Self:
        """Other samples on these centres, at the usual tolerance and overdispersion."""
        usual = np.median(self.tolerance), np.median(self.dispersion)
        return self.of(samples, self.centres, self.ways, *usual)

    def placed(self, *, select: bool = True, **changes: Any) -> Self:
        """The best weights after these changes. Unless `select`, samples gain no new types."""
        new = replace(self, **changes)
        weights, divergence = new.weights.copy(), np.empty(len(new.samples))
        kernels.improve_weights(*new._table, new.penalty, new.ways * select, weights, divergence)
        return replace(new, weights=weights, divergence=divergence)

    def with_type_parameters(self, tolerance: Floats, dispersion: Floats) -> Self:
        """Placed again, with the tolerance and overdispersion of the types that each one holds."""
        parts = self.weights + TRACE
        parts /= parts.sum(axis=1, keepdims=True)
        return self.placed(tolerance=parts @ tolerance, dispersion=parts**2 @ dispersion)

    def with_bounded_excess(self) -> Self:
        """With less tolerance wherever half a sample's worth of the claimed reads is not there."""
        now = self
        for _ in range(6):
            rows = np.flatnonzero(now.weights.sum(axis=1) - now.accounted > 0.5)
            if not len(rows):
                break
            part = now.take(rows).placed(tolerance=now.tolerance[rows] * 0.75)
            by_sample = {name: getattr(now, name).copy() for name in _BY_SAMPLE}
            for name, values in by_sample.items():
                values[rows] = getattr(part, name)
            now = replace(now, **by_sample)
        return now

    def take(self, rows: NDArray[Any]) -> Self:
        by_sample = {name: getattr(self, name)[rows] for name in _BY_SAMPLE}
        return replace(self, samples=self.samples.take(rows), **by_sample)

    def without(self, c: int) -> Self:
        centres, weights = np.delete(self.centres, c, 0), np.delete(self.weights, c, 1)
        return self.placed(centres=centres, weights=weights)

    def recentred(self, *, select: bool = False) -> Self:
        """One multiplicative update: each centre becomes the sum of the reads that it gave."""
        pull = self.samples.like(self.ratios).T @ (self.weights * self.samples.weight[:, None])
        sums = self.centres * (pull.T + TRACE)
        return self.placed(centres=sums / sums.sum(axis=1, keepdims=True), select=select)

    def converged(self, rounds: int) -> Self:
        """Alternate centres and weights. Choosing types is slower, so only some rounds do it."""
        now = self
        for _ in range(rounds):
            before, now = now, now.recentred().recentred().recentred(select=True)
            if moved(before.centres, now.centres) < _SETTLED:
                break
        return now

    def unblended(self) -> Floats:
        """The centres, any blend among them refitted with more partners, at a lower penalty."""
        free = self.placed(ways=1 if self.ways == 1 else 4, dispersion=self.dispersion / 4)
        centres = free.converged(4).centres
        blends = np.abs(centres - self.centres).sum(axis=1, keepdims=True) / 2 > _BLEND
        return np.where(blends, centres, self.centres)

    @property
    def penalty(self) -> Floats:
        """What a partner must gain: a quasi-likelihood ratio test at about the 5% level."""
        return 2 * (self.dispersion + 1 / self.samples.reads)

    @property
    def other(self) -> Floats:
        return np.maximum(1 - self.weights.sum(axis=1), 0)

    @property
    def accounted(self) -> Floats:
        """The part of each sample that its mixture has too."""
        return self.samples.sums(np.minimum(self.samples.shares.data, self.fitted))

    @property
    def leaders(self) -> NDArray[np.intp]:
        """Each sample's largest share, `other` being numbered after the types."""
        return np.column_stack([self.weights, self.other]).argmax(axis=1)

    @property
    def objective(self) -> float:
        partners = np.maximum(np.count_nonzero(self.weights, axis=1) - 1, 0)
        costs = self.divergence + self.penalty * partners
        return float(np.average(costs, weights=self.samples.weight))

    @cached_property
    def caps(self) -> Floats:
        """For each non-zero share, the multiple of its fitted share that the types can claim."""
        rows, seen = self.samples.rows, self.samples.shares.data
        by_nature = self.tolerance[rows] / np.sqrt(1 + seen / _ABUNDANT)
        return 1 + by_nature + 2 / np.sqrt(seen * self.samples.reads[rows])

    @cached_property
    def fitted(self) -> Floats:
        return kernels.fitted_shares(*self.samples.layout, self.centres.T.copy(), self.weights)

    @cached_property
    def ratios(self) -> Floats:
        return np.minimum(self.samples.shares.data / self.fitted, self.caps)

    @property
    def _table(self) -> tuple[Any, ...]:
        samples, by_feature = self.samples, self.centres.T.copy()
        return *samples.layout, samples.shares.data, self.caps, by_feature, samples.widest

    def dispersions(self) -> Floats:
        """Each type's overdispersion: the moment estimate for a Dirichlet-multinomial."""
        weights, samples, seen = self.weights, self.samples, self.samples.shares.data
        claimed = ((weights @ (self.centres @ self.centres.T)) * weights).sum(axis=1)
        squares = samples.sums(seen * (seen - 2 * self.fitted)) + claimed
        squares -= (weights.sum(axis=1) - claimed) / samples.reads
        # A centre of one taxon has next to no room to vary, which would divide by zero.
        design = weights**2 * np.maximum(1 - (self.centres**2).sum(axis=1), 0.05)
        pull = weights**2 * samples.weight[:, None]
        seen, expected = np.maximum(squares @ pull, TRACE), design.T @ pull
        dispersions = np.ones(len(self.centres))
        for _ in range(30):  # non-negative least squares, by multiplicative updates
            dispersions *= seen / (dispersions @ expected + TRACE)
        # A centre lies too near the few samples that made it, so each type borrows one from all.
        sizes = np.maximum(pull.sum(axis=0), 1)
        dispersions += (dispersions + np.median(dispersions)) / sizes
        return np.clip(dispersions, 5e-4, 1)  # PCR replicates vary about this much

    def bounds(self, dispersions: Floats) -> tuple[Floats, Floats]:
        """The ends of a 90% interval for each weight, and for `other` in a last column."""
        weights, reads = self.weights, self.samples.reads[:, None]
        scales = _DESIGN_EFFECT * weights**2 * dispersions + weights / reads
        variances = np.zeros_like(weights)
        kernels.variances(*self._table, weights, scales, variances)
        # An absent type could hide in the types that resemble it, and so in what is left of them.
        spread = _Z * np.sqrt(scales @ _confusion(self.centres) + reads**-2) * (weights == 0)
        hidden = (spread / (1 + spread) / _Z) ** 2
        lone = np.count_nonzero(weights, axis=1) < self.ways
        variances += hidden + (weights > 0) * (lone * hidden.max(axis=1))[:, None]
        shares = np.column_stack([weights, self.other])
        margins = _Z * np.sqrt(np.column_stack([variances, self.other * scales.sum(axis=1)]))
        # Part of `other` may be a type's own reads, the more so the more the type varies.
        strays = np.minimum(_Z * weights * np.sqrt(dispersions), self.other[:, None])
        own = np.column_stack([strays, -np.minimum(strays.sum(axis=1), self.other)])
        return shares - margins + np.minimum(own, 0), shares + margins + np.maximum(own, 0)


def _confusion(centres: Floats) -> Floats:
    """For types a and b, the variance of the share of b that one read of a seems to show."""
    rows = []
    for centre in centres:
        differences = centres - centre
        scores = differences / (centres + centre + TRACE)
        variance = np.maximum(scores**2 @ centre - (scores @ centre) ** 2, 0) + TRACE
        rows.append(variance / ((scores * differences).sum(axis=1) ** 2 + TRACE**2))
    return np.array(rows)


def moved(before: Floats, after: Floats) -> float:
    """The largest part of a centre that has changed."""
    return float(np.abs(after - before).sum(axis=1).max() / 2)
