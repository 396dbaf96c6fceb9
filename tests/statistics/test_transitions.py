"""Moves between types, in series simulated from a chain in continuous time."""

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import expm

from twoway.statistics.course import Course

RATES = np.array([[-0.03, 0.02, 0.01], [0.03, -0.06, 0.03], [0.03, 0.09, -0.12]])
TYPES = np.array(["c1", "c2", "c3"])


def course(rng, gaps, speeds=(1, 1), subjects=40, visits=15):
    """Two groups, each with its own choice of gaps and its own speed."""
    rows = []
    for group, choices, speed in zip("ab", gaps, speeds, strict=True):
        chances = np.array([expm(RATES * speed * gap) for gap in choices]).cumsum(axis=2)
        now = rng.choice(3, subjects, p=expm(RATES * 1000)[0])
        for _ in range(visits):
            picked = rng.integers(len(choices), size=subjects)
            following = (rng.random((subjects, 1)) > chances[picked, now]).sum(axis=1)
            step = {"from": TYPES[now], "to": TYPES[following], "gap": np.array(choices)[picked]}
            rows.append(
                pd.DataFrame(step).assign(
                    group=group, subject=np.arange(subjects) * 2 + (group == "b")
                )
            )
            now = following
    return Course(pd.concat(rows, ignore_index=True), {c: c for c in TYPES}, "day", "arm", "a")


def test_probabilities_are_for_the_median_gap_and_their_intervals_cover():
    rng, covered = np.random.default_rng(0), []
    for _ in range(25):
        found = course(rng, [[1, 3, 14]] * 2)
        moves = found.moves.query("group == ''")
        truth = expm(RATES * moves["gap"].iloc[0]).ravel()
        assert moves.groupby("from")["probability"].sum().to_numpy() == pytest.approx(1)
        times, usual = found.time_in_type.query("group == ''"), expm(RATES * 1000)[0]
        covered += [*(moves["low"] <= truth) & (truth <= moves["high"])]
        covered += [*(times["low"] <= usual) & (usual <= times["high"])]
    assert 0.9 <= np.mean(covered) <= 0.99


def test_a_group_that_is_only_seen_less_often_does_not_seem_to_move_more():
    found = course(np.random.default_rng(0), [[2, 4, 7], [4, 7, 14]], subjects=150)
    steps = found.steps
    crude = (steps["from"] != steps["to"]).groupby(steps["group"]).mean()
    stays = found.moves.query("`from` == 'c1' and to == 'c1'").set_index("group")["probability"]
    assert crude["b"] > 1.4 * crude["a"]
    assert stays["a"] == pytest.approx(stays["b"], abs=0.03)
    assert float(found.comparisons()[0].split("p = ")[1][:4]) > 0.05
    assert found.time_in_type["stay"][0] == pytest.approx(1 / 0.03, 0.25)


def test_a_group_that_moves_more_is_found_and_the_commonest_move_is_named():
    found = course(np.random.default_rng(0), [[3, 7]] * 2, speeds=(1, 3))
    assert "p < 0.001" in found.comparisons()[0]
    moved = found.steps.query("`from` != to").value_counts(["from", "to"])
    assert "move was from {} to {} ({} of".format(*moved.idxmax(), moved.max()) in found.headline()
