import itertools
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from twoway import TwowayError, yue_clayton
from twoway.distances import drawn
from twoway.distances.draws import generator, subsample
from twoway.distances.exact import between


def formula(a, b):
    p, q = np.divide(a, np.sum(a)), np.divide(b, np.sum(b))
    return 1 - p @ q / (p @ p + q @ q - p @ q)


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    reads = [
        rng.multinomial(n, rng.dirichlet(np.full(60, 0.1))) for n in rng.integers(600, 9000, 40)
    ]
    return pd.DataFrame(reads, [f"s{i}" for i in range(40)], [f"t{i}" for i in range(60)])


@given(arrays(np.int64, (5, 9), elements=st.integers(0, 10**10)).filter(lambda x: x.any(1).all()))
def test_whole_samples_follow_the_formula(reads):
    expected = [[formula(a, b) for b in reads] for a in reads]
    np.testing.assert_allclose(yue_clayton(reads, None).data, expected, atol=1e-12)
    np.testing.assert_allclose(between(reads[:2], reads), expected[:2], atol=1e-12)


def test_the_mean_over_draws_is_the_exact_expectation():
    a, b, depth = [6, 3, 1], [1, 2, 5], 4
    draws = [x for x in itertools.product(range(depth + 1), repeat=3) if sum(x) == depth]
    chance = stats.multivariate_hypergeom.pmf
    expected = sum(
        chance(x, a, depth) * chance(y, b, depth) * formula(x, y) for x in draws for y in draws
    )
    found = yue_clayton([a, b], depth, 20_000)[0, 1]
    assert found == pytest.approx(expected, abs=0.005)
    assert abs(expected - formula(a, b)) > 0.01  # so skipping the draws would fail


@pytest.mark.parametrize("scale", [1, 500, 10**6])
def test_common_and_rare_features_are_drawn_without_replacement(scale):
    reads, depth = np.array([900, 300, 40, 20, 5, 1]) * scale, 600
    out = np.empty((6, 20_000), np.float32)
    subsample(reads, depth, generator(1, "sample", 0), out)
    law = stats.multivariate_hypergeom(reads.astype(np.int64), depth)
    shares, total = reads / reads.sum(), reads.sum()
    variance = depth * shares * (1 - shares) * (total - depth) / (total - 1)
    assert (out.sum(axis=0) == depth).all() and (out <= reads[:, None]).all()
    assert (np.abs(out.mean(axis=1) - law.mean()) < 4 * np.sqrt(variance / 20_000)).all()
    np.testing.assert_allclose(out.var(axis=1), variance, rtol=0.06)


def test_a_depth_of_all_reads_changes_nothing(table):
    even = pd.DataFrame(
        [np.random.default_rng(i).multinomial(500, np.full(9, 1 / 9)) for i in range(5)]
    )
    np.testing.assert_allclose(
        yue_clayton(even, 500, 3).data, yue_clayton(even, None).data, atol=1e-6
    )


def test_threads_and_order_do_not_matter_but_the_seed_does(table):
    first = yue_clayton(table, 500, 150, seed=3)
    assert np.array_equal(first.data, yue_clayton(table, 500, 150, seed=3, threads=3).data)
    shuffled = yue_clayton(table.iloc[::-1, ::-1], 500, 150, seed=3).filter(first.ids)
    np.testing.assert_allclose(shuffled.data, first.data, atol=1e-6)
    assert np.abs(yue_clayton(table, 500, 150, seed=4).data - first.data).max() > 1e-4


def test_working_in_groups_of_samples_changes_nothing(table, monkeypatch):
    whole = yue_clayton(table, 500, 10)
    monkeypatch.setattr(drawn, "GROUP_CELLS", 150)
    assert np.array_equal(yue_clayton(table, 500, 10).data, whole.data)


def test_memory_does_not_follow_the_iterations(table):
    def peak(iterations):
        tracemalloc.start()
        yue_clayton(table, 500, iterations)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(1)
    assert peak(3000) < 1.3 * peak(128)


def test_every_kind_of_frame_gives_the_same_distances(table):
    thin = table.astype(pd.SparseDtype(int, 0))
    for frame in (thin, thin.div(thin.sum(axis=1), axis=0), table.astype("Int64")):
        np.testing.assert_allclose(yue_clayton(frame, None).data, yue_clayton(table, None).data)
    with pytest.raises(TwowayError, match="column 'index' is not numbers"):
        yue_clayton(table.reset_index())


@pytest.mark.parametrize("value", [-1, np.nan, np.inf])
def test_impossible_counts_are_refused(value):
    with pytest.raises(TwowayError, match="numbers from 0"):
        yue_clayton([[value, 2], [3, 4]])
