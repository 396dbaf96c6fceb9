import numpy as np
import pandas as pd
import pytest

from tests.statistics.runs import analysed
from tests.statistics.studies import simulated_pool


@pytest.fixture(scope="session")
def pool():
    return simulated_pool()


@pytest.fixture
def pregnancies():
    """Shares and metadata of 160 women at two sites, with four visits each.

    Type c3 raises the odds of preterm birth, and c2 is commoner at the site with more of it.
    """
    rng = np.random.default_rng(3)
    site = np.arange(160) % 2
    usual = rng.dirichlet([0.6, 0.4, 0.4], 160) * (1 - 0.4 * site[:, None])
    usual[:, 1] += 0.4 * site
    preterm = rng.random(160) < 1 / (1 + np.exp(3.2 - 5 * usual[:, 2] - 2.5 * site))
    woman = np.arange(160).repeat(4)
    shares = 0.8 * usual[woman] + 0.2 * rng.dirichlet([0.3] * 3, len(woman))
    samples = pd.Index([f"s{at}" for at in range(len(woman))], name="sample")
    metadata = {
        "Subect_ID": [f"W{at:03}" for at in woman],
        "GWcoll": (np.tile([8, 14, 20, 26], 160) + rng.integers(5, size=len(woman))),
        "GWdel": np.where(preterm, rng.integers(32, 37, 160), rng.integers(37, 42, 160))[woman],
        "preterm": np.where(preterm, "yes", "no")[woman],
        "site": np.array(["North", "South"])[site][woman],
        "race": rng.choice(["Asian", "Black", "White"], 160)[woman],
        "insured": np.where(rng.random(160) < 0.15 + 0.7 * site, "yes", "no")[woman],
        "pH": (4 + 2 * shares[:, 2] + rng.normal(0, 0.2, len(woman))).round(1),
    }
    return pd.DataFrame(shares, samples, ["c1", "c2", "c3"]), pd.DataFrame(metadata, samples)


@pytest.fixture
def analyse(pregnancies):
    """The statistics of that cohort, with any columns added or, by None, dropped."""

    def run(columns=None, **settings):
        shares, metadata = pregnancies
        changed = metadata.assign(**(columns or {})).dropna(axis=1, how="all")
        return analysed(shares, changed, **settings).statistics

    return run
