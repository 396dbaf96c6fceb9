"""A made-up run that bears out every claim, and doctored copies that must not."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from twoway.files import read_json, read_tsv, write_json, write_tsv
from twoway.models.result import Fit, cluster_names
from twoway.paper.scorecard.card import score
from twoway.run import Run

CLUSTERS = cluster_names(5)
TABLES, SIMULATIONS = "models/pcoa/tables/table", "figures/simulations/"

#: nearest cluster, partner, most abundant OTU, samples
GROUPS = [
    ("c1", "c2", "Lactobacillus1", 500),
    ("c2", "c1", "Lactobacillus2", 300),
    ("c4", "c3", "Gardnerella1", 200),
    ("c5", "c1", "Lachnospiraceae1", 200),
    ("c3", "c1", "Sneathia1", 150),
    ("c3", "c4", "Streptococcus1", 150),
    ("c3", "c5", "Sneathia1", 6),
]


def write_tables(run, groups):
    samples = pd.DataFrame(groups, columns=["cluster", "partner", "otu", "n"])
    samples["pair"] = samples["cluster"] + "-" + samples["partner"]
    pairs = [f"{first}-{second}" for first in CLUSTERS for second in CLUSTERS]
    for number, by, columns in ((1, "cluster", CLUSTERS), (2, "pair", pairs)):
        table = samples.pivot_table("n", "otu", by, "sum", fill_value=0)
        write_tsv(table.reindex(columns=columns, fill_value=0), run / f"{TABLES}{number}.tsv")


def weights_of(groups):
    rows = [{a: 0.8, b: 0.2} for a, b, _, count in groups for _ in range(count)]
    return pd.DataFrame(rows, columns=CLUSTERS).fillna(0).rename(index=str)


@pytest.fixture(scope="module")
def faithful(simulations, tmp_path_factory):
    run = tmp_path_factory.mktemp("faithful")
    shutil.copytree(simulations, run / SIMULATIONS, ignore=shutil.ignore_patterns("*.p??"))
    corners = np.vstack([np.eye(3), -np.eye(3)[:2]])
    centres, weights = pd.DataFrame(corners, CLUSTERS, ["PC1", "PC2", "PC3"]), weights_of(GROUPS)
    rounds = pd.DataFrame({"distance_sum": [108.0, 60.0], "squared_sum": [12.0, 4.0]})
    residuals = pd.DataFrame({"residual": 0.0}, weights.index)
    Fit("pcoa", centres, weights, residuals, rounds, {}).write(run / "models/pcoa")
    write_tsv(weights @ centres, run / "ordination/coordinates.tsv")
    write_tables(run, GROUPS)
    status = ["fetched"] * 1640 + ["local"] * 2 + ["unavailable"] * 99 + ["excluded"] * 7
    write_tsv(pd.DataFrame({"status": status}), run / "fetch/runs.tsv")
    write_json({"depth": 5000, "dropped": 136}, run / "distances/summary.json")
    return run


@pytest.fixture
def run(faithful, tmp_path):
    return shutil.copytree(faithful, tmp_path / "run")


def verdicts(run, same_study=True):
    results = Run.at(run)
    results.scorecard.claims, results.scorecard.summary = score(results, same_study=same_study)
    return read_tsv(run / "scorecard/scorecard.tsv")["verdict"]


def edit(file, change):
    return lambda run: write_tsv(change(pd.read_table(run / file)), run / file, index=False)


def refit(**changes):
    def doctor(run):
        fit = Fit.read(run / "models/pcoa")
        changed = {name: change(getattr(fit, name)) for name, change in changes.items()}
        replace(fit, **changed).write(run / "models/pcoa")

    return doctor


def regroup(position, *groups):
    return lambda run: write_tables(run, [*GROUPS[:position], *groups, *GROUPS[position + 1 :]])


EVEN_PAIRS = [(a, b, "", 76) for a in CLUSTERS for b in CLUSTERS if a != b]
DOCTORED = {
    "Runs obtained": edit("fetch/runs.tsv", lambda t: t.replace("local", "unavailable")),
    "Samples dropped": refit(shares=lambda weights: weights[:1450]),
    "Objective after k-means": refit(rounds=lambda rounds: 1.2 * rounds),
    "2-way k-means lowers": refit(rounds=lambda rounds: rounds.replace(60, 109)),
    "Four clusters": regroup(2, ("c4", "c3", "Gardnerella1", 120), ("c4", "c3", "Atopobium1", 80)),
    "The diverse cluster": regroup(
        5, ("c3", "c4", "Sneathia1", 100), ("c3", "c4", "Streptococcus1", 50)
    ),
    "Most samples": regroup(6, ("c3", "c2", "Prevotella1", 100), ("c3", "c5", "Prevotella2", 100)),
    "Some pairs": refit(shares=lambda weights: weights_of(EVEN_PAIRS)[: len(weights)]),
    "Centres are pushed": refit(centres=lambda centres: centres / 2),
    "Figure 2": edit(f"{SIMULATIONS}figure2.tsv", lambda t: t.assign(x=2 * t["x"])),
    "Figure 3": edit(f"{SIMULATIONS}errors.tsv", lambda t: t.assign(weight_error=[0.1, 0.2])),
    "Figure 4": edit(f"{SIMULATIONS}figure4.tsv", lambda t: t.assign(pair_error=0.05)),
    "Figure 5: the method": edit(f"{SIMULATIONS}figure5.tsv", lambda t: t.assign(pair_error=0.05)),
    "Figure 5: the centre": edit(f"{SIMULATIONS}figure5.tsv", lambda t: t.assign(centre_error=1)),
    "Figure 6": edit(f"{SIMULATIONS}figure6.tsv", lambda t: t.assign(centre_error=0.05)),
}


def test_results_like_the_papers_reproduce_every_claim(run):
    assert list(verdicts(run)) == ["reproduced"] * len(DOCTORED)
    assert read_json(run / "scorecard/summary.json")["title"].startswith("Reproduction")


@pytest.mark.parametrize("claim", DOCTORED)
def test_a_doctored_result_turns_its_verdict_to_differs(run, claim):
    DOCTORED[claim](run)
    card = verdicts(run)
    assert list(card[card.index.str.startswith(claim)]) == ["differs"]


def test_one_otu_cannot_dominate_two_clusters(run):
    regroup(1, ("c2", "c1", "Lactobacillus1", 300))(run)
    assert verdicts(run).filter(like="Four clusters").item() == "differs"


@pytest.mark.parametrize("otus", [("Sneathia1", "Prevotella1"), ("Sneathia1", "Sneathia1")])
def test_parts_of_two_samples_are_no_evidence_of_a_split(run, otus):
    parts = [("c3", "c1", otus[0], 2), ("c3", "c4", otus[1], 2), ("c3", "c3", "Atopobium1", 4)]
    write_tables(run, [*GROUPS[:4], *parts])
    assert verdicts(run).filter(like="The diverse").item() == "differs"


def test_another_study_is_a_replication_judged_by_the_objective_a_sample(run):
    shutil.rmtree(run / "fetch")
    refit(shares=lambda weights: weights[::2], rounds=lambda rounds: rounds / 2)(run)
    assert list(verdicts(run, same_study=False)[:3]) == [*["not comparable"] * 2, "reproduced"]
    assert read_json(run / "scorecard/summary.json")["title"].startswith("Replication")


def test_a_single_cluster_gives_verdicts_and_no_error(run):
    refit(shares=lambda w: w[["c1"]] * 0 + 1, centres=lambda centres: centres[:1])(run)
    for number, column in ((1, "c1"), (2, "c1-c1")):
        write_tsv(pd.DataFrame({column: [1506]}, ["Otu1"]), run / f"{TABLES}{number}.tsv")
    card = verdicts(run)
    assert set(card.filter(regex="Objective|Four|Most|Some")) == {"not comparable"}
