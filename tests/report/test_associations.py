import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import f_oneway, spearmanr
from skbio import DistanceMatrix

from twoway.metadata.variables import describe
from twoway.statistics import associations
from twoway.statistics.associations import Cohort, associate
from twoway.statistics.permutations import Units, compare_groups

SUBJECT, VISIT = np.divmod(np.arange(120), 6)


def run_tests(points, repeated=True, times=None, **columns):
    """The two tables for samples that are points on a line."""
    names = pd.Index([f"s{row}" for row in range(len(points))])
    subject = describe(pd.DataFrame({"s": SUBJECT[: len(names)]}, names), ("s",))["s"]
    cohort = Cohort(
        DistanceMatrix(pdist(points[:, None]), list(names)),
        pd.DataFrame({"c1": points, "c2": -points}, names),
        subject if repeated else None,
        None if times is None else pd.Series(times, names),
    )
    return associate(describe(pd.DataFrame(columns, names)).values(), cohort, seed=1)


@pytest.fixture
def rng():
    return np.random.default_rng(3)


def test_independent_samples_give_the_f_of_anova_and_spearmans_rho(rng):
    points = rng.normal(size=120) + VISIT % 2
    dose = points + rng.normal(size=120)
    tests, correlations = run_tests(points, repeated=False, arm=VISIT % 2, dose=dose)
    assert tests["pseudo_f"][0] == pytest.approx(f_oneway(points[::2], points[1::2]).statistic)
    assert tests["r2"][0] == pytest.approx(np.corrcoef(points, VISIT % 2)[0, 1] ** 2)
    assert list(tests["p"]) == [0.001, 0.001]
    rho = spearmanr(dose, points).statistic
    assert list(correlations["rho"]) == pytest.approx([rho, -rho])


def test_each_variable_is_tested_where_it_varies(rng):
    both = SUBJECT % 2 + rng.random(120)
    tests, _ = run_tests(rng.normal(size=120), arm=SUBJECT % 2, phase=VISIT // 3, both=both)
    assert tests[["variable", "level", "n"]].to_numpy().tolist() == [
        ["arm", "between subjects", 20],
        ["phase", "within subjects", 120],
        ["both", "between subjects", 20],
        ["both", "within subjects", 120],
    ]


def test_a_small_change_within_subjects_shows_through_large_differences_between_them(rng):
    points = 10 * rng.normal(size=20)[SUBJECT] + 0.3 * rng.normal(size=120) + VISIT // 3
    assert run_tests(points, phase=VISIT // 3)[0]["p"].item() == 0.001
    assert run_tests(points, repeated=False, phase=VISIT // 3)[0]["p"].item() > 0.3


def test_repeats_of_a_subject_are_no_evidence(rng):
    points = rng.normal(size=20)[SUBJECT] + 0.1 * rng.normal(size=120)
    labels = {f"x{n}": rng.permutation(np.arange(20) % 2)[SUBJECT] for n in range(60)}
    tests, _ = run_tests(points, **labels)
    assert (tests["p"] <= 0.05).mean() <= 0.12
    assert (tests["q"] >= tests["p"]).all() and (tests["q"] > 0.05).all()
    assert (run_tests(points, repeated=False, **labels)[0]["p"] <= 0.05).mean() > 0.3


def test_one_real_effect_stands_out_among_many_columns(rng):
    points = rng.normal(size=120) + VISIT % 2
    noise = {f"x{n}": rng.integers(2, size=120) for n in range(70)}
    tests, _ = run_tests(points, repeated=False, arm=VISIT % 2, **noise)
    assert list(tests["variable"][tests["q"] <= 0.05]) == ["arm"]


def test_centroids_from_distances_are_those_of_the_points(rng):
    points, subjects = pd.DataFrame(rng.normal(size=(30, 3))), pd.Series(rng.integers(5, size=30))
    by_subject = points.groupby(subjects, sort=False)

    def squares(rows):
        return squareform(pdist(rows, "sqeuclidean"))

    centred = points - by_subject.transform("mean")
    for level, rows in {"between subjects": by_subject.mean(), "within subjects": centred}.items():
        units = Units(level, rows[0], subjects)
        assert np.allclose(units.squares(squares(points)), squares(rows))


def test_p_within_pairs_is_that_of_the_exact_sign_flip_test(rng):
    changes = rng.normal(0.6, size=10)
    points = np.column_stack([changes, -changes]).reshape(-1, 1)
    phase, subjects = pd.Series([0, 1] * 10), pd.Series(np.arange(20) // 2)
    units = Units("within subjects", phase, subjects)
    squares = squareform(pdist(points, "sqeuclidean"))
    flipped = np.array(list(itertools.product([-1, 1], repeat=10))) @ changes
    exact = np.mean(np.abs(flipped) >= abs(changes.sum()) - 1e-9)
    assert compare_groups(units, phase, squares, 1, rng)["p"] == pytest.approx(exact, abs=0.03)


@pytest.mark.parametrize("timed", [False, True])
def test_shuffles_stay_within_subjects_and_keep_neighbours_in_time(rng, timed):
    units = Units("within subjects", pd.Series(VISIT), pd.Series(SUBJECT), timed)
    moved = units.shuffles(50, rng)
    assert (SUBJECT[moved] == SUBJECT).all() and (np.sort(moved) == np.arange(120)).all()
    assert (np.diff(moved.reshape(-1, 6)) % 6 == 1).all() == timed


def test_only_what_changes_with_time_is_shifted_as_a_series(rng):
    points, columns = rng.normal(size=120), {"phase": VISIT // 4, "site": VISIT % 2}
    assert list(run_tests(points, times=VISIT // 2, **columns)[0]["cyclic"]) == [True, False]
    assert not run_tests(points, **columns)[0]["cyclic"].any()


def test_missing_values_leave_out_only_their_samples_and_adding_a_column_changes_no_p(rng):
    points, arm = rng.normal(size=120), np.where(VISIT == 0, "NA", (VISIT % 2).astype(str))
    alone, _ = run_tests(points, arm=arm)
    assert alone["samples"].item() == 100
    assert run_tests(points, first=SUBJECT % 2, arm=arm)[0]["p"].iloc[-1] == alone["p"].item()


def test_a_large_study_is_tested_on_a_random_part_of_whole_subjects(rng, monkeypatch):
    monkeypatch.setattr(associations, "MOST_SAMPLES", 60)
    tests, correlations = run_tests(rng.normal(size=120), age=SUBJECT)
    assert tests[["n", "samples", "subset"]].to_numpy().tolist() == [[10, 60, True]]
    assert list(correlations["samples"]) == [120, 120]


def test_nothing_is_tested_on_two_subjects_or_on_identical_samples(rng):
    assert run_tests(rng.normal(size=12), arm=SUBJECT[:12])[0].empty
    assert run_tests(np.ones(120), phase=VISIT // 3)[0].empty
