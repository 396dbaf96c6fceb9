import doctest
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

from benchmarks.mixtures import matched, mix, simulated, wrong_share
from benchmarks.shares import accuracy
from benchmarks.shares import fit as fitted
from twoway import CommunityMixture, TwowayError
from twoway.counts import Counts
from twoway.models.composition import estimator
from twoway.models.composition.mixture import Mixtures
from twoway.models.composition.result import attribute, known_types, place, saved_types
from twoway.models.composition.samples import Samples
from twoway.models.result import Fit

EXCEPTIONS = {
    "check_clustering",  # ignores the positive_only tag, and passes negative values
    "check_array_api_input",  # runs only with SciPy's experimental array API switched on
}


def labelled(values):
    return Counts.of(values, *map(range, np.shape(values)))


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
    return fitted(study.counts, k=3)


def test_scikit_learn_accepts_it():
    results = check_estimator(CommunityMixture(2, n_init=2), on_skip=None, on_fail=None)
    unpassed = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 40 and unpassed <= EXCEPTIONS


def test_the_docstring_example_runs():
    failed, tried = doctest.testmod(estimator)
    assert tried and not failed


@given(st.integers(0, 10_000), st.integers(2, 6))
def test_weights_are_as_good_as_the_best_on_a_grid_of_all_pairs(seed, k):
    random = np.random.default_rng(seed)
    centres = random.dirichlet(np.full(20, 0.3), k) + 1e-9
    held = [centres[random.choice(k, 2, replace=False)] for _ in range(5)]
    blends = [random.dirichlet([3, 3]) @ pair * 0.9 + np.eye(20)[0] * 0.1 for pair in held]
    samples = Samples.of([random.multinomial(5000, blend / blend.sum()) for blend in blends])
    found = Mixtures.of(samples, centres, 2, tolerance=5)
    steps = np.stack(np.meshgrid(*[np.linspace(0.02, 1, 50)] * 2), axis=-1).reshape(-1, 2)
    grid = np.vstack([steps @ centres[list(pair)] for pair in combinations(range(k), 2)])
    for p, caps, divergence in zip(
        samples.shares.toarray(), samples.like(found.caps).toarray(), found.divergence, strict=True
    ):
        q, p, caps = grid[:, p > 0], p[p > 0], caps[p > 0]
        costs = np.where(p <= caps * q, p * np.log(p / q) - p, p * np.log(caps) - caps * q)
        assert divergence <= (costs.sum(axis=1) + grid.sum(axis=1)).min() + 2e-3


def test_no_round_raises_the_objective(study):
    samples = Samples.of(study.counts)
    now = Mixtures.of(samples, samples.shares[150:153].toarray(), 2, tolerance=5, dispersion=0.01)
    objectives = [(now := now.recentred(select=True)).objective for _ in range(10)]
    assert np.diff(objectives).max() < 1e-6 and objectives[-1] < objectives[0]


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.integers(1, 3), st.sampled_from([1, 2, 5, "auto"]))
def test_any_table_gives_compositions_and_at_most_so_many_ways(seed, ways, k):
    random = np.random.default_rng(seed)
    counts = random.poisson(random.lognormal(0, 3, (random.integers(5, 15), random.integers(2, 8))))
    counts[:, 0] += 30
    counts[0, 1] += 1000
    fit = fitted(counts, k=k, ways=ways, restarts=1, resamples=2)
    assert np.allclose(fit.centres.sum(axis=1), 1) and np.allclose(fit.shares.sum(axis=1), 1)
    assert (fit.shares >= 0).all(axis=None) and (fit.weights > 0).sum(axis=1).max() <= ways
    low, high = fit.intervals.to_numpy()[:, ::2], fit.intervals.to_numpy()[:, 1::2]
    assert ((low >= 0) & (low <= fit.shares) & (fit.shares <= high) & (high <= 1)).all(axis=None)
    assert fit.assignments.eval("u_low <= u <= u_high and residual >= 0").all()


def test_shares_are_recovered_and_intervals_cover_them(study, fit):
    found = accuracy(fit, study.truth)
    assert found.wrong < 0.015 and found.other < 0.005
    assert found.coverage >= 0.85 and found.width < 0.1


def test_pure_samples_get_no_partner_and_clear_mixtures_do(study, fit):
    pure, clear = study.truth.max(axis=1) == 1, study.truth.max(axis=1) < 0.85
    assert fit.assignments["partner"][pure].isna().mean() > 0.9
    assert fit.diagnostics["mixed"][clear].all()
    assert fit.diagnostics["mixed"].equals(fit.assignments["partner"].notna())


def test_three_ways_recover_mixtures_of_three():
    study = three_types([300] * 3, ways=3)
    two, three = (fitted(study.counts, k=3, ways=ways).weights.to_numpy() for ways in (2, 3))
    assert wrong_share(three, study.truth) < 0.02 < wrong_share(two, study.truth)


def test_each_type_has_its_own_overdispersion():
    fit = fitted(three_types([30, 300, 300]).counts, k=3)
    found = [fit.details["types"][name]["dispersion"] for name in fit.assignments["cluster"][:3]]
    np.testing.assert_allclose(found, [1 / 31, 1 / 301, 1 / 301], rtol=0.3)


def test_a_wide_type_does_not_swallow_the_mixtures_beside_it():
    study = three_types([10, 300, 300], pure=30, mixed=270)
    even = study.truth.max(axis=1) < 0.65
    assert fitted(study.counts, k=3).diagnostics["mixed"][even].mean() > 0.95


def test_fewer_reads_widen_the_interval(fit):
    half_and_half = fit.centres.iloc[:2].mean().to_numpy()
    random = np.random.default_rng(0)
    counts = labelled([random.multinomial(reads, half_and_half) for reads in (30, 30_000)])
    shallow, deep = place(saved_types(fit), counts).diagnostics.eval("u_high - u_low")
    assert shallow > 3 * deep


def test_reads_that_no_type_has_are_other_and_their_taxa_are_named(fit):
    own = fit.centres.iloc[0].to_numpy()
    table = np.rint([[*own * (1 - share), share] for share in (0.3, 0.9)] * np.array(10_000))
    counts = labelled(table)
    names = pd.Series([*["known"] * 30, "Staphylococcus_aureus"], counts.features)
    placed = place(saved_types(fit), counts, names)
    np.testing.assert_allclose(placed.shares[["c1", "other"]], [[0.7, 0.3], [0.1, 0.9]], atol=0.01)
    assert placed.assignments["cluster"].tolist() == ["c1", "other"]
    assert placed.assignments["main_taxa"].fillna("").tolist() == ["", "Staphylococcus aureus 90%"]


def test_a_type_is_not_claimed_where_most_of_it_is_absent():
    types = known_types(labelled([[0.25] * 4]))
    lopsided = labelled([[10_000, 0, 0, 0]])
    assert place(types, lopsided).shares.loc["0", "0"] * 0.75 <= 0.5


def test_attributed_reads_add_up_to_the_table_and_to_the_shares(study, fit):
    counts = labelled(study.counts)
    parts = attribute(saved_types(fit), counts)
    np.testing.assert_allclose(sum(p.matrix for p in parts.values()).toarray(), study.counts)
    totals = pd.DataFrame({name: part.totals / counts.totals for name, part in parts.items()})
    np.testing.assert_allclose(totals, fit.shares, atol=2e-3)


def test_odd_samples_do_not_spoil_a_small_tight_type():
    study = three_types([10, 3000, 3000], mixed=0)
    small = np.flatnonzero(study.truth[:, 2])[:12]
    usual = study.counts[np.r_[small, np.flatnonzero(study.truth[:, 2] == 0)]]
    fit = fitted(sparse.block_diag([usual, [[10_000]]]).toarray(), k=3)
    assert fit.centres.iloc[:, -1].max() < 0.001
    assert fit.assignments["cluster"].iloc[-1] == "other"


def test_samples_are_not_other_merely_for_being_individual():
    random = np.random.default_rng(0)
    people = random.dirichlet(np.full(3000, 0.01), 200) * 0.6
    people[:, :20] += random.dirichlet(np.full(20, 2), 200) * 0.4
    fit = fitted(random.multinomial(5000, people / people.sum(axis=1, keepdims=True)))
    assert len(fit.centres) == 1 and fit.shares["other"].mean() < 0.25


def test_one_very_deep_sample_does_not_own_a_centre(study, fit):
    counts = study.counts.copy()
    counts[0] *= 300_000
    assert wrong_share(fitted(counts, k=3).weights.to_numpy(), fit.weights.to_numpy()) < 0.001


def test_the_answer_is_the_same_for_any_seed_order_and_container():
    counts = simulated(4, 0, samples=100).counts
    first = CommunityMixture(4, random_state=1).fit_transform(counts)
    order = np.random.default_rng(0).permutation(len(counts))
    for seed, container in enumerate((np.array, sparse.csc_matrix, pd.DataFrame), 2):
        other = CommunityMixture(4, random_state=seed).fit_transform(container(counts[order]))
        np.testing.assert_allclose(other, first[order], atol=1e-9)


def test_the_estimator_gives_the_weights_of_the_command(study, fit):
    model = CommunityMixture("auto").fit(study.counts)
    np.testing.assert_allclose(model.transform(study.counts), fit.weights, atol=1e-4)
    assert model.support_.min() > 0.9


def test_proportions_and_percentages_give_the_shares_of_their_counts(study, fit):
    as_shares, as_percent = (fitted(study.counts / scale, k=3).weights for scale in (10_000, 100))
    np.testing.assert_allclose(as_shares, as_percent, atol=1e-6)
    difference = matched(as_shares.to_numpy(), fit.weights.to_numpy()) - fit.weights
    assert difference.abs().mean(axis=None) < 0.002


def test_a_saved_model_places_its_samples_as_before_even_one_at_a_time(study, fit, tmp_path):
    fit.write(tmp_path)
    types, counts = saved_types(Fit.read(tmp_path)), labelled(study.counts)
    pd.testing.assert_frame_equal(place(types, counts).assignments, fit.assignments, atol=1e-3)
    alone = place(types, counts.take(np.array([200])))
    np.testing.assert_allclose(alone.shares.iloc[0], fit.shares.iloc[200], atol=1e-3)
    np.testing.assert_allclose(alone.intervals.iloc[0], fit.intervals.iloc[200], atol=1e-3)


def test_given_centres_stay_fixed_even_with_zeros(study):
    centres = np.kron(np.eye(3), np.ones(10)) / 10
    fit = place(known_types(labelled(centres), ways=2), labelled(study.counts))
    np.testing.assert_allclose(fit.centres, centres)
    assert fit.weights.to_numpy().argmax(axis=1)[:150].tolist() == [0, 1, 2] * 50


def test_samples_with_too_few_reads_get_no_call_and_change_nothing(study, fit, tmp_path):
    shallow = fitted(np.vstack([study.counts, np.zeros(30), np.eye(30)[0]]), k=3)
    np.testing.assert_allclose(shallow.shares[:-2], fit.shares)
    shallow.write(tmp_path)
    for one in (shallow, Fit.read(tmp_path)):
        calls = one.assignments[~one.called]
        assert calls["reason"].tolist() == ["no reads", "too few reads: 1, and a call needs 29"]
        assert calls[["cluster", "u", "u_low"]].isna().all(axis=None) and not calls["mixed"].any()
    assert len(pd.read_csv(tmp_path / "weights.tsv", sep="\t")) == len(study.counts)
    model = CommunityMixture(3).fit(study.counts)
    assert model.predict(np.eye(30)[:1]).tolist() == [-1]


def test_more_types_than_samples_are_refused():
    with pytest.raises(TwowayError, match="k = 3 is more than the 2 samples with reads"):
        CommunityMixture(3).fit([[100, 200], [0, 0], [200, 100]])
    with pytest.raises(TwowayError, match="3 samples with 29 reads or more, and there are 2"):
        fitted([[100, 200], [5, 5], [200, 100]], k=3)


def test_identical_samples_are_pure():
    weights = CommunityMixture(2).fit_transform([[50, 30, 20]] * 8)
    np.testing.assert_allclose(weights, [[1, 0]] * 8, atol=1e-3)


def test_four_samples_are_enough_for_two_types():
    fit = fitted([[500, 30, 10], [20, 400, 90], [400, 9, 9], [3, 700, 5]], k=2)
    assert fit.assignments["cluster"].factorize()[0].tolist() == [0, 1, 0, 1]


def test_titrations_without_replicates_find_each_end():
    random = np.random.default_rng(0)
    ends = random.dirichlet(np.full(100, 0.1), 10)
    ends[1::2] = (ends[::2] + ends[1::2]) / 2
    after = np.array([0, 0, 0, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1])
    truth = np.kron(np.eye(5), np.column_stack([1 - after, after]))
    fit = fitted(random.multinomial(60_000, truth @ ends), k=10)
    assert np.abs(matched(fit.weights.to_numpy(), truth) - truth).max() < 0.03


def test_a_centre_does_not_keep_the_type_that_its_samples_have_no_room_for():
    random = np.random.default_rng(0)
    first, second = random.uniform(0, 0.5, 100), random.uniform(0.1, 0.5, 100)
    triples = np.column_stack([first * (1 - second), second, (1 - first) * (1 - second)])
    pure = random.dirichlet([30, 0.3, 0.3], 100), random.dirichlet([0.3, 30, 0.3], 100)
    samples = Samples.of(random.multinomial(5000, np.vstack([*pure, triples])))
    blend = np.array([[0.98, 0.01, 0.01], [0.01, 0.98, 0.01], [0.25, 0.15, 0.6]])
    mixtures = Mixtures.of(samples, blend, 2, 6.0, 0.05).converged(8)
    centres = mixtures.unblended()
    assert centres[2, 2] > mixtures.centres[2, 2] + 0.15
    np.testing.assert_array_equal(centres[:2], mixtures.centres[:2])
