import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from twoway import TwowayError, yue_clayton
from twoway.counts import Counts
from twoway.distances import expected, native
from twoway.distances.native import mean_dissimilarities


def simulated(samples, features, evenness, reads, seed=0):
    rng = np.random.default_rng(seed)
    typical = rng.dirichlet(np.full(features, evenness))
    shares = typical * rng.lognormal(0, 1, (samples, features))
    return rng.multinomial(reads, shares / shares.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(("features", "evenness"), [(30, 0.05), (500, 1)])
@pytest.mark.parametrize("depth", [100, 2000])
def test_the_closed_form_has_under_half_the_error_of_500_draws(features, evenness, depth):
    table = simulated(12, features, evenness, 3000)
    truth = yue_clayton(table, depth, 12_000, seed=9).data
    closed, drawn = (np.abs(yue_clayton(table, depth, n).data - truth).mean() for n in ("all", 500))
    assert closed < drawn / 2


def test_shallow_samples_are_placed_without_bias():
    deep = simulated(120, 500, 1, 3000)
    rng = np.random.default_rng(1)
    thin = [rng.multivariate_hypergeometric(row, 300) for row in deep]
    pairs = np.triu_indices(len(deep), 1)
    truth = yue_clayton(deep, 3000).data[pairs]
    placed = mean_dissimilarities(Counts.of(np.array(thin), range(120), range(500)), depth=3000)
    assert abs((placed[pairs] - truth).mean()) < 0.005
    assert (yue_clayton(thin, 300).data[pairs] - truth).mean() > 0.05


@given(
    arrays(np.int64, (5, 6), elements=st.integers(0, 3) | st.integers(0, 10**10)).filter(
        lambda x: x.any(1).all()
    ),
    st.sampled_from([1, 5, 5000]),
)
def test_any_counts_give_a_symmetric_matrix_between_0_and_1(reads, depth):
    found = mean_dissimilarities(Counts.of(reads, range(5), range(6)), depth=depth)
    assert (found == found.T).all() and not found.diagonal().any()
    assert ((found >= 0) & (found <= 1)).all()


def test_tiles_threads_precision_and_sparse_products_change_nothing(monkeypatch):
    counts = Counts.of(simulated(50, 80, 0.1, 900), range(50), range(80))
    whole = mean_dissimilarities(counts, depth=500)
    monkeypatch.setattr(expected, "TILE", 16)
    monkeypatch.setattr(expected, "STRIP", 5)
    monkeypatch.setattr(expected, "DENSE_ABOVE", 0.5)
    tiled = mean_dissimilarities(counts, depth=500)
    np.testing.assert_allclose(tiled, whole, atol=1e-12)
    assert np.array_equal(mean_dissimilarities(counts, depth=500, threads=3), tiled)
    some = mean_dissimilarities(counts.take(slice(20)), counts.take(slice(20, 50)), depth=500)
    np.testing.assert_allclose(some, whole[:20, 20:], atol=1e-12)
    monkeypatch.setattr(native, "SINGLE_PRECISION_ABOVE", 0)
    np.testing.assert_allclose(mean_dissimilarities(counts, depth=500), whole, atol=1e-5)


@pytest.mark.parametrize("iterations", [0, 2.5, "many"])
def test_impossible_iterations_are_refused(iterations):
    with pytest.raises(TwowayError, match="iterations must be all or"):
        yue_clayton([[1, 2], [3, 4]], iterations=iterations)
