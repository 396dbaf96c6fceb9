"""Logistic regression: by profile likelihood for independent rows, else with robust errors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, stdtr, stdtrit

from twoway.arrays import Floats
from twoway.statistics.clusters import Clusters
from twoway.statistics.regression import Estimates, Regression, residualise

_MOST_STEPS = 60


class Logistic(NamedTuple):
    coefficients: Floats
    linear: Floats  # the log odds of each row
    deviance: float
    #: By coefficient: whether it was still growing when the likelihood had stopped.
    diverges: NDArray[np.bool_]


def fit_logistic(
    design: Floats,
    events: Floats,
    weights: Floats | float = 1.0,
    offset: Floats | float = 0.0,
    start: Floats | None = None,
) -> Logistic:
    """Maximum likelihood by Newton's method with step halving."""

    def at(coefficients: Floats) -> tuple[Floats, float]:
        linear = design @ coefficients + offset
        return linear, 2 * np.sum(weights * (np.logaddexp(0, linear) - events * linear))

    coefficients = np.zeros(design.shape[1]) if start is None else start
    linear, deviance = at(coefficients)
    ridge = 1e-12 * np.eye(len(coefficients))
    for _ in range(_MOST_STEPS):
        risk = expit(linear)
        information = (design.T * (weights * risk * (1 - risk))) @ design + ridge
        step = np.linalg.solve(information, design.T @ (weights * (events - risk)))
        while (trial := at(coefficients + step))[1] > deviance + 1e-9:
            step /= 2
        gain = deviance - trial[1]
        coefficients, (linear, deviance) = coefficients + step, trial
        if gain < 1e-7:
            break
    moved = np.abs(step) * np.abs(design).max(axis=0)
    return Logistic(coefficients, linear, deviance, moved > 0.1)


def profile(design: Floats, events: Floats, fit: Logistic, inflation: float = 1.0) -> Estimates:
    """The first column's log odds ratio, with its likelihood-ratio interval and p.

    The likelihood ratio is referred to Student's t as it would be in a linear model, which allows
    for the number of coefficients in a small study. It is first divided by `inflation`, a design
    effect.
    """
    rows, df = len(design), len(design) - design.shape[1]
    column, others, effect = design[:, 0], design[:, 1:], fit.coefficients[0]
    spread = expit(fit.linear) * expit(-fit.linear)
    se = np.sqrt(np.linalg.pinv((design.T * spread) @ design, hermitian=True)[0, 0])
    limit = fit.deviance + inflation * rows * np.log1p(stdtrit(df, 0.975) ** 2 / df)

    def end(value: float) -> float:
        start = None
        # The profile is convex, so Newton's method cannot cross to the other end.
        for _ in range(_MOST_STEPS):
            held = fit_logistic(others, events, offset=value * column, start=start)
            if abs(held.deviance - limit) < 1e-3:
                break
            value -= (held.deviance - limit) / (2 * column @ (expit(held.linear) - events))
            start = held.coefficients
        return value

    ratio = max(fit_logistic(others, events).deviance - fit.deviance, 0) / inflation
    p = 2 * stdtr(df, -np.sqrt(df * np.expm1(ratio / rows)))
    found = [effect, end(effect - 2 * se), end(effect + 2 * se), p, se]
    return Estimates(*np.reshape(found, (-1, 1, 1)))


def design_effect(design: Floats, events: Floats) -> float:
    """By how much unequal spreads of the first column in the two groups inflate its score."""
    others = design[:, 1:]
    weights = np.square(residualise(events, others))
    spreads = np.square(residualise(design[:, 0], np.column_stack([others, events])))
    return max(float(np.average(spreads, weights=weights) / spreads.mean()), 1.0)


def robust(
    design: Floats,
    events: Floats,
    weights: Floats | float,
    fit: Logistic,
    clusters: Clusters,
    columns: NDArray[np.intp],
) -> Estimates:
    """Log odds ratios with errors for clustered rows, from the fit's last least-squares step."""
    risk = expit(np.clip(fit.linear, -25, 25))
    spread = risk * (1 - risk)
    root = np.sqrt(weights * spread)
    working = root * (fit.linear + (events - risk) / spread)
    return Regression(design * root[:, None], clusters).estimates(working[:, None], columns)
