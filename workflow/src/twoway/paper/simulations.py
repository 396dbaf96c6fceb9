"""The paper's simulated points, and the errors of k-means and 2-way k-means on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from twoway.arrays import Floats
from twoway.models.kmeans import TwoWayKMeans
from twoway.models.result import cluster_names
from twoway.paper.accuracy import centre_error, match, pair_error, weight_error

CENTRES = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]])
PRIORS = (0.2, 0.5, 0.3)
BASELINE: dict[str, Any] = {"n": 250, "separation": 1.0, "variance": 0.001}
TRIALS = 10

KMEANS, TWO_WAY = "k-means", "2-way k-means"
ROUNDS = {KMEANS: 0, TWO_WAY: 10}
ERRORS = ["pair_error", "centre_error", "weight_error"]

#: What each figure varies. The paper's ranges are lost; these show each effect from end to end.
SWEEPS: dict[str, tuple[str, tuple[float, ...]]] = {
    "figure4": ("n", (10, 20, 50, 100, 250, 500, 1000, 2500)),
    "figure5": ("separation", (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)),
    "figure6": ("variance", (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)),
}


@dataclass(frozen=True)
class Mixtures:
    """Points, with centres and weights that are either true or fitted."""

    points: Floats
    centres: Floats
    weights: Floats


def draw(rng: np.random.Generator, *, n: int, separation: float, variance: float) -> Mixtures:
    """Points between two of the paper's centres, which `separation` multiplies."""
    # The largest log priors plus Gumbel noise are a draw without replacement.
    pairs = np.argsort(np.log(PRIORS) + rng.gumbel(size=(n, len(PRIORS))))[:, -2:]
    u = rng.random(n)
    weights = np.zeros((n, len(PRIORS)))
    np.put_along_axis(weights, pairs, np.column_stack([u, 1 - u]), axis=1)
    centres = separation * CENTRES
    return Mixtures(rng.normal(weights @ centres, np.sqrt(variance)), centres, weights)


def fit(truth: Mixtures, method: str, seed: int) -> Mixtures:
    """A fit, with its centres in the order of the true ones. Both methods start alike."""
    model = TwoWayKMeans(len(truth.centres), rounds=ROUNDS[method], random_state=seed)
    weights = model.fit_transform(truth.points)
    _, order = match(truth.centres, model.cluster_centers_, "sqeuclidean")
    return Mixtures(truth.points, model.cluster_centers_[order], weights[:, order])


def measure(truth: Mixtures, fitted: Mixtures) -> dict[str, float]:
    """The three errors, and the objective a point: its mean distance from its segment."""
    residuals = np.linalg.norm(fitted.points - fitted.weights @ fitted.centres, axis=1)
    return {
        "pair_error": pair_error(truth.weights, fitted.weights),
        "centre_error": centre_error(truth.centres, fitted.centres),
        "weight_error": weight_error(truth.weights, fitted.weights),
        "objective": float(residuals.mean()),
    }


def trials(count: int, seed: int, **changes: Any) -> pd.DataFrame:
    """Both methods' measures on fresh points, with these changes to the baseline."""
    rows = []
    for trial in range(1, count + 1):
        truth = draw(np.random.default_rng([seed, trial]), **BASELINE | changes)
        for method in ROUNDS:
            measures = measure(truth, fit(truth, method, seed))
            rows.append(changes | {"method": method, "trial": trial} | measures)
    return pd.DataFrame(rows)


def simulate_figures(seed: int) -> dict[str, pd.DataFrame]:
    """The numbers of figure1 to figure6, and the `errors` of figures 2 and 3."""
    truth = draw(np.random.default_rng(seed), **BASELINE)
    fits = {method: fit(truth, method, seed) for method in ROUNDS}
    errors = pd.DataFrame({method: measure(truth, fitted) for method, fitted in fits.items()}).T
    tables = {f"figure{n}": _tabulate(shown) for n, shown in enumerate([truth, *fits.values()], 1)}
    for name, (varied, values) in SWEEPS.items():
        tables[name] = pd.concat(trials(TRIALS, seed, **{varied: value}) for value in values)
    return tables | {"errors": errors.rename_axis("method")}


def _tabulate(mixtures: Mixtures) -> pd.DataFrame:
    """The centres, then the points, each with its place and its weights."""
    clusters = cluster_names(len(mixtures.centres))
    values = np.block(
        [[mixtures.centres, np.eye(len(clusters))], [mixtures.points, mixtures.weights]]
    )
    names = pd.Index([*clusters, *range(1, len(mixtures.points) + 1)], name="point")
    return pd.DataFrame(values, names, ["x", "y", *clusters])
