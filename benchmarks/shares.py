"""How true the composition model's shares, intervals and k are, where the truth is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from benchmarks import mixtures
from benchmarks.harness import Row
from benchmarks.mixtures import Mixtures, matched, table, wrong_share
from twoway.counts import Counts
from twoway.models.fitting import fit_composition
from twoway.models.result import Fit
from twoway.settings.model import Model

SIMULATED_STUDIES = 30


def fit(table: Any, subjects: Any = None, seed: int = 1, **settings: Any) -> Fit:
    """A fit with default settings but for these."""
    counts = table if isinstance(table, Counts) else Counts.of(table, *map(range, np.shape(table)))
    groups = None if subjects is None else pd.Series(np.asarray(subjects), counts.samples)
    return fit_composition(counts, Model(**settings), seed, subjects=groups)[0]


@dataclass(frozen=True)
class Accuracy:
    wrong: float
    other: float
    coverage: float  # of the largest type's true share, over the truly mixed samples
    width: float
    pure_called_mixed: float
    mixed_called_mixed: float


def accuracy(fitted: Fit, truth: NDArray[np.float64]) -> Accuracy:
    assert fitted.intervals is not None
    weights, mixed = fitted.weights.to_numpy(), truth.max(axis=1) < 1
    largest = np.arange(len(truth)), weights.argmax(axis=1)
    true = matched(truth, weights)[largest][mixed]
    low, high = (fitted.intervals.to_numpy()[:, end::2][largest][mixed] for end in (0, 1))
    called = fitted.diagnostics["mixed"].to_numpy()
    return Accuracy(
        wrong_share(weights, truth),
        fitted.shares["other"].mean(),
        np.mean((low <= true) & (true <= high)),
        np.median(high - low),
        called[~mixed].mean(),
        called[mixed].mean(),
    )


def limits(study: Mixtures) -> tuple[float, float]:
    """The targets: the most wrong share, as a part of the best peer's, and the most `other`."""
    return (0.6, 0.15) if "gut" in study.name else (0.5, 0.06)


def against_peers(study: Mixtures) -> Iterator[Row]:
    from benchmarks.peers import PEERS

    truth, k = study.truth, study.truth.shape[1]
    ours = accuracy(fit(study.counts, k=k, ways=study.ways), truth)
    peers = {name: wrong_share(peer(study.counts, k), truth) for name, peer in PEERS.items()}
    ratio, (most, most_other) = ours.wrong / min(peers.values()), limits(study)
    yield Row(
        f"wrong share, {study.name}",
        f"{ours.wrong:.4f}, other {ours.other:.3f}",
        ", ".join(f"{name} {error:.4f}" for name, error in peers.items()),
        f"{ratio:.2f} of the best",
        f"{most}, other {most_other}",
        ratio <= most and ours.other <= most_other,
    )
    yield Row(
        f"90% intervals, {study.name}",
        f"mixed: {ours.pure_called_mixed:.0%} of pure, {ours.mixed_called_mixed:.0%} of mixtures",
        "none gives any",
        f"cover {ours.coverage:.1%}, median width {ours.width:.2f}",
        "85 to 97%",
        0.85 <= ours.coverage <= 0.97,
    )


def lab_mixtures() -> Iterator[Row]:
    study, about = mixtures.olson()
    volume = about["after_by_volume"].to_numpy()
    for subjects in (None, about["subject"]):
        fitted = fit(study.counts, subjects, k=4)
        missing = np.maximum(study.truth - matched(fitted.weights.to_numpy(), study.truth), 0)
        error = missing.sum(axis=1)[(volume >= 1 / 32) & (volume < 1)].mean()
        mixed = fitted.diagnostics["mixed"][(volume >= 1 / 8) & (volume < 1)]
        chosen = len(fit(study.counts, subjects).centres)
        yield Row(
            f"olson_titration, k = 4, {'without' if subjects is None else 'with'} subjects",
            f"{error:.3f} off, counting other; {mixed.sum()} of {len(mixed)} called mixed",
            "",
            f"k auto gives {chosen}",
            "0.02, all",
            error <= 0.02 and mixed.all(),
        )


def brooks() -> Iterator[Row]:
    centres = fit(table("brooks2015_mock/counts.tsv.gz").to_numpy(), k=7, ways=3).centres
    species, least = centres.idxmax(axis=1).nunique(), centres.max(axis=1).min()
    ours = f"{species} species, each at least {least:.0%} of a centre"
    yield Row("Brooks' mocks, k = 7", ours, "", "", "7, 92%", species == 7 and least >= 0.92)


def known_k() -> Iterator[Row]:
    def count(work: str, right: list[bool], least: float) -> Row:
        ours = f"{sum(right)} of {len(right)}"
        return Row(f"k auto, {work}", ours, "", "", f"{least:.0%}", np.mean(right) >= least)

    def finds(study: Mixtures) -> bool:
        weights = fit(study.counts).weights.to_numpy()
        if weights.shape != study.truth.shape:
            return False
        return bool((matched(weights, study.truth)[study.truth == 1] > 0.5).all())

    seeds = range(SIMULATED_STUDIES)
    yield count("3 to 8 types", [finds(mixtures.simulated(3 + s % 6, s)) for s in seeds], 1)
    yield count("one type", [finds(mixtures.simulated(1, s)) for s in seeds], 1)
    for size in (300, 2000):
        right = [finds(mixtures.with_rare_type(s, size)) for s in range(10)]
        yield count(f"a type of 1% of {size} samples", right, 1)


def rows() -> Iterator[Row]:
    for part in (lab_mixtures, brooks, known_k):
        yield from part()
    for study in mixtures.real_mixtures():
        yield from against_peers(study)
