"""Recognising the subject and the time, by heading and by values."""

import numpy as np
import pandas as pd
import pytest

from twoway.metadata.design import find_design, possible_subject, with_distinct_subjects


@pytest.fixture
def sheet():
    """Thirty women with four visits each, under headings that say nothing."""
    rng = np.random.default_rng(0)
    woman = np.arange(30).repeat(4)
    columns = {
        "who": rng.permutation(30)[woman] + 1,
        "when": np.tile([8, 14, 20, 26], 30) + rng.integers(5, size=120),
        "visit": np.tile([1, 2, 3, 4], 30),
        "alter": rng.integers(18, 40, 30)[woman],
        "case": rng.choice(["yes", "no"], 30)[woman],
        "smoker": rng.choice(["yes", "no"], 30)[woman],
        "score": rng.integers(11, size=120),
        "row": np.arange(120) * 3,
    }
    return pd.DataFrame(columns).astype(str).rename(index="s{}x".format)


@pytest.mark.parametrize("heading", ["Subect_ID", "SubjID", "particpant", "Patient No.", "mom_id"])
def test_a_subject_is_found_however_spelled(sheet, heading):
    assert find_design(sheet[["who"]].rename(columns={"who": heading})).subject == heading


@pytest.mark.parametrize("heading", ["GWcoll", "GA_Days", "gest_wk", "Gestational age (weeks)"])
def test_gestational_age_is_time_and_that_at_delivery_is_not(sheet, heading):
    table = sheet.rename(columns={"who": "subject", "when": heading, "alter": "GA"})
    assert find_design(table.sample(frac=1, random_state=0).drop(columns="visit")).time == heading
    assert find_design(table[["subject", "GA"]]).time is None


def test_the_values_alone_give_the_subject_and_the_time(sheet):
    assert find_design(sheet) == ("who", "when", None)
    assert find_design(sheet.sample(frac=1, random_state=0)) == ("who", "when", None)


def test_row_numbers_and_scores_are_not_time(sheet):
    assert find_design(sheet[["who", "score", "row"]], subject="who").time is None


def test_one_sign_of_a_subject_is_only_a_question(sheet):
    table = sheet[["who", "case", "smoker", "score"]]
    design = find_design(table)
    assert (design.subject, possible_subject(table, design)) == (None, "who")


def test_measurements_and_crossed_groups_raise_no_question():
    rng = np.random.default_rng(0)
    weeks, race = rng.integers(28, 42, 150), rng.choice([*"ABCDEFG"], 150)
    table = pd.DataFrame({"delivery": weeks, "preterm": weeks < 37, "early": weeks < 32, "r": race})
    table = (
        table.astype(str).assign(both=lambda t: t["r"] + t["preterm"]).rename(index="s{}".format)
    )
    design = find_design(table)
    assert (design, possible_subject(table, design)) == ((None, None, None), None)


@pytest.mark.parametrize(("others", "subjects"), [("FMFMFM", 12), ("FFFMMM", 6)])
def test_a_code_at_two_sites_is_two_subjects_only_if_they_differ_as_people(others, subjects):
    columns = {"subject": [*"123456"] * 2, "site": [*"AAAAAABBBBBB"], "sex": [*"FFFMMM", *others]}
    metadata, notes = with_distinct_subjects(pd.DataFrame(columns), "subject")
    assert metadata["subject"].nunique() == subjects and len(notes) == (subjects == 12)
