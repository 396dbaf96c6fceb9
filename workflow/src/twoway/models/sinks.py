"""Types that are known from samples of them, such as a transplant's donor.

A fitted type learns its tolerance from many samples. A sink may hold a source's very DNA, what has
become of it months later, or another community of its habitat. So here each sink sets its own
tolerance. docs/known.md gives the reasons, and how the constants were calibrated.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.models.composition.kernels import TRACE
from twoway.models.composition.learning import Types
from twoway.models.composition.mixture import Mixtures
from twoway.models.composition.samples import Samples

_STRICT, _OF_REPLICATES, _OF_DRIFT = 0.01, 0.4, 2.0  # tolerances
_NOISE = 0.025  # with less `other` than this, a sink shows no unknown source
_MOST_MIMICS = 10  # the most similar sources, which are tried as parts of each one
_SAME = 0.02  # two compositions that differ by less, in Yue-Clayton's terms, are as good as one


@dataclass(frozen=True)
class _Sinks(Mixtures):
    drift: Floats | None = None  # the part of the sources' share that a strict reading takes away
    #: More tolerance, for each non-zero share, from the sources that have its taxon.
    latitude: Floats | float = 0.0

    @cached_property
    def caps(self) -> Floats:
        """In a diverse source most taxa expect under one read, so a lone read is no excess."""
        samples = self.samples
        lone = 10 / (samples.shares.data * samples.reads[samples.rows]) ** 2
        return super().caps + lone + self.latitude

    def bounds(self, dispersions: Floats) -> tuple[Floats, Floats]:
        """The model's intervals, widened for what one source can be mistaken for another."""
        weights, other = self.weights, self.other[:, None]
        # One sample shows no variation, but a sink that is much unlike its sources does.
        low, high = super().bounds(np.maximum(dispersions, 0.03 * other))
        overlap = np.array(
            [np.minimum(centre, self.centres).sum(axis=1) for centre in self.centres]
        )
        np.fill_diagonal(overlap, 0)
        closest = overlap.max(axis=1)
        # An unknown source is taken to resemble each known one as much as the others do.
        lent = weights * np.sqrt(other) * (0.25 + 5 * closest**2)
        assert self.drift is not None
        strayed = np.sqrt(other * self.drift[:, None])
        borrowed = 1.8 * np.sqrt(other) * closest * (weights @ overlap)
        down = np.hstack([lent, 1.6 * strayed])
        gained = 1.5 * strayed * np.sqrt(weights + 0.01) + borrowed
        up = np.hstack([gained, lent.sum(axis=1, keepdims=True)])
        shares = np.hstack([weights, other])
        return shares - np.hypot(shares - low, down), shares + np.hypot(high - shares, up)


@dataclass(frozen=True)
class Sources(Types):
    sizes: Floats | int = 1  # the samples of each

    @classmethod
    def of(cls, types: Types, sizes: Floats | int = 1) -> Self:
        return cls(**vars(types), sizes=sizes)

    def place(self, samples: Samples) -> tuple[Mixtures, Mixtures]:
        centres = self.centres.to_numpy(np.float64)
        lenient = _Sinks.of(_with_depths(samples), centres, self.ways, _OF_REPLICATES)
        strict = lenient.placed(tolerance=np.full(len(samples), _STRICT))
        drift = np.clip(1 - (1 - strict.other) / (1 - lenient.other + TRACE), 0, 1)
        # An unknown source adds to the known ones' taxa too, and only a strict reading finds that.
        alone = np.maximum(1 - lenient.other / _NOISE, 0)
        # No one's skin is like the mean of all skin, so a habitat lends its own tolerance, as far
        # as it has the samples to show it.
        beyond = np.maximum(self.tolerance - _OF_DRIFT, 0) * np.maximum(1 - 2 / self.sizes, 0)
        by_taxon = beyond @ centres / (centres.sum(axis=0) + TRACE)
        found = lenient.placed(
            tolerance=_STRICT + _OF_DRIFT * drift**3 + _OF_REPLICATES * alone,
            latitude=by_taxon[samples.shares.indices] * strict.other[samples.rows] ** 3,
        )
        return found, replace(found, drift=drift)

    def lookalikes(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Two tables of sources by sources, true where the second helps to mimic the first.

        In the first table the likeness is within the source's own variation. In the second it is
        so close that no sink could tell.
        """
        centres = self.centres.to_numpy(np.float64)
        mimics = np.zeros((len(centres), len(centres)))
        roots = np.sqrt(centres)
        for c, ranked in enumerate(np.argsort(-roots @ roots.T, kind="stable")):
            if len(others := ranked[ranked != c][:_MOST_MIMICS]):
                own = Samples.of(centres[[c]])
                mimics[c, others] = Mixtures.of(own, centres[others], 3, _OF_DRIFT, 1e-3).weights[0]
        gaps, squares = ((centres - mimics @ centres) ** 2).sum(axis=1), (centres**2).sum(axis=1)
        same = gaps < _SAME * squares
        alike = same | (gaps < self.dispersion * (1 - squares))
        return (mimics > 0.05) & alike[:, None], (mimics > 0.05) & same[:, None]


def _with_depths(samples: Samples) -> Samples:
    """Proportions do not state their reads, but their smallest is about one read."""
    smallest = np.full(len(samples), 1.0)
    np.minimum.at(smallest, samples.rows, samples.shares.data)
    guess = np.maximum(1 / smallest, 1000)
    return replace(samples, reads=np.where(np.isinf(samples.reads), guess, samples.reads))
