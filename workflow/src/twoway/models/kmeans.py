"""2-way k-means: the paper's model."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import pairwise_distances, silhouette_score
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from twoway.arrays import Floats
from twoway.models.result import Fit, cluster_names
from twoway.models.segments import Assignment, assign, update
from twoway.settings import DEFAULTS

SETTLED = 1e-12  # a move this small, against the centres' spread, counts as no change
_SILHOUETTE_POINTS = 1000


def alternate(points: Floats, centres: Floats, rounds: int) -> tuple[Floats, Assignment, Floats]:
    """The final centres, the assignment to them, and each round's distance and squared sums."""
    assignment = assign(points, centres)
    objective = [_sums(assignment)]
    for _ in range(rounds):
        moved = update(points, centres, assignment)
        if np.abs(moved - centres).max() <= SETTLED * np.ptp(centres):
            break
        centres = moved
        assignment = assign(points, centres)
        objective.append(_sums(assignment))
    return centres, assignment, np.array(objective)


def _sums(assignment: Assignment) -> tuple[float, float]:
    return assignment.residual.sum(), float(assignment.residual @ assignment.residual)


class TwoWayKMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """Cluster points that each lie on the segment between two centres.

    The method of Jackson, Agarwal & Pe'er (2017), doi:10.1155/2017/5284145.

    Parameters
    ----------
    n_clusters : number of centres.
    rounds : most rounds of assigning and updating; 0 keeps the k-means start.
    n_init : starts of ordinary k-means, of which the best is kept.
    random_state : seed of those starts.

    Attributes
    ----------
    cluster_centers_ : a centre a row, the largest cluster first.
    labels_ : the centre with the largest weight, for each point.
    objective_ : DataFrame of `distance_sum` and `squared_sum` by round, 0 being the start.
        The paper prints the first; only the second must fall.
    inertia_ : the last `squared_sum`.
    n_iter_ : rounds run.

    Examples
    --------
    >>> model = TwoWayKMeans(2).fit([[0.0], [0.0], [0.0], [4.0], [4.0]])
    >>> model.transform([[1.0]]).round(2).tolist()
    [[0.75, 0.25]]
    """

    def __init__(
        self,
        n_clusters: int = 5,
        *,
        rounds: int = DEFAULTS.model.rounds,
        n_init: int = DEFAULTS.model.restarts,
        random_state: Any = DEFAULTS.seed,
    ) -> None:
        self.n_clusters = n_clusters
        self.rounds = rounds
        self.n_init = n_init
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Find the centres of points given in rows."""
        check_scalar(self.rounds, "rounds", Integral, min_val=0)
        points = validate_data(self, X, dtype=np.float64, order="C")
        start = KMeans(self.n_clusters, n_init=self.n_init, random_state=self.random_state)
        with warnings.catch_warnings():
            # Fewer distinct points than centres: the spare centres simply stay unused.
            warnings.simplefilter("ignore", ConvergenceWarning)
            start.fit(points)
        centres, assignment, objective = alternate(points, start.cluster_centers_, self.rounds)
        sizes = np.bincount(assignment.weights(len(centres)).argmax(1), minlength=len(centres))
        self.cluster_centers_ = centres[np.lexsort((*centres.T[::-1], -sizes))]
        self.labels_ = self._weights(points).argmax(axis=1)
        self.objective_ = pd.DataFrame(objective, columns=["distance_sum", "squared_sum"])
        self.inertia_ = float(objective[-1, 1])
        self.n_iter_ = len(objective) - 1
        self._n_features_out = len(centres)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Each point's weights on the centres: at most two above zero, summing to 1."""
        return self._weights(self._points(X))

    def predict(self, X: ArrayLike) -> NDArray[np.intp]:
        """The centre with the largest weight, for each point."""
        return self._weights(self._points(X)).argmax(axis=1)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """Minus the sum of squared distances from the points to their segments."""
        return -_sums(assign(self._points(X), self.cluster_centers_))[1]

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, order="C", reset=False)

    def _weights(self, points: Floats) -> Floats:
        return assign(points, self.cluster_centers_).weights(len(self.cluster_centers_))


def silhouettes(points: Floats, max_k: int) -> pd.Series:
    """The mean silhouette width (Rousseeuw 1987) of k-means, by k. It depends on no seed.

    A k above 2 that leaves a cluster with under 3 points is not scored.
    """
    points = points[np.lexsort(points.T[::-1])]
    points = points[:: -(-len(points) // _SILHOUETTE_POINTS)]
    distances, scores = pairwise_distances(points), {}
    for k in range(2, min(max_k, len(np.unique(points, axis=0)), len(points) // 3) + 1):
        labels = KMeans(k, n_init=3, random_state=0).fit_predict(points)
        if k == 2 or np.bincount(labels).min() >= 3:
            scores[k] = silhouette_score(distances, labels, metric="precomputed")
    return pd.Series(scores, dtype=float).rename_axis("k")


def fit_coordinates(
    coordinates: pd.DataFrame, *, k: int, rounds: int, restarts: int, seed: int
) -> Fit:
    """The paper's model of labelled coordinates."""
    model = TwoWayKMeans(k, rounds=rounds, n_init=restarts, random_state=seed)
    model.fit(coordinates.to_numpy())
    centres = pd.DataFrame(model.cluster_centers_, cluster_names(k), coordinates.columns)
    weights, diagnostics = place_coordinates(centres, coordinates)
    details = {"k": k, "rounds": rounds, "restarts": restarts, "seed": seed}
    return Fit("pcoa", centres, weights, diagnostics, model.objective_, details)


def place_coordinates(
    centres: pd.DataFrame, coordinates: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The weights and the residuals of labelled points, for fixed centres."""
    points = np.array(coordinates[centres.columns], dtype=np.float64, order="C")
    assignment = assign(points, centres.to_numpy(np.float64, copy=True))
    return (
        pd.DataFrame(assignment.weights(len(centres)), coordinates.index, centres.index),
        pd.DataFrame({"residual": assignment.residual}, coordinates.index),
    )
