"""The tests of the metadata reject at their nominal rate when subjects are sampled repeatedly."""

import numpy as np
import pandas as pd
import pytest

from twoway import read_counts, yue_clayton
from twoway.metadata.variables import describe
from twoway.statistics.associations import Cohort, associate

pytestmark = pytest.mark.acceptance

SHUFFLES = 200
# 99.7% of 200 tests that reject 5% of the time give a rate in this range.
NOMINAL = (0.01, 0.10)


@pytest.fixture(scope="module")
def women(data):
    counts = read_counts(data / "tables/gajer2012/counts.tsv.gz").sparse.to_dense()
    metadata = pd.read_csv(data / "tables/gajer2012/metadata.tsv.gz", sep="\t", dtype=str)
    metadata = metadata.set_index("sample")
    columns = describe(metadata, labels=("subject",))
    shares = counts.div(counts.sum(axis=1), axis=0)[counts.sum().nlargest(3).index]
    distances = yue_clayton(counts, depth=None)
    return metadata, Cohort(distances, shares, columns["subject"], columns["day"].values)


def between_women(metadata, rng):
    """Each woman gets another's commonest Nugent category."""
    usual = metadata.groupby("subject")["nugent_category"].agg(lambda own: own.mode()[0])
    return metadata["subject"].map(dict(zip(usual.index, rng.permutation(usual), strict=True)))


def series_between_women(metadata, rng):
    """Each woman gets another's Nugent scores, in their order, so that runs of like scores stay."""
    women = [own["nugent"] for _, own in metadata.groupby("subject")]
    donors = [women[at] for at in rng.permutation(len(women))]
    pairs = zip(women, donors, strict=True)
    return pd.concat(pd.Series(np.resize(donor, len(own)), own.index) for own, donor in pairs)


def shuffled(metadata, shuffle, times):
    rng = np.random.default_rng(1)
    return describe(pd.DataFrame({f"s{n}": shuffle(metadata, rng) for n in range(times)})).values()


@pytest.mark.parametrize(
    ("shuffle", "levels"),
    [
        (between_women, {"between subjects"}),
        (series_between_women, {"between subjects", "within subjects"}),
    ],
)
def test_labels_shuffled_between_women_are_rejected_at_the_nominal_rate(women, shuffle, levels):
    metadata, cohort = women
    for table in associate(shuffled(metadata, shuffle, SHUFFLES), cohort, seed=1):
        rates = (table["p"] <= 0.05).groupby(table["level"]).mean()
        print(shuffle.__name__, "rho" if "rho" in table else "PERMANOVA", rates.to_dict())
        assert rates.between(*NOMINAL).all()
        assert set(rates.index) == levels or ("rho" in table and shuffle is between_women)


def test_taking_her_samples_as_independent_rejects_nearly_always(women):
    metadata, cohort = women
    naive = Cohort(cohort.distances, cohort.shares)
    tests, _ = associate(shuffled(metadata, between_women, 10), naive, seed=1)
    print("independent", (tests["p"] <= 0.05).mean())
    assert (tests["p"] <= 0.05).mean() >= 0.9
