import doctest
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

from benchmarks.mixtures import mix, ravel, share_error, simulated, table
from benchmarks.shares import coverage_and_width
from twoway import CommunityMixture, TwowayError
from twoway.counts import Counts
from twoway.models.composition import estimator
from twoway.models.composition.result import fit_composition, place, reference_fit
from twoway.models.composition.samples import TRACE, Samples
from twoway.models.result import Fit

EXCEPTIONS = {
    "check_clustering",  # ignores the positive_only tag, and passes negative values
    "check_array_api_input",  # runs only with SciPy's experimental array API switched on
}


def labelled(values):
    return Counts.of(values, *map(range, np.shape(values)))


def fitted(values, k, ways=2):
    return fit_composition(labelled(values), k=k, ways=ways, restarts=2, seed=1)


def three_types(precision, seed=0, **design):
    """Types with ten features each of their own, whose samples vary less as `precision` grows."""
    random = np.random.default_rng(seed)
    centres = np.kron(np.eye(3), np.ones(10)) * 0.085 + 0.005
    pools = [random.dirichlet(c * p, 2000) for c, p in zip(centres, precision, strict=True)]
    return mix("three types", pools, seed=seed, **{"pure": 150, "mixed": 150} | design)


@pytest.fixture(scope="module")
def study():
    return three_types([300, 300, 300])


@pytest.fixture(scope="module")
def fit(study):
    return fitted(study.counts, 3)


def test_scikit_learn_accepts_it():
    results = check_estimator(CommunityMixture(2, n_init=2), on_skip=None, on_fail=None)
    unpassed = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 40 and unpassed <= EXCEPTIONS


def test_the_docstring_example_runs():
    failed, tried = doctest.testmod(estimator)
    assert tried and not failed


@given(st.integers(0, 10_000), st.integers(2, 6))
def test_weights_are_as_likely_as_the_best_on_a_grid_of_all_pairs(seed, k):
    random = np.random.default_rng(seed)
    centres = random.dirichlet(np.full(20, 0.3), k)
    pairs = [random.choice(k, 2, replace=False) for _ in range(10)]
    samples = Samples.of(
        [random.multinomial(500, random.dirichlet([1, 1]) @ centres[pair]) for pair in pairs]
    )
    unit = np.eye(k)
    grid = [
        u * unit[a] + (1 - u) * unit[b]
        for a, b in combinations(range(k), 2)
        for u in np.linspace(0, 1, 101)
    ]
    found = samples.residuals(centres, samples.likeliest_weights(centres, 2))
    assert np.all(found <= samples.divergence_from(grid @ centres).min(axis=1) + TRACE)


@given(st.integers(0, 10_000), st.integers(1, 3), st.integers(1, 5))
def test_any_table_gives_compositions_and_at_most_so_many_ways(seed, ways, k):
    random = np.random.default_rng(seed)
    shape = (random.integers(k, 15), random.integers(1, 8))
    counts = random.poisson(random.lognormal(0, 3, shape))
    counts[:, 0] += counts.sum(axis=1) == 0
    fit = fitted(counts, k, ways)
    assert np.allclose(fit.centres.sum(axis=1), 1) and np.allclose(fit.weights.sum(axis=1), 1)
    assert (fit.weights >= 0).all(axis=None) and (fit.weights > 0).sum(axis=1).max() <= ways
    assert fit.assignments.eval("0 <= u_low <= u <= u_high <= 1 and residual >= 0").all()
    assert fit.rounds["divergence"].is_monotonic_decreasing


def test_shares_are_recovered_and_intervals_cover_them(study, fit):
    assert share_error(fit.weights.to_numpy(), study.truth) < 0.015
    covered, width = coverage_and_width(fit, study.truth)
    assert 0.85 <= covered <= 0.99 and width < 0.1


def test_pure_samples_get_no_partner_and_clear_mixtures_do(study, fit):
    pure, clear = study.truth.max(axis=1) == 1, study.truth.max(axis=1) < 0.85
    assert fit.assignments["partner"][pure].isna().mean() > 0.95
    assert fit.diagnostics["mixed"][clear].all()
    assert fit.diagnostics["mixed"].equals(fit.assignments["partner"].notna())


def test_three_ways_recover_mixtures_of_three():
    study = three_types([300] * 3, ways=3)
    two, three = (fitted(study.counts, 3, ways) for ways in (2, 3))
    assert share_error(three.weights.to_numpy(), study.truth) < 0.02
    assert share_error(two.weights.to_numpy(), study.truth) > 0.04


def test_the_comparison_of_ways_shows_where_the_gain_ends(fit):
    one, two, three = (row["explained"] for row in fit.details["ways_comparison"])
    assert two - one > 0.1 > 0.01 > three - two >= 0


def test_each_type_has_its_own_spread():
    study = three_types([30, 3000, 3000])
    fit = fitted(study.counts, 3)
    spread = [fit.details["spread"][name] for name in fit.assignments["cluster"][:3]]
    wide, *narrow = (max(own["towards"].values()) for own in spread)
    assert wide > 3 * max(narrow)


def test_fewer_reads_widen_the_interval(fit):
    half_and_half = fit.centres.iloc[:2].mean().to_numpy()
    random = np.random.default_rng(0)
    counts = labelled([random.multinomial(reads, half_and_half) for reads in (30, 30_000)])
    shallow, deep = place(fit, counts).diagnostics.eval("u_high - u_low")
    assert shallow > 3 * deep


def test_what_no_pair_explains_is_flagged_but_shallow_samples_are_not(study, fit):
    all_three = np.rint(fit.centres.mean() * 10_000)
    one_feature = np.eye(30)[0] * 10_000
    assert place(fit, labelled([all_three, one_feature])).diagnostics["unexplained"].all()
    assert fit.diagnostics["unexplained"].mean() < 0.02
    shallow = np.random.default_rng(0).multinomial(10, study.counts / 10_000)
    assert place(fit, labelled(shallow)).diagnostics["unexplained"].mean() < 0.02


def test_odd_samples_do_not_spoil_a_small_tight_type():
    study = three_types([10, 3000, 3000], mixed=0)
    small = np.flatnonzero(study.truth[:, 2])[:12]
    usual = study.counts[np.r_[small, np.flatnonzero(study.truth[:, 2] == 0)]]
    fit = fitted(sparse.block_diag([usual, [[10_000]] * 2]).toarray(), 3)
    assert fit.centres.loc[fit.assignments["cluster"].iloc[0]].iloc[-1] < 0.001
    assert fit.diagnostics["unexplained"].iloc[-2:].all()


def test_one_very_deep_sample_does_not_own_a_centre(study, fit):
    counts = study.counts.copy()
    counts[0] *= 300_000
    assert share_error(fitted(counts, 3).weights.to_numpy(), fit.weights.to_numpy()) < 0.001


def test_the_answer_is_the_same_for_any_seed_order_and_container():
    counts = simulated(4, 0, samples=100).counts
    first = CommunityMixture(4, random_state=1).fit_transform(counts)
    order = np.random.default_rng(0).permutation(len(counts))
    for seed, container in enumerate((np.array, sparse.csc_matrix, pd.DataFrame), 2):
        other = CommunityMixture(4, random_state=seed).fit_transform(container(counts[order]))
        np.testing.assert_allclose(other, first[order], atol=1e-9)


def test_proportions_and_percentages_give_the_shares_of_their_counts(study, fit):
    as_shares, as_percent = (fitted(study.counts / scale, 3).weights for scale in (10_000, 100))
    np.testing.assert_allclose(as_shares, as_percent, atol=1e-6)
    assert share_error(as_shares.to_numpy(), fit.weights.to_numpy()) < 0.002


def test_a_saved_model_places_its_samples_as_before_even_one_at_a_time(study, fit, tmp_path):
    fit.write(tmp_path)
    saved, counts = Fit.read(tmp_path), labelled(study.counts)
    pd.testing.assert_frame_equal(place(saved, counts).assignments, fit.assignments, atol=1e-6)
    alone = place(saved, counts.take(np.array([200])))
    np.testing.assert_allclose(alone.weights.iloc[0], fit.weights.iloc[200], atol=1e-6)


def test_reference_centres_stay_fixed_even_with_zeros(study):
    centres = pd.DataFrame(np.kron(np.eye(3), np.ones(10)), ["I", "II", "III"])
    fit = reference_fit(centres, labelled(study.counts), ways=2)
    pd.testing.assert_frame_equal(fit.centres, centres / 10)
    assert fit.weights.to_numpy().argmax(axis=1)[:150].tolist() == [0, 1, 2] * 50


def test_a_sample_without_reads_gets_no_type_and_changes_nothing(study):
    model = CommunityMixture(3, n_init=1)
    without = model.fit_transform(study.counts)
    weights = model.fit_transform(np.vstack([study.counts, np.zeros(30)]))
    assert model.labels_[-1] == -1 and not weights[-1].any()
    np.testing.assert_allclose(weights[:-1], without)


def test_more_types_than_samples_are_refused():
    with pytest.raises(TwowayError, match="k = 3 is more than the 2 samples with reads"):
        CommunityMixture(3).fit([[1, 2], [0, 0], [2, 1]])


def test_identical_samples_are_pure_and_explained():
    assert not fitted([[50, 30, 20]] * 8, 2).diagnostics[["mixed", "unexplained"]].any(axis=None)


def test_real_mixtures_are_given_their_shares(data):
    counts, truth = (table(f"momspi_mixtures/two_way_{p}.tsv.gz") for p in ("counts", "truth"))
    fit, truth = fitted(counts.to_numpy(), 5), truth.to_numpy()
    assert share_error(fit.weights.to_numpy(), truth) < 0.0185
    covered, width = coverage_and_width(fit, truth)
    assert 0.85 <= covered <= 0.97 and width < 0.15


def test_the_seed_does_not_choose_between_the_near_ties_of_a_real_cohort(data):
    first, second = (CommunityMixture(5, random_state=s).fit_transform(ravel()) for s in (1, 2))
    np.testing.assert_allclose(first, second, atol=1e-9)
