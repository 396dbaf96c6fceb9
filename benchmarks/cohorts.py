"""How true the composition model's types are of real cohorts, beside k-means and KL-NMF."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from benchmarks.harness import Row
from benchmarks.mixtures import table
from benchmarks.shares import fit
from twoway.counts import Counts

COHORTS = (
    "valencia_cohort",
    "momspi_stirrups",
    "momspi_greengenes",
    "gajer2012",
    "ravel2011 refseq",
    "ravel2011 gg",
)
_PUBLISHED = ["valencia_CST", "CST", "Community_group"]
_FEWEST_READS = 500  # of a sample that is scored; all are fitted


@dataclass(frozen=True)
class Cohort:
    counts: pd.DataFrame
    subjects: pd.Series | None
    states: pd.Series | None  # the published community state types, I to V


def cohort(name: str) -> Cohort:
    folder, _, reference = name.partition(" ")
    if reference:
        counts = table(f"{folder}/{reference}_otutable.txt").T
    else:
        counts = table(f"{folder}/counts.tsv.gz")
    about = table(f"{folder}/metadata.tsv.gz").loc[counts.index]
    published = about.filter(_PUBLISHED)
    states = None if published.empty else published.iloc[:, 0].str.split("-").str[0]
    return Cohort(counts, about.get("subject"), states)


@dataclass(frozen=True)
class Scores:
    k: int
    lost: int  # taxa that hold 70% of 1% of the samples (and of 5), yet half of no centre
    misdescribed: float  # samples in which over half a sample's worth of claimed reads is not there
    accounted: float  # the mean overlap of a sample and its mixture
    other: float
    found: dict[str, float]  # the recall of each state type with 20 samples

    @property
    def met(self) -> bool:
        true = self.misdescribed <= 0.03 and self.accounted >= 0.78 and self.other <= 0.1
        found = all(recall >= 0.75 for recall in self.found.values())
        return self.k <= 15 and not self.lost and true and found

    def __str__(self) -> str:
        found = "".join(f", {state} {recall:.2f}" for state, recall in self.found.items())
        return (
            f"k {self.k}, lost {self.lost}, misdescribed {self.misdescribed:.1%}, "
            f"accounted {self.accounted:.2f}, other {self.other:.3f}{found}"
        )


def score(study: Cohort, weights: NDArray[np.float64], centres: NDArray[np.float64]) -> Scores:
    deep = study.counts.sum(axis=1).to_numpy() >= _FEWEST_READS
    counts, weights = study.counts.to_numpy()[deep], weights[deep]
    seen, claimed = counts / counts.sum(axis=1, keepdims=True), weights @ centres
    other = np.maximum(1 - weights.sum(axis=1), 0)
    dominant = (seen >= 0.7).sum(axis=0) >= max(5, len(seen) / 100)
    found = {}
    if study.states is not None:
        states = study.states[deep]
        leaders = np.column_stack([weights, other]).argmax(axis=1)
        right = states == states.groupby(leaders).transform(lambda own: own.mode()[0])
        found = {s: own.mean() for s, own in right.groupby(states) if len(own) >= 20}
    return Scores(
        len(centres),
        int((dominant & (centres.max(axis=0) < 0.5)).sum()),
        (np.maximum(claimed - seen, 0).sum(axis=1) > 0.5).mean(),
        np.minimum(seen, claimed).sum(axis=1).mean(),
        other.mean(),
        found,
    )


def ours(study: Cohort) -> Scores:
    fitted = fit(Counts.from_frame(study.counts), study.subjects)
    return score(study, fitted.weights.to_numpy(), fitted.centres.to_numpy())


def rows() -> Iterator[Row]:
    from benchmarks.peers import kl_nmf_types, kmeans_types

    for name in COHORTS:
        study = cohort(name)
        scores = ours(study)
        peers = {"k-means": kmeans_types, "KL-NMF": kl_nmf_types}
        yield Row(
            f"k auto, {name}",
            str(scores),
            "; ".join(
                f"{peer}: {score(study, *method(study.counts.to_numpy(), scores.k))}"
                for peer, method in peers.items()
            ),
            "",
            "15, 0, 3%, 0.78, 0.10, each 0.75",
            scores.met,
        )
