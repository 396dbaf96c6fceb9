"""Learning types from samples, and placing samples on them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.errors import TwowayError
from twoway.models.composition.kernels import TRACE
from twoway.models.composition.mixture import Mixtures, moved
from twoway.models.composition.samples import Samples
from twoway.models.composition.search import TOLERANCE, Level, search
from twoway.models.result import cluster_names, tolerance_of

MOST_ROUNDS = 8
_MOST_SAMPLES = 3000  # the types are learnt from these; all samples are then placed
_USUAL_OTHER = 0.1  # the most that a type leaves of its median sample


@dataclass(frozen=True)
class Types:
    """All that a sample's shares depend on, besides the sample."""

    centres: pd.DataFrame  # types by features
    dispersion: Floats  # each type's overdispersion
    tolerance: Floats  # how far beyond a taxon's expected share each type can claim reads
    ways: int

    def place(self, samples: Samples) -> tuple[Mixtures, Mixtures]:
        """The mixtures, and those that the most lenient reading of the samples gives."""
        centres = self.centres.to_numpy(np.float64)
        lenient = Mixtures.of(samples, centres, self.ways, self.tolerance.max())
        placed = lenient.with_type_parameters(self.tolerance, self.dispersion)
        return placed.with_bounded_excess(), lenient

    def reordered(self, order: NDArray[np.intp]) -> Self:
        centres = self.centres.iloc[order].set_axis(self.centres.index)
        return type(self)(centres, self.dispersion[order], self.tolerance[order], self.ways)


@dataclass(frozen=True)
class Learnt:
    types: Types
    objective: list[float]  # by round
    levels: list[Level]  # the search, on the pooled samples
    pooled: Samples
    features: NDArray[np.intp]  # the first columns of the pooled samples

    @property
    def found(self) -> Mixtures:
        """The level of the search that the types came from."""
        return self.levels[len(self.types.centres) - 1].mixtures


def learn(
    samples: Samples, k: int | None, *, max_k: int, ways: int, starts: int, rounds: int
) -> Learnt:
    """Fit k types. If k is None, fit as many as there are communities that recur."""
    if (k or 1) > len(samples):
        raise TwowayError(f"k = {k} is more than the {len(samples)} samples with reads: lower k")
    features, pooled = samples.pooled()
    rows = pooled.spaced(_MOST_SAMPLES)
    sketch = pooled.take(rows)
    start = Mixtures.of(sketch, sketch.average[None], ways, TOLERANCE)
    levels = search(start, k or min(max_k, len(rows)), starts, stop_early=k is None)
    k = k or max(k for k, level in enumerate(levels[:max_k], 1) if level.recurs)
    types, objective = _refined(levels[k - 1].mixtures, samples.take(rows), rounds)
    return Learnt(types, objective, levels, pooled, features)


def _refined(found: Mixtures, samples: Samples, rounds: int) -> tuple[Types, list[float]]:
    """The types on all features, each with its own overdispersion and tolerance."""
    sums = (samples.shares.T @ ((found.weights**2 + TRACE) * samples.weight[:, None])).T
    centres = sums / sums.sum(axis=1, keepdims=True)
    now = replace(found, samples=samples, centres=centres).placed(select=False).recentred()
    widening, objective = np.ones(len(centres)), []
    for done in range(rounds + 1):
        # With every partner allowed, a type's spread cannot grow to swallow the mixtures beside it.
        tolerance, zeros = np.full(len(samples), TOLERANCE), np.zeros(len(samples))
        lenient = now.placed(tolerance=tolerance, dispersion=zeros)
        dispersion = lenient.dispersions()
        tolerance = widening * tolerance_of(dispersion)
        now = lenient.with_type_parameters(tolerance, dispersion)
        objective.append(now.objective)
        # Where every sample has taxa of its own, as in the gut, those are part of the type.
        usual = [
            np.quantile(now.other, 0.5, weights=held**2 + TRACE, method="inverted_cdf")
            for held in now.weights.T
        ]
        factor = np.clip(np.divide(usual, _USUAL_OTHER), 1, 3)
        if done == rounds or (done and moved(centres, now.centres) < 5e-3 and factor.max() < 1.1):
            break
        widening, centres, now = widening * factor, now.centres, now.recentred().recentred()
    labelled = pd.DataFrame(now.unblended().round(12), cluster_names(len(centres)))
    return Types(labelled, dispersion, tolerance, found.ways), objective


def support(mixtures: Mixtures, resamples: int, seed: int) -> Floats:
    """How well each type holds when refitted to half of the subjects.

    This is the mean Jaccard index between its weights and those under each refitted model. A half
    in which the type leads no sample scores 0.
    """
    random, weights = np.random.default_rng(seed), mixtures.weights
    own, subjects = pd.factorize(mixtures.samples.subjects)
    if len(subjects) < 2:
        return np.full(weights.shape[1], np.nan)
    scores, half = [], np.ones(len(own), bool)
    for done in range(resamples):
        half = ~half if done % 2 else random.permutation(len(subjects))[own] % 2 == 0
        again = mixtures.placed(centres=mixtures.take(half).converged(2).centres).weights
        shared, either = np.minimum(weights, again).sum(0), np.maximum(weights, again).sum(0)
        present = np.isin(range(weights.shape[1]), mixtures.leaders[half])
        scores.append(present * shared / (either + TRACE))
    return np.mean(scores, axis=0)
