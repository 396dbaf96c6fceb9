"""Studies whose true shares are known: real samples mixed by computer, and simulated ones."""

from collections.abc import Iterator
from dataclasses import dataclass

import biom
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from benchmarks.harness import DATA

TABLES = DATA / "tables"
COLON = "format_biom/study_1457_closed_reference_otu_table.biom"
LACTOBACILLI = ("crispatus", "iners", "gasseri", "jensenii")


@dataclass(frozen=True)
class Mixtures:
    name: str
    counts: NDArray[np.int64]
    truth: NDArray[np.float64]  # samples by types
    ways: int = 2


def table(path: str) -> pd.DataFrame:
    return pd.read_csv(TABLES / path, sep="," if path.endswith(".csv") else "\t", index_col=0)


def mice() -> pd.DataFrame:
    shared = table("kozich_mice/mice.shared")
    return shared.set_index("Group").drop(columns="numOtus")


def twins() -> pd.DataFrame:
    return table("twins_gut/Twins.csv").T


def ravel() -> pd.DataFrame:
    return table("ravel2011/refseq_otutable.txt").T


def olson() -> tuple[Mixtures, pd.DataFrame]:
    """Two people's DNA from two days, mixed in a lab, and what is known of each sample."""
    counts = table("olson_titration/counts.tsv.gz")
    about = table("olson_titration/truth.tsv").loc[counts.index]
    person, after = np.eye(2)[pd.factorize(about["subject"])[0]], about[["after_share"]].to_numpy()
    truth = np.hstack([person * (1 - after), person * after])
    return Mixtures("olson_titration", counts.to_numpy(), truth), about


def matched(weights: NDArray[np.float64], truth: NDArray[np.float64]) -> NDArray[np.float64]:
    """The weights, with their types in the order of the true ones."""
    differences = np.abs(truth[:, :, None] - weights[:, None, :]).sum(axis=0)
    return weights[:, linear_sum_assignment(differences)[1]]


def wrong_share(weights: NDArray[np.float64], truth: NDArray[np.float64]) -> float:
    """The part of a sample that is given to the wrong type, on average."""
    return float(np.maximum(matched(weights, truth) - truth, 0).sum(axis=1).mean())


def mix(
    name: str,
    pools: list[NDArray[np.float64]],
    *,
    ways: int = 2,
    pure: int = 400,
    mixed: int = 600,
    reads: int = 10_000,
    seed: int = 0,
) -> Mixtures:
    """Unmixed samples, and mixtures of samples from different pools at uniform shares."""
    random = np.random.default_rng(seed)
    truth = np.zeros((pure + mixed, len(pools)))
    truth[np.arange(pure), np.arange(pure) % len(pools)] = 1
    for row in truth[pure:]:
        row[random.choice(len(pools), ways, replace=False)] = random.dirichlet(np.ones(ways))
    shares = sum(
        truth[:, [c]] * pool[random.integers(len(pool), size=len(truth))]
        for c, pool in enumerate(pools)
    )
    counts = random.multinomial(reads, shares / shares.sum(axis=1, keepdims=True))
    return Mixtures(name, counts[:, counts.any(axis=0)], truth, ways)


def simulated(k: int, seed: int, *, samples: int = 300, features: int = 100) -> Mixtures:
    """Random types, whose samples vary by a Dirichlet law of random precision."""
    random = np.random.default_rng(seed)
    centres = random.dirichlet(np.full(features, random.choice([0.03, 0.1, 0.3])), k)
    pools = [random.dirichlet(c * random.uniform(30, 300) + 1e-6, 20 * samples) for c in centres]
    mixed = samples // 2 if k > 1 else 0
    return mix(f"{k} types", pools, pure=samples - mixed, mixed=mixed, reads=3000, seed=seed)


def with_rare_type(seed: int, samples: int) -> Mixtures:
    """Four simulated types, and a fifth that leads 1% of the samples."""
    study = simulated(5, seed, samples=2 * samples)
    rare = np.flatnonzero(study.truth[:, 4] == 1)[: samples // 100]
    others = np.random.default_rng(seed).permutation(np.flatnonzero(study.truth[:, 4] == 0))
    rows = np.concatenate([rare, others[: samples - len(rare)]])
    return Mixtures("a rare type", study.counts[rows], study.truth[rows])


def real_mixtures() -> Iterator[Mixtures]:
    """The two published sets, then further ones made by their recipe."""
    for name, ways in (("two_way", 2), ("three_way", 3)):
        counts, truth = (table(f"momspi_mixtures/{name}_{p}.tsv.gz") for p in ("counts", "truth"))
        yield Mixtures(name, counts.to_numpy(), truth.to_numpy(), ways)
    ravel_pools = _vaginal_pools(ravel())
    yield mix("Ravel, vaginal", ravel_pools)
    yield mix("Ravel, vaginal, 3 ways", ravel_pools, ways=3)
    yield mix("Gajer, vaginal", _vaginal_pools(table("gajer2012/counts.tsv.gz")))
    yield mix("MOMS-PI OTUs, vaginal", _dominated(table("momspi_greengenes/counts.tsv.gz"), 0.8))
    yield mix("colon biopsies, gut", _dominated(_biom(COLON), 0.3))

    shares = _shares(twins())
    least = {"Bacteroides": 0.5, "Prevotella": 0.2, "Faecalibacterium": 0.3}
    yield mix("twins by genus, gut", [shares[shares[g] > least[g]].to_numpy() for g in least])
    bacteroides, prevotella = shares["Bacteroides"], shares["Prevotella"]
    pools = [(bacteroides > 0.4) & (prevotella <= 0.1), prevotella > 0.1]
    pools.append((bacteroides < 0.15) & (prevotella < 0.01))
    yield mix("twins by enterotype, gut", [shares[pool].to_numpy() for pool in pools])

    shares = _shares(mice())
    day = shares.index.str.extract(r"D(\d+)", expand=False).astype(float)
    yield mix("mice by age, gut", [shares[day <= 9].to_numpy(), shares[day >= 141].to_numpy()])

    shares = _shares(_biom("qiime2_moving_pictures/feature-table.biom"))
    about = table("qiime2_moving_pictures/sample-metadata.tsv").loc[shares.index]
    about = about[about["body-site"].isin(["gut", "tongue"])]
    groups = about.groupby(["body-site", "subject"]).groups.values()
    yield mix("two people, gut and tongue", [shares.loc[group].to_numpy() for group in groups])


def _biom(path: str) -> pd.DataFrame:
    return biom.load_table(TABLES / path).to_dataframe(dense=True).T


def _dominated(counts: pd.DataFrame, least: float) -> list[NDArray[np.float64]]:
    """A pool for each of the four features that most often lead a sample with over that share."""
    shares = _shares(counts)
    leader = shares.idxmax(axis=1).where(shares.max(axis=1) > least)
    return [shares[leader == feature].to_numpy() for feature in leader.value_counts().index[:4]]


def _shares(counts: pd.DataFrame) -> pd.DataFrame:
    deep = counts[counts.sum(axis=1) >= 1000]
    return deep.div(deep.sum(axis=1), axis=0)


def _vaginal_pools(counts: pd.DataFrame) -> list[NDArray[np.float64]]:
    """Samples with over 80% of one Lactobacillus, and diverse ones with under 10% of the genus."""
    shares = _shares(counts)
    pools = [shares.filter(like=species).sum(axis=1) > 0.8 for species in LACTOBACILLI]
    genus = shares.filter(regex=r"Lactobacillus|^L\. ").sum(axis=1)
    pools.append((genus < 0.1) & (shares.max(axis=1) <= 0.5))
    return [shares[pool].to_numpy() for pool in pools if pool.sum() >= 5]
