"""The statistics on real shares: error rates, planted effects, R's results and published ones."""

import io
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import ttest_ind, ttest_rel

from tests.statistics import studies
from tests.statistics.studies import Pool, groups, moved, number
from twoway.formats.distances import Distances
from twoway.run import Run
from twoway.statistics.axes import principal_axes
from twoway.statistics.cohort import BETWEEN, WITHIN, Cohort
from twoway.statistics.effects import overall_test, share_effects
from twoway.statistics.outcomes import outcome_effects
from twoway.statistics.ranking import q_values
from twoway.statistics.transitions import MOVES, compare_leaving, time_in_types

pytestmark = pytest.mark.acceptance

STUDIES = 1000
NOMINAL = (0.03, 0.065)
#: By design and test: the rates that miss that range, with the range that holds them.
MISSED = {
    ("unequal_within", "outcome"): (0.026, 0.065),
    ("eight_within", "outcome"): (0.012, 0.065),
    ("rarest_type", "share"): (0.021, 0.065),
    ("rarest_type", "outcome"): (0.025, 0.065),
    ("confounded", "outcome"): (0.028, 0.065),
}


@pytest.fixture(scope="module")
def cohort(data, twoway, tmp_path_factory):
    def run(name, *options):
        folder, out = data / "tables" / name, tmp_path_factory.mktemp(name)
        inputs = ("--table", folder / "counts.tsv.gz", "--metadata", folder / "metadata.tsv.gz")
        twoway("run", *inputs, *options, "--out", out, "--", "--until", "statistics")
        return Run.at(out)

    return run


@pytest.fixture(scope="module")
def valencia(cohort):
    return cohort("valencia_cohort", "--outcome", "nugent_category", "--adjust", "race,age")


@pytest.fixture(scope="module")
def pool(valencia):
    fit = valencia.model("composition").fit
    subjects = valencia.metadata.table["subject"][fit.called].dropna().sort_values(kind="stable")
    shares = fit.shares.loc[subjects.index]
    axes = principal_axes(valencia.distances.matrix, shares.index)
    return Pool(shares.to_numpy(), pd.factorize(subjects)[0], axes)


@pytest.mark.parametrize("design", studies.DESIGNS)
def test_null_studies_reject_at_the_nominal_rate(design, pool):
    found = studies.null_results(design, pool, STUDIES)
    rates = (found["p"] <= 0.05).groupby(found["test"]).mean()
    shares = found[found["test"] == "share"]
    by_type = (shares["p"] <= 0.05).groupby(shares["cluster"]).mean()
    print(
        design.__name__, rates.round(3).to_dict(), f"types {by_type.min():.3f} {by_type.max():.3f}"
    )
    for test, rate in rates.items():
        low, high = MISSED.get((design.__name__, test), NOMINAL)
        assert low <= rate <= high, test
    assert (found["covers"] == (found["p"] > 0.05)).all()


@pytest.mark.parametrize(
    ("subjects", "lengths", "exposed", "level"),
    [
        (120, 1, 60, "samples"),
        (60, 5, 15, BETWEEN),
        (60, [1, 1, 2, 3, 5, 20], 30, BETWEEN),
        (20, 10, 20, WITHIN),
    ],
)
def test_planted_effects_are_recovered(pool, subjects, lengths, exposed, level):
    """A fifth of each exposed sample goes to the second type; within subjects, a twentieth."""
    rng, found = np.random.default_rng(1), []
    fraction = 0.05 if level == WITHIN else 0.2
    for _ in range(STUDIES):
        plain = replace(pool.draw(rng, subjects, lengths, again=True), times=None, axes=None)
        inside = (rng.permutation(subjects) < exposed)[plain.subjects]
        if level == WITHIN:
            inside = rng.permuted(np.tile(np.arange(10) < 5, (subjects, 1)), axis=1).ravel()
        planted = moved(plain, fraction * inside, 1)
        rows = share_effects(planted, groups(inside))
        row = next(row for row in rows if (row["cluster"], row["level"]) == ("c2", level))
        means = pd.Series(planted.shares[:, 1]).groupby([inside, plain.subjects]).mean()
        test = (ttest_rel if level == WITHIN else ttest_ind)(means[True], means[False])
        usual = pd.Series(plain.shares[:, 1]).groupby(plain.subjects).mean().mean()
        found.append((row["effect"], row["low"], row["high"], row["p"], test.pvalue, usual))
    effect, low, high, p, t_test, usual = np.transpose(found)
    truth = 100 * fraction * (1 - usual.mean())
    covered, power = ((low <= truth) & (truth <= high)).mean(), (p <= 0.05).mean()
    print(level, f"{effect.mean():.2f} of {truth:.2f}", covered, power, (t_test <= 0.05).mean())
    assert effect.mean() == pytest.approx(truth, abs=3 * effect.std() / STUDIES**0.5)
    assert 0.93 <= covered <= 0.97
    assert power >= (t_test <= 0.05).mean() - 0.01


def test_estimates_and_errors_agree_with_r(pool, need, tmp_path):
    need("Rscript")
    rng = np.random.default_rng(1)
    once, age = pool.draw(rng, 200, 1), rng.normal(size=200)
    x = rng.normal(size=200) + 0.4 * once.shares[:, 0] + age / 2
    case = rng.random(200) < 0.2 + 0.3 * once.shares[:, 0]
    square, names = cdist(once.shares, once.shares, "braycurtis"), list(map(str, range(200)))
    once = replace(once, axes=principal_axes(Distances(square, names), pd.Index(names)))
    visits = pool.draw(rng, 60, [1, 1, 2, 3, 5, 20])
    drift = rng.normal(size=60)[visits.subjects] + rng.normal(size=len(visits.subjects))
    drift += 2 * visits.shares[:, 0]
    tables = {
        "once": {"share": 100 * once.shares[:, 0], "x": x, "age": age, "case": 1 * case},
        "visits": {"share": 100 * visits.shares[:, 0], "x": drift, "subject": visits.subjects},
        "distances": square,
    }
    tables["visits"]["time"] = visits.times
    for name, table in tables.items():
        pd.DataFrame(table).to_csv(tmp_path / f"{name}.tsv", sep="\t", index=False)
    script = Path(__file__).with_name("statistics.R")
    printed = subprocess.check_output(["Rscript", script, tmp_path, str(visits.correlation)])
    r = pd.read_csv(io.BytesIO(printed), sep="\t").iloc[0]

    covariates = [number(age, "age")]
    linear = share_effects(once, number(x), covariates)[0]
    ratio = outcome_effects(once, groups(case), covariates)[0]
    overall = overall_test(once, number(x), covariates)
    ours = {"linear": linear["effect"], "linear_se": linear["se"], "ratio": ratio["effect"]}
    ours |= {"linear_width": linear["high"] - linear["low"]}
    ours |= {"ratio_low": ratio["low"], "ratio_high": ratio["high"]}
    ours |= {name: overall[name] for name in ("pseudo_f", "r2", "p")}
    for row in share_effects(visits, number(drift)):
        if row["cluster"] == "c1":
            level = row["level"].split()[0]
            ours |= {level: row["effect"], f"{level}_se": row["se"], f"{level}_lmer": row["effect"]}
    print(pd.DataFrame({"twoway": ours, "R": r}))
    # lme4 estimates this one type's correlation, and twoway pools that of all types.
    for level in ("between", "within"):
        assert ours[level] == pytest.approx(r.pop(f"{level}_lmer"), abs=ours[f"{level}_se"] / 3)
    near = {"linear_width": 0.05, "p": 0.3}
    near |= dict.fromkeys(["ratio_low", "ratio_high", "pseudo_f", "r2"], 0.005)
    for name, value in r.items():
        assert ours[name] == pytest.approx(value, near.get(name, 1e-5)), name


def published_way(run, variable, level):
    """The effects of the largest types of L. crispatus and of vaginosis without L. iners."""
    names = run.model("composition").types["name"]
    effects = run.statistics.effects.query("variable == @variable and level == @level")
    effects = effects.drop_duplicates("cluster", keep="last").set_index("cluster")
    healthy = names.index[names.str.match(r"L\S* crispatus")][0]
    anaerobic = names.str.contains("Gardnerella|BVAB1|Atopobium") & ~names.str.contains("iners")
    vaginosis = names.index[anaerobic][0]
    print(*effects["sentence"][[healthy, vaginosis]], sep="\n")
    assert effects["high"][healthy] < 0 < effects["low"][vaginosis]
    return effects


@pytest.mark.parametrize("variable", ["nugent_category", "pH"])
@pytest.mark.parametrize("level", [BETWEEN, WITHIN])
def test_nugent_category_and_ph_go_with_vaginosis_given_race_and_age(valencia, variable, level):
    assert set(published_way(valencia, variable, level)["adjusted_for"]) == {"race,age"}


def test_the_nugent_score_goes_with_vaginosis_within_women(cohort):
    published_way(cohort("gajer2012"), "nugent", WITHIN)


def test_the_number_of_visits_is_no_finding_in_shuffled_shares(data, pool):
    """More samples make a rare type likelier to be seen, which misleads a test on ranks."""
    sheet = pd.read_csv(data / "tables/momspi_stirrups/metadata.tsv.gz", sep="\t")
    rng, visit, found = np.random.default_rng(1), sheet["visit"].to_numpy(float), []
    for _ in range(100):
        shares = pool.shares[rng.choice(len(pool.shares), len(sheet))]
        types = list(range(shares.shape[1]))
        shuffled = Cohort(shares, types, pd.factorize(sheet["subject"])[0], visit)
        found.append(q_values(pd.DataFrame(share_effects(shuffled, number(visit)))["p"]).min())
    print(np.mean(np.array(found) <= 0.05))
    assert np.mean(np.array(found) <= 0.05) <= 0.1


@pytest.mark.parametrize("sparser", [False, True])
def test_groups_that_move_alike_are_seldom_told_apart(pool, sparser):
    """Each sample is missed at random, and in one group perhaps twice as often."""
    rng, leaving, times = np.random.default_rng(1), [], []
    for _ in range(300):
        drawn = pool.draw(rng, 60, 20)
        inside = drawn.subjects < 20
        seen = rng.random(len(inside)) > np.where(inside & sparser, 0.6, 0.3)
        table = pd.DataFrame({"subject": drawn.subjects, "time": drawn.times})
        table["from"] = np.array(drawn.types)[drawn.shares.argmax(axis=1)]
        table = table.assign(group=np.where(inside, "b", "a"))[seen]
        following = table.groupby("subject").shift(-1)
        steps = table.assign(to=following["from"], gap=following["time"] - table["time"]).dropna()
        steps = steps.reset_index(drop=True)
        leaving.append(compare_leaving(steps, "a")[0].get("p", np.nan))
        moves = pd.DataFrame(columns=MOVES).astype(dict.fromkeys(MOVES[3:], float))
        times += list(time_in_types(steps, list(drawn.types), moves, "a")["p"].dropna())
    rates = [np.mean(np.array(p) <= 0.05) for p in (leaving, times)]
    print(rates)
    assert all(0.02 <= rate <= 0.08 for rate in rates)  # wider, for so few studies
