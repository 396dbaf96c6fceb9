"""The composition model as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from twoway.arrays import Floats
from twoway.models.composition.learning import MOST_ROUNDS, learn, support
from twoway.models.composition.samples import FEWEST_READS, Samples
from twoway.models.numbering import by_size
from twoway.settings import DEFAULTS


class CommunityMixture(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator
):
    """Community types, with each sample as a mixture of a few of them and of `other`.

    Takes counts or proportions with samples in rows, dense or sparse. Shares are of reads.

    Parameters
    ----------
    n_clusters : number of types, or "auto" for one for each community that recurs.
    ways : most types in one sample, 1 to 3.
    n_init : effort of the search, which tries four times as many starts for each new type.
    max_iter : most rounds of the last stage of the fit.
    random_state : seed of the resampling behind `support_`. Nothing else is random.

    Attributes
    ----------
    cluster_centers_ : each type's composition as a row, the type that leads most samples first.
    labels_ : each sample's largest type, or -1 if it is mostly `other` or has too few reads.
    dispersion_, tolerance_ : each type's overdispersion, and the excess that it can claim.
    support_ : how well each type holds when refitted to halves of the subjects, from 0 to 1.
    objective_ : DataFrame of the mean `divergence` by round, 0 being the start.
    n_iter_ : rounds run.

    Examples
    --------
    >>> counts = [[900, 100, 0, 0]] * 9 + [[0, 100, 900, 0]] * 6
    >>> model = CommunityMixture("auto").fit(counts)
    >>> model.transform([[270, 100, 630, 0], [540, 60, 0, 400]]).round(2).tolist()
    [[0.3, 0.7], [0.6, 0.0]]
    """

    def __init__(
        self,
        n_clusters: int | Literal["auto"] = 5,
        *,
        ways: int = DEFAULTS.model.ways,
        n_init: int = DEFAULTS.model.restarts,
        max_iter: int = MOST_ROUNDS,
        random_state: Any = DEFAULTS.seed,
    ) -> None:
        self.n_clusters = n_clusters
        self.ways = ways
        self.n_init = n_init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: None = None, groups: ArrayLike | None = None) -> Self:
        """Find the types. `groups` holds each sample's subject."""
        k = None if self.n_clusters == "auto" else self.n_clusters
        given = self._samples(X, reset=True, groups=groups)
        called = given.reads >= FEWEST_READS
        learnt = learn(
            given.take(called if called.any() else given.reads > 0),
            k if k is None else check_scalar(k, "n_clusters", Integral, min_val=1),
            max_k=DEFAULTS.model.max_k,
            ways=check_scalar(self.ways, "ways", Integral, min_val=1, max_val=3),
            starts=check_scalar(self.n_init, "n_init", Integral, min_val=1),
            rounds=check_scalar(self.max_iter, "max_iter", Integral, min_val=0),
        )
        self._types = learnt.types
        order = by_size(self._weights(given))
        self._types = learnt.types.reordered(order)
        self.cluster_centers_ = self._types.centres.to_numpy()
        self.dispersion_, self.tolerance_ = self._types.dispersion, self._types.tolerance
        seed = check_random_state(self.random_state).randint(2**31)
        self.support_ = support(learnt.found, DEFAULTS.model.resamples, seed)[order]
        self.labels_ = _labels(self._weights(given))
        self.objective_ = pd.DataFrame({"divergence": learnt.objective})
        self.n_iter_ = len(learnt.objective) - 1
        self._n_features_out = len(order)
        return self

    def transform(self, X: Any) -> Floats:
        """Each sample's weights on the types. What they lack of 1 is `other`."""
        check_is_fitted(self)
        return self._weights(self._samples(X, reset=False))

    def predict(self, X: Any) -> NDArray[np.intp]:
        """Each sample's largest type, or -1 if it is mostly `other` or has too few reads."""
        check_is_fitted(self)
        return _labels(self._weights(self._samples(X, reset=False)))

    def _weights(self, samples: Samples) -> Floats:
        called = samples.reads >= FEWEST_READS
        weights = np.zeros((len(samples), len(self._types.centres)))
        weights[called] = self._types.place(samples.take(called))[0].weights
        return weights

    def _samples(self, X: Any, *, reset: bool, groups: ArrayLike | None = None) -> Samples:
        table = validate_data(self, X, accept_sparse="csr", ensure_non_negative=True, reset=reset)
        return Samples.of(table, groups)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags


def _labels(weights: Floats) -> NDArray[np.intp]:
    return np.where(weights.max(axis=1) >= 1 - weights.sum(axis=1), weights.argmax(axis=1), -1)
