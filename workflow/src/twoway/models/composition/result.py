"""The composition model on labelled counts, with everything that it can say of each sample."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.models.composition.estimator import MOST_ROUNDS, MOST_WAYS, CommunityMixture
from twoway.models.composition.kernels import Floats
from twoway.models.composition.residuals import UsualResiduals
from twoway.models.composition.samples import Samples
from twoway.models.composition.spread import Spread, calibrate, intervals, supported_weights
from twoway.models.order import evenly_spaced
from twoway.models.result import Fit, cluster_names

_COMPARED_SAMPLES, _COMPARED_ROUNDS = 4000, 10


def fit_composition(
    counts: Counts, *, k: int, ways: int, restarts: int, rounds: int | None = None, seed: int
) -> Fit:
    """Fit k types, numbered by falling size. Samples with no reads are left out."""
    counts, samples = _with_reads(counts)
    most_rounds = MOST_ROUNDS if rounds is None else rounds
    model = CommunityMixture(k, ways=ways, n_init=restarts, max_iter=most_rounds, random_state=seed)
    model.fit(counts.matrix)
    centres = pd.DataFrame(model.cluster_centers_, cluster_names(k), counts.features)
    fit = _placed(counts.samples, samples, centres, model.spread_)
    comparison = _compare_ways(samples, model.cluster_centers_)
    details = {"ways": ways, "restarts": restarts, "seed": seed, "ways_comparison": comparison}
    return replace(fit, rounds=model.objective_, details=fit.details | details)


def place(fit: Fit, counts: Counts) -> Fit:
    """Weigh samples, which have the fit's features in its order, on its centres and its spread."""
    counts, samples = _with_reads(counts)
    names = list(fit.centres.index)
    by_type = [fit.details["spread"][name] for name in names]
    towards = np.array([[own["towards"].get(name, 0.0) for name in names] for own in by_type])
    usual = UsualResiduals(
        *(np.array([own[x] for own in by_type]) for x in ("residual", "scatter"))
    )
    spread = Spread(towards, np.array(fit.details["mixing"]))
    return _placed(counts.samples, samples, fit.centres, spread, usual)


def reference_fit(centres: pd.DataFrame, counts: Counts, *, ways: int) -> Fit:
    """Weigh samples on fixed centres with the same features, taking the spread from the samples."""
    counts, samples = _with_reads(counts)
    centres = centres.div(centres.sum(axis=1), axis=0)
    ways = min(ways, len(centres))
    _, spread = calibrate(samples, centres.to_numpy(), ways, MOST_ROUNDS, move_centres=False)
    return _placed(counts.samples, samples, centres, spread)


def _with_reads(counts: Counts) -> tuple[Counts, Samples]:
    counts = counts.take(counts.totals.to_numpy() > 0)
    if counts.samples.empty:
        raise TwowayError("no sample has any reads: check the table")
    return counts, Samples.of(counts.matrix)


def _placed(
    index: pd.Index,
    samples: Samples,
    labelled: pd.DataFrame,
    spread: Spread,
    usual: UsualResiduals | None = None,
) -> Fit:
    centres, names = labelled.to_numpy(), list(labelled.index)
    weights = supported_weights(samples, centres, spread)
    residuals = samples.residuals(centres, weights)
    usual = usual or UsualResiduals.of(samples, centres, weights, residuals)
    misfit, unexplained = usual.judge(samples, centres, weights, residuals)
    low, high = intervals(samples, centres, weights, spread, misfit)
    diagnostics = {
        "residual": residuals,
        "u_low": low,
        "u_high": high,
        "mixed": np.count_nonzero(weights, axis=1) > 1,
        "unexplained": unexplained,
        "reason": pd.Series(index=index, dtype="str"),
        "main_taxa": pd.Series(index=index, dtype="str"),
    }
    by_type = {
        name: {
            "residual": usual.median[a],
            "scatter": usual.scatter[a],
            "towards": {other: spread.towards[a, b] for b, other in enumerate(names) if b != a},
        }
        for a, name in enumerate(names)
    }
    return Fit(
        model="composition",
        centres=labelled,
        shares=pd.DataFrame(weights, index, names).assign(other=0.0),
        diagnostics=pd.DataFrame(diagnostics, index),
        rounds=pd.DataFrame({"divergence": [samples.mean(residuals)]}),
        details={"ways": len(spread.mixing), "mixing": spread.mixing.tolist(), "spread": by_type},
    )


def _compare_ways(samples: Samples, fitted: Floats) -> list[dict[str, Any]]:
    """How well one, two and three types a sample can fit, each with centres adjusted to suit it."""
    samples = samples.take(evenly_spaced(samples.standard_order(), _COMPARED_SAMPLES))
    total = samples.mean(samples.divergence_from(samples.average[None])[:, 0])
    comparison = []
    for ways in range(1, min(len(fitted), MOST_WAYS) + 1):
        centres, weights = fitted, None
        for _ in range(_COMPARED_ROUNDS):
            weights = samples.likeliest_weights(centres, ways, weights)
            centres = samples.centres_of(samples.allotted(centres, weights))
        residual = samples.mean(
            samples.residuals(centres, samples.likeliest_weights(centres, ways))
        )
        explained = 1 - residual / total if total > residual else 0.0
        comparison.append({"ways": ways, "residual": residual, "explained": explained})
    return comparison
