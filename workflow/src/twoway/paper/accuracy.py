"""How far a fit is from a known truth."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from twoway.arrays import Floats
from twoway.models.result import Fit


def match(true: Floats, fitted: Floats, metric: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Which rows of `true` and of `fitted` belong together, at the least total distance."""
    return linear_sum_assignment(cdist(true, fitted, metric))


def pair_error(true_weights: Floats, weights: Floats) -> float:
    """The share of points whose unordered pair is wrong.

    A point that lies at a centre is scored with the first other centre, as in the authors' code.
    """
    true, fitted = (np.sort(np.argsort(-w, kind="stable")[:, :2]) for w in (true_weights, weights))
    return float((true != fitted).any(axis=1).mean())


def centre_error(true_centres: Floats, centres: Floats) -> float:
    """The Frobenius norm of the centres' difference."""
    return float(np.linalg.norm(true_centres - centres))


def weight_error(true_weights: Floats, weights: Floats) -> float:
    """The root mean square deviation of max(u, 1 - u)."""
    return float(np.sqrt(np.mean((true_weights.max(axis=1) - weights.max(axis=1)) ** 2)))


def score_fit(truth: pd.DataFrame, fit: Fit) -> dict[str, float]:
    """Compare a fit's weights with the true shares of each type.

    A type is found if its cluster leads in all of its pure samples. The share error is the part of
    a sample given to the wrong type, on average.
    """
    true = truth.loc[fit.weights.index].to_numpy()
    types, clusters = match(true.T, fit.weights.to_numpy().T, "cityblock")
    weights = np.zeros_like(true)
    weights[:, types] = fit.weights.to_numpy()[:, clusters]
    found = [len(pure := weights[true[:, t] == 1, t]) > 0 and pure.min() > 0.5 for t in types]
    return {
        "samples": len(true),
        "types_found": int(sum(found)),
        "share_error": float(1 - np.minimum(true, weights).sum(axis=1).mean()),
    }
