"""What a user with a pregnancy cohort is told."""

import re
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import yaml

from tests.statistics.runs import SETTINGS, analysed
from twoway.errors import TwowayError
from twoway.figures.metadata import catalogue
from twoway.settings import Settings
from twoway.statistics.methods import WORKS


def rows(found, variable, cluster):
    own = found.effects.query("variable == @variable and cluster == @cluster")
    return own.set_index(own["adjusted_for"].fillna("crude"))


def finding(found, variable):
    return next(one for one in found.summary["findings"] if one["variable"] == variable)


def test_the_outcome_has_crude_and_adjusted_odds_ratios(analyse):
    found = analyse(outcome="preterm", adjust=["site", "race"])
    assert list(found.effects)[:8] == [
        "variable",
        "cluster",
        "adjusted_for",
        "effect",
        "low",
        "high",
        "p",
        "q",
    ]
    real, by_site = rows(found, "preterm", "c3"), rows(found, "preterm", "c2")
    assert real["low"]["site,race"] > 1
    assert by_site["effect"]["crude"] > 1 > by_site["effect"]["site,race"]
    assert re.fullmatch(
        r"Between subjects, each 10 percentage points more of c3 \(Taxon c3\) went with higher "
        r"odds of preterm being yes rather than no, adjusted for site, race and the trend over "
        r"GWcoll "
        r"\(odds ratio \d\.\d\d, 95% CI [\d.]+ to [\d.]+; p < 0.001, q < 0.001; "
        r"160 subjects, 640 samples\)\.",
        found.summary["headline"],
    )
    assert finding(found, "preterm")["repeats"] == ["GWdel"]
    strata = found.strata.query("cluster == 'c3' and stratified_by == 'site'")
    assert strata[["stratum", "adjusted_for", "subjects"]].to_numpy().tolist() == [
        ["North", "race", 80],
        ["South", "race", 80],
    ]


def test_numeric_grouped_and_changing_outcomes(analyse, pregnancies):
    ph = rows(analyse(outcome="pH"), "pH", "c3").set_index("level")
    assert list(ph["effect"]) == pytest.approx([0.2, 0.2], abs=0.04)  # as planted
    race = rows(analyse(outcome="race"), "race", "c1")
    assert len({*race["group"], *race["reference"]}) == len(race) + 1 == 3
    high = rows(analyse({"high": pregnancies[1]["pH"] > 4.5}, outcome="high"), "high", "c3")
    assert list(high["level"]) == ["between subjects", "within subjects"]
    assert (high["low"] > 1).all()


def test_an_outcome_with_no_estimate_gets_the_reason(analyse, pregnancies):
    shares, metadata = pregnancies
    usual = shares["c3"].groupby(metadata["Subect_ID"]).transform("mean")
    cases = {
        "too rare": (metadata["Subect_ID"].isin(["W001", "W002", "W003"]), []),
        "separates": (usual > (usual[usual < 0.45].max() + usual[usual > 0.45].min()) / 2, []),
        "confounded entirely": (metadata["site"] == "North", ["site"]),
    }
    for reason, (case, adjust) in cases.items():
        found = analyse({"case": case, "GWcoll": None}, outcome="case", adjust=adjust)
        row = rows(found, "case", "c3").iloc[-1]
        assert reason in row["note"]
        assert row[["effect", "low", "high", "p", "q"]].isna().all()
        assert reason in found.summary["headline"]


def test_columns_are_ranked_merged_and_held_against_the_site(analyse, pregnancies):
    metadata = pregnancies[1]
    found = analyse(
        {
            "acid": np.where(metadata["pH"] < 4.5, "yes", "no"),
            "kit": metadata["site"].map({"North": "A", "South": "B"}),
            "insured": None,
        }
    )
    names = [one["variable"] for one in found.summary["findings"]]
    assert (names[0], finding(found, "pH")["repeats"]) == ("pH", ["acid"])
    assert not {"race", "acid"} & set(names)
    assert finding(found, "kit")["warnings"] == ["kit cannot be told apart from site."]
    assert not finding(found, "pH")["warnings"]
    assert "goes with site" in finding(analyse(), "insured")["warnings"][0]
    assert "insured" not in str(analyse(adjust=["site"]).summary["findings"])


def test_the_design_is_always_stated(analyse):
    assert analyse().summary["design"] == [
        "The subject is the column Subect_ID (160 subjects).",
        "Time is the column GWcoll.",
        "No column was taken as the batch.",
    ]


def test_a_column_like_a_subject_is_asked_about_and_not_taken_as_independent(pregnancies):
    shares, metadata = pregnancies
    bare = metadata[["Subect_ID", "preterm"]].rename(columns={"Subect_ID": "Frau"})
    asked = analysed(shares, bare).statistics
    assert asked.summary["question"].startswith("Is the column Frau the subject?")
    assert set(asked.effects["subjects"]) == {160}
    answered = analysed(shares, bare, design={"subject": "none"}).statistics
    assert (answered.summary["question"], set(answered.effects["subjects"])) == (None, {640})


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"outcome": "pretrem"}, "no column 'pretrem'; did you mean 'preterm'"),
        (
            {"adjust": ["site", "zzz"]},
            "statistics.adjust: the metadata has no column 'zzz'; it has",
        ),
        ({"outcome": "country"}, "one value only"),
        ({"outcome": "site", "adjust": ["site"]}, "is the outcome"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused(analyse, question, message):
    with pytest.raises(TwowayError, match=message):
        analyse({"country": "US"}, **question)


def test_samples_with_no_call_are_neither_tested_nor_moves(pregnancies):
    shares, metadata = pregnancies
    found = analysed(shares, metadata, no_call=shares.index[1::4]).statistics
    assert set(found.permanova["samples"]) == {480}
    assert found.transitions.to_numpy().sum() == 320
    assert "other" not in {*found.effects["cluster"], *found.moves["to"]}
    assert found.paths["cluster"].isna().sum() == 160


def test_personal_columns_reach_no_table_or_sentence(analyse, pregnancies):
    woman = pregnancies[1]["Subect_ID"].str[1:].astype(int)
    mail = "jane" + (woman % 7).astype(str) + "@example.org"
    found = analyse({"contact": mail, "born": "1980-01-" + (10 + woman % 5).astype(str)})
    written = str(found.summary) + found.effects.to_csv() + found.shares.to_csv()
    assert not re.search("jane|1980-", written)


def test_two_subjects_still_show_a_difference_between_body_sites():
    rng = np.random.default_rng(0)
    metadata = (
        pd.MultiIndex.from_product(
            [["a", "b"], range(5), ["gut", "skin"]], names=["subject", "day", "body"]
        )
        .to_frame(index=False)
        .rename(index="s{}".format)
    )
    gut = np.where(metadata["body"] == "gut", 0.8, 0.1) + rng.random(20) / 10
    found = analysed(pd.DataFrame({"c1": gut, "c2": 1 - gut}, metadata.index), metadata).statistics
    assert "body was skin" in found.summary["headline"]
    assert "stretches of each series" in found.summary["methods"]


@pytest.mark.parametrize("samples", [1, 2, 3, 5, 9])
@pytest.mark.parametrize("types", [1, 3])
def test_tiny_studies_have_statistics_and_figures_without_fault(pregnancies, samples, types):
    shares, metadata = (table.iloc[:samples] for table in pregnancies)
    shares = shares.iloc[:, :types].div(shares.iloc[:, :types].sum(axis=1), axis=0)
    run = analysed(shares, metadata, outcome="pH" if metadata["pH"].nunique() > 2 else None)
    assert not (run.statistics.effects["subjects"][run.statistics.effects["p"] >= 0] < 1).any()
    assert all(draw().marks for draw in catalogue(run, Settings(**SETTINGS)).values())


def test_the_figures_hold_the_numbers_of_the_tables(pregnancies):
    run = analysed(*pregnancies, outcome="preterm", adjust=["site"])
    figures = {
        name.split("/")[-1]: draw for name, draw in catalogue(run, Settings(**SETTINGS)).items()
    }
    assert {"forest", "strata", "01_preterm", "paths", "time_in_type"} < set(figures)
    drawn = {name: draw() for name, draw in figures.items()}
    row = rows(run.statistics, "preterm", "c3").loc["site"]
    texts = [getattr(mark, "text", "") for mark in drawn["forest"].marks]
    assert f"{row['effect']:.2f} ({row['low']:.2f} to {row['high']:.2f}) *" in texts
    cases = (pregnancies[1]["preterm"] == "yes").sum() // 4
    assert f"{cases} subjects" in [getattr(m, "text", "") for m in drawn["01_preterm"].marks]


def test_the_methods_say_only_what_was_done(analyse):
    followed = analyse(outcome="preterm", adjust=["site"]).summary
    for words in ("Subjects (Subect_ID)", "logistic", "also held site", "sign flips", "median gap"):
        assert words in followed["methods"]
    once = analyse(design={"subject": "none"}).summary
    assert not re.search("logistic|flips|trend|Adjusted|median gap", once["methods"])
    assert set(once["citations"]) < set(followed["citations"]) == set(WORKS)
    known = yaml.safe_load((files("twoway.report") / "static/references.yaml").read_bytes())
    assert set(WORKS) <= set(known)


def test_a_study_without_metadata_has_empty_tables(pregnancies):
    shares, metadata = pregnancies
    found = analysed(shares, metadata[[]]).statistics
    assert (len(found.effects), found.summary["headline"], found.summary["methods"]) == (
        0,
        None,
        "",
    )


def test_the_subject_is_allowed_for_without_being_a_covariate(analyse):
    assert analyse(adjust=["Subect_ID"]).effects.equals(analyse().effects)


def test_patients_are_compared_before_and_after_although_controls_never_change(
    analyse, pregnancies
):
    metadata = pregnancies[1]
    phase = np.where(metadata["pH"] > 4.5, "flare", "remission")
    found = analyse({"phase": np.where(metadata["site"] == "North", "control", phase)})
    within = rows(found, "phase", "c3").query("level == 'within subjects' and p < 0.05")
    assert {*within["group"], *within["reference"]} == {"flare", "remission"}


def test_a_code_that_two_sites_both_use_is_pointed_out(analyse, pregnancies):
    codes = pregnancies[1]["Subect_ID"].replace({"W001": "W000"})
    assert "1 subject had more than one site" in analyse({"Subect_ID": codes}).summary["design"][1]


def test_a_crude_effect_that_stands_in_is_no_finding_unless_it_is_clear(analyse, pregnancies):
    case = pregnancies[1]["race"] == "Asian"
    headline = analyse({"case": case}, outcome="case", adjust=["race"]).summary["headline"]
    assert "confounded entirely" in headline and "no one type went clearly" in headline
