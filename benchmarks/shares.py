"""How true the composition model's shares, intervals and types are, beside its peers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize
from twoway.models.stability import choose_k

from benchmarks import mixtures
from benchmarks.harness import Row
from benchmarks.mixtures import Mixtures, matched, share_error, table
from benchmarks.peers import PEERS
from twoway import CommunityMixture
from twoway.counts import Counts
from twoway.models.composition.result import fit_composition
from twoway.models.result import Fit
from twoway.settings import DEFAULTS

MODEL = DEFAULTS.model.model_dump()
SIMULATED_STUDIES = 30
#: The most share error allowed, as a part of the best peer's.
MOST_ERROR = {"two_way": 0.5, "three_way": 1.0}


def fit(study: Mixtures) -> Fit:
    counts = Counts.of(study.counts, *map(range, study.counts.shape))
    k = study.truth.shape[1]
    return fit_composition(counts, k=k, ways=study.ways, restarts=MODEL["restarts"], seed=1)


def coverage_and_width(fitted: Fit, truth: NDArray[np.float64]) -> tuple[float, float]:
    """On the truly mixed samples: how often the interval holds the truth, and its median width."""
    leading = matched(fitted.weights.to_numpy(), truth).argmax(axis=1)
    mixed = truth.max(axis=1) < 1
    true = truth[np.arange(len(truth)), leading][mixed]
    low, high = fitted.diagnostics.loc[mixed, ["u_low", "u_high"]].to_numpy().T
    return float(np.mean((low <= true) & (true <= high))), float(np.median(high - low))


def auto_k(counts: object, groups: object = None, *, ways: int = 2, seed: int = 1) -> int:
    model = CommunityMixture(ways=ways, random_state=seed)
    settings = {"max_k": MODEL["max_k"], "resamples": MODEL["resamples"], "seed": seed}
    return choose_k(model, counts, groups=groups, **settings)[0]


def accuracy(study: Mixtures) -> Iterator[Row]:
    fitted, truth = fit(study), study.truth
    ours = share_error(fitted.weights.to_numpy(), truth)
    peers = {n: share_error(peer(study.counts, truth.shape[1]), truth) for n, peer in PEERS.items()}
    ratio, most = ours / min(peers.values()), MOST_ERROR.get(study.name, 0.6)
    yield Row(
        f"share error, {study.name}",
        f"{ours:.4f}",
        ", ".join(f"{name} {error:.4f}" for name, error in peers.items()),
        f"{ratio:.2f} of the best",
        f"under {most}",
        ratio < most,
    )
    covered, width = coverage_and_width(fitted, truth)
    called = fitted.diagnostics["mixed"].groupby(truth.max(axis=1) < 1).mean()
    yield Row(
        f"90% intervals, {study.name}",
        f"called mixed: {called[False]:.0%} of pure, {called[True]:.0%} of mixed",
        "none gives any",
        f"cover {covered:.1%}, median width {width:.3f}",
        "85 to 97%, under 0.15",
        0.85 <= covered <= 0.97 and width < 0.15,
    )


def known_k() -> Iterator[Row]:
    truths = [3 + seed % 6 for seed in range(SIMULATED_STUDIES)]
    right = sum(auto_k(mixtures.simulated(k, seed).counts) == k for seed, k in enumerate(truths))
    work = "k auto, simulated studies of 3 to 8 types"
    yield Row(work, f"{right} of {len(truths)}", "", "", "90%", right >= 0.9 * len(truths))
    chosen = [auto_k(mixtures.simulated(1, seed).counts) for seed in range(5)]
    yield Row("k auto, no structure", str(chosen), "", "", "1", set(chosen) == {1})
    two_way = table("momspi_mixtures/two_way_counts.tsv.gz")
    chosen = [auto_k(two_way, seed=seed) for seed in (1, 2, 3)]
    yield Row("k auto, two_way, 3 seeds", str(chosen), "", "", "5", set(chosen) == {5})


def cohorts_k() -> Iterator[Row]:
    mice, twins = mixtures.mice(), mixtures.twins()
    cohorts = {
        "ravel2011": (mixtures.ravel(), None),
        "kozich_mice": (mice, mice.index.str.split("D").str[0]),
        "twins_gut": (twins, twins.index.str.split(".").str[0]),
    }
    for name in ("gajer2012", "momspi_greengenes", "momspi_stirrups"):
        counts = table(f"{name}/counts.tsv.gz")
        cohorts[name] = (counts, table(f"{name}/metadata.tsv.gz").loc[counts.index, "subject"])
    for name, (counts, subjects) in cohorts.items():
        chosen = [auto_k(counts, subjects, seed=seed) for seed in (1, 2, 3)]
        yield Row(f"k auto, {name}, 3 seeds", str(chosen), "", "")


def brooks() -> Iterator[Row]:
    counts = table("brooks2015_mock/counts.tsv.gz")
    centres = CommunityMixture(7, ways=3).fit(counts).cluster_centers_
    species, least = len(set(centres.argmax(axis=1))), centres.max(axis=1).min()
    ours = f"{species} species, each at least {least:.0%} of a centre"
    yield Row("Brooks' mocks, k = 7", ours, "", "", "7, 75%", species == 7 and least >= 0.75)


def ravel() -> Iterator[Row]:
    counts = mixtures.ravel()
    published = table("ravel2011/metadata.tsv.gz").loc[counts.index, "Community_group"]
    model = CommunityMixture(5).fit(counts)
    leaders = counts.columns[model.cluster_centers_.argmax(axis=1)]
    lactobacilli = leaders.str.extract(r"Lactobacillus_([a-z]+)", expand=False).nunique()
    ours = adjusted_rand_score(published, model.labels_)
    kmeans = KMeans(5, n_init=10, random_state=0).fit_predict(normalize(counts, "l1"))
    yield Row(
        "Ravel's types, k = 5, adjusted Rand index",
        f"{ours:.3f}",
        f"k-means {adjusted_rand_score(published, kmeans):.3f}",
        f"{lactobacilli} Lactobacillus types",
        "0.80, and 4",
        ours >= 0.8 and lactobacilli == 4,
    )


def seeds() -> Iterator[Row]:
    cohorts = {name: table(f"{name}/counts.tsv.gz") for name in ("gajer2012", "momspi_greengenes")}
    for name, counts in (cohorts | {"ravel2011": mixtures.ravel()}).items():
        first, *others = (
            CommunityMixture(5, random_state=s).fit_transform(counts) for s in range(5)
        )
        most = max(np.abs(other - first).max() for other in others)
        work = f"largest change of a weight over 5 seeds, {name}, k = 5"
        yield Row(work, f"{most:.2g}", "", "", "under 0.01", most < 0.01)


def rows() -> Iterator[Row]:
    for study in mixtures.real_mixtures():
        yield from accuracy(study)
    for part in (ravel, brooks, seeds, known_k, cohorts_k):
        yield from part()
