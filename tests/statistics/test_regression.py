"""The estimates against statsmodels and scikit-bio, and their error rates in quick simulations."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.spatial.distance import cdist
from scipy.stats import false_discovery_control, ttest_ind
from skbio import DistanceMatrix
from skbio.stats.distance import permanova

from tests.statistics import studies
from tests.statistics.studies import groups, moved, number
from twoway.formats.distances import Distances
from twoway.statistics import axes
from twoway.statistics.cohort import BETWEEN, WITHIN, Cohort
from twoway.statistics.effects import overall_test, share_effects
from twoway.statistics.outcomes import outcome_effects
from twoway.statistics.ranking import q_values


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_independent_samples_give_least_squares_with_hc2_errors(pool, rng):
    cohort, (x, age) = pool.draw(rng, 80, 1), rng.normal(size=(2, 80))
    rows = pd.DataFrame(share_effects(cohort, number(x), [number(age, "age")]))
    design = np.column_stack([x, age, np.ones(80)])
    fits = [sm.OLS(100 * share, design).fit(cov_type="HC2") for share in cohort.shares.T[:4]]
    assert list(rows["effect"][:4]) == pytest.approx([fit.params[0] for fit in fits])
    assert list(rows["se"][:4]) == pytest.approx([fit.bse[0] for fit in fits])


def test_odds_ratios_are_those_of_logistic_regression(pool, rng):
    cohort, age = pool.draw(rng, 300, 1), rng.normal(size=300)
    case = rng.random(300) < 0.2 + 0.3 * cohort.shares[:, 0]
    row = outcome_effects(cohort, groups(case), [number(age, "age")])[0]
    fit = sm.Logit(case, np.column_stack([10 * cohort.shares[:, 0], age, np.ones(300)])).fit(disp=0)
    assert (np.log(row["effect"]), row["se"]) == pytest.approx((fit.params[0], fit.bse[0]), 1e-4)
    assert [row["low"], row["high"]] == pytest.approx(np.exp(fit.conf_int()[0]), 0.005)


@pytest.mark.parametrize(("landmarks", "tolerance"), [(500, 1e-6), (40, 0.1)])
def test_the_overall_test_is_permanova(pool, rng, monkeypatch, landmarks, tolerance):
    monkeypatch.setattr(axes, "LANDMARKS", landmarks)
    case = np.arange(90) % 2
    cohort = moved(pool.draw(rng, 90, 1), 0.15 * case)
    square, names = cdist(cohort.shares, cohort.shares, "cityblock"), list(map(str, range(90)))
    placed = axes.principal_axes(Distances(square, names), pd.Index(names))
    ours = overall_test(replace(cohort, axes=placed), groups(case))
    theirs = permanova(DistanceMatrix(square), case, permutations=1999, seed=0)
    assert ours["pseudo_f"] == pytest.approx(theirs["test statistic"], tolerance)
    assert ours["p"] == pytest.approx(theirs["p-value"], abs=0.03)


def test_q_is_benjamini_and_hochbergs(rng):
    p = pd.Series([*rng.random(30) ** 3, np.nan])
    assert list(q_values(p)[:30]) == pytest.approx(false_discovery_control(p[:30]))
    assert np.isnan(q_values(p)[30])


@pytest.mark.parametrize("design", studies.DESIGNS)
def test_null_studies_reject_at_about_the_nominal_rate(design, pool):
    found = studies.null_results(design, pool, 120)
    rates = (found["p"] <= 0.05).groupby(found["test"]).mean()
    # These ranges allow for chance in so few studies; the acceptance tests hold the narrow ones.
    assert 0.01 <= rates["share"] <= 0.09
    assert rates.max() <= 0.125
    assert (found["covers"] == (found["p"] > 0.05)).all()


@pytest.mark.parametrize("design", [studies.trend_within, studies.confounded])
def test_those_designs_mislead_a_model_without_the_trend_or_the_site(design, pool, rng):
    p = []
    for _ in range(20):
        cohort, column, _, level = design(rng, pool)
        rows = share_effects(replace(cohort, times=None), column)
        p.append(next(row["p"] for row in rows if row["level"] == level))
    assert np.mean(np.array(p) <= 0.05) > 0.25


def test_a_planted_effect_is_found_without_bias_and_as_often_as_by_a_t_test(pool, rng):
    truth, found = 100 * 0.2 * (1 - pool.shares[:, 1].mean()), []
    for _ in range(200):
        cohort = pool.draw(rng, 60, [1, 1, 2, 3, 5, 20], again=True)
        exposed = rng.permutation(60) < 30
        cohort = moved(replace(cohort, times=None), 0.2 * exposed[cohort.subjects], 1)
        row = share_effects(cohort, groups(exposed[cohort.subjects]))[1]
        means = pd.Series(cohort.shares[:, 1]).groupby(cohort.subjects).mean()
        found.append((row["effect"], row["p"], ttest_ind(means[exposed], means[~exposed]).pvalue))
    effect, ours, theirs = np.transpose(found)
    assert effect.mean() == pytest.approx(truth, abs=3 * effect.std() / 200**0.5)
    assert (ours <= 0.05).mean() >= (theirs <= 0.05).mean() - 0.02


def test_effects_between_and_within_subjects_are_told_apart(pool, rng):
    cohort = pool.draw(rng, 100, 10)
    usual, today = rng.random(100)[cohort.subjects], rng.random(1000)
    cohort = moved(cohort, 0.7 * (1 - usual) + 0.3 * today)
    rows = pd.DataFrame(share_effects(cohort, number(usual + today))).query("cluster == 'c1'")
    by_level = rows.set_index("level")
    assert by_level["high"][BETWEEN] < 0 < by_level["low"][WITHIN]


def test_the_order_of_the_samples_changes_nothing(pool, rng):
    cohort = pool.draw(rng, 20, [3, 9])
    values, order = rng.normal(size=120), rng.permutation(120)
    shuffled = replace(
        cohort,
        shares=cohort.shares[order],
        subjects=cohort.subjects[order],
        times=cohort.times[order],
    )
    pd.testing.assert_frame_equal(
        pd.DataFrame(share_effects(cohort, number(values))),
        pd.DataFrame(share_effects(shuffled, number(values[order]))),
    )


def test_a_rare_event_that_misses_every_burst_of_a_type_is_no_finding():
    subjects, visit = np.divmod(np.arange(200), 20)
    burst = (visit == 3 + subjects).astype(float)
    cohort = Cohort(np.column_stack([burst, 1 - burst]), ["c1", "c2"], subjects, None, None)
    rows = share_effects(cohort, studies.groups(visit == 0))
    assert all(row["p"] > 0.2 and row["low"] < 0 < row["high"] for row in rows)


def test_a_step_between_subjects_is_one_by_which_they_differ(rng):
    subjects, visit = np.divmod(np.arange(240), 4)
    week = 16 + 6 * visit + rng.uniform(-3, 3, 60)[subjects]
    share = week / 100 + rng.normal(0, 0.001, 240)
    cohort = Cohort(np.column_stack([share, 1 - share]), ["c1", "c2"], subjects, None, None)
    rows = share_effects(cohort, replace(number(week / 10), step=10.0))
    found = {row["level"]: (row["per"], round(row["effect"])) for row in rows[::2]}
    assert found == {BETWEEN: ("1", 1), WITHIN: ("10", 10)}
