import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from benchmarks.mixtures import simulated, with_rare_type
from benchmarks.shares import fit
from twoway.cli.program import app
from twoway.counts import Counts
from twoway.files import read_tsv
from twoway.models.fitting import fit_composition, fit_pcoa
from twoway.settings.model import Model


def k_of(counts, subjects=None, **settings):
    return len(fit(counts, subjects, **settings).centres)


@pytest.mark.parametrize("k", [3, 8])
def test_the_true_number_of_types_is_found(k):
    assert k_of(simulated(k, k).counts) == k


@pytest.mark.parametrize("samples", [12, 300])
def test_one_type_is_not_split(samples):
    assert k_of(simulated(1, 0, samples=samples).counts) == 1


@pytest.mark.parametrize("k", [1, 4])
def test_shallow_samples_neither_hide_types_nor_make_them(k):
    counts = simulated(k, 1).counts
    assert k_of(np.random.default_rng(0).multinomial(60, counts / 3000)) == k


def test_a_type_of_one_sample_in_a_hundred_is_found():
    assert k_of(with_rare_type(0, 300).counts) == 5


def test_enterotypes_are_found_though_each_person_has_variants_of_their_own():
    random = np.random.default_rng(0)
    genera, commonness = random.dirichlet(np.full(60, 0.3), 2), 1 / np.arange(1, 21)
    people = np.zeros((600, 60, 20))
    for number, person in enumerate(people):
        variants = random.choice(20, (2, 60), p=commonness / commonness.sum())
        np.add.at(person, (np.arange(60), variants), random.dirichlet(genera[number % 2] * 30) / 2)
    clusters = fit(random.multinomial(10_000, people.reshape(600, -1))).assignments["cluster"]
    assert set(clusters[::2]) & set(clusters[1::2]) <= {"other"}
    assert (clusters == "other").mean() < 0.1


def test_ten_samples_of_proportions_are_enough():
    random = np.random.default_rng(0)
    centres = np.kron(np.eye(3), [0.7, 0.3]) * 200 + 1
    assert k_of([random.dirichlet(centres[c]) for c in [0] * 5 + [1] * 3 + [2] * 2]) == 3


@pytest.mark.parametrize(
    ("samples", "subjects", "found"), [(4, 1, False), (4, 4, True), (10, 1, True)]
)
def test_one_subject_makes_a_type_only_with_one_percent_of_the_samples(samples, subjects, found):
    usual = simulated(3, 0, samples=600).counts
    counts = sparse.block_diag([usual, [[2000, 1000]] * samples]).toarray()
    groups = np.r_[np.arange(600) // 3, 1000 + np.arange(samples) % subjects]
    assert k_of(counts, groups) == 3 + found


def test_with_a_handful_of_subjects_each_may_have_a_type():
    study = simulated(4, 0, samples=60)
    assert k_of(study.counts[:28], np.arange(28) % 4) == 4


def test_a_limit_on_k_that_binds_is_noted():
    limited = fit(simulated(5, 0).counts, max_k=3)
    assert len(limited.centres) == 3
    assert any("max_k = 3" in note for note in limited.details["notes"])


def test_a_coarser_level_is_what_that_k_gives():
    table = simulated(5, 0).counts
    _, evidence = fit_composition(Counts.of(table, *map(range, table.shape)), Model(), 1)
    _, clusters = evidence.levels[2]
    agreement = pd.crosstab(clusters, fit(table, k=3).assignments["cluster"])
    assert agreement.max(axis=1).sum() > 0.85 * len(table)


def test_the_papers_model_chooses_its_own_k():
    random = np.random.default_rng(0)
    points = pd.DataFrame(np.repeat(np.eye(4, 3), 25, axis=0) + random.normal(0, 0.05, (100, 3)))
    found, evidence = fit_pcoa(points, Model(), 1)
    assert len(found.centres) == 4 and evidence.choice.query("chosen")["k"].tolist() == [4]


def test_the_command_names_the_types_and_writes_their_evidence(tmp_path):
    random = np.random.default_rng(0)
    taxa = ["Lactobacillus_iners", "Lactobacillus_crispatus", "Gardnerella_vaginalis"]
    kinds = [0] * 18 + [1] * 12 + [2] * 6
    table = pd.DataFrame([random.multinomial(900, np.eye(3)[c] * 0.94 + 0.02) for c in kinds])
    table = table.set_axis(taxa, axis=1).rename(index="S{}".format).rename_axis("sample")
    table.to_csv(tmp_path / "counts.tsv", sep="\t")
    subjects = pd.DataFrame({"subject": [f"W{row // 2}" for row in range(36)]}, table.index)
    subjects.to_csv(tmp_path / "metadata.tsv", sep="\t")
    words = ["fit", tmp_path / "counts.tsv", "--metadata", tmp_path / "metadata.tsv"]
    app(list(map(str, [*words, "--no-describe", "-o", tmp_path / "fit"])), standalone_mode=False)

    types = read_tsv(tmp_path / "fit/types.tsv")
    assert types["name"].tolist() == [name.replace("_", " ") for name in taxa]
    assert types[["samples", "subjects"]].to_numpy().tolist() == [[18, 9], [12, 6], [6, 3]]
    assert types["support"].min() > 0.7 and types["gain"].min() > 0.25
    splits, flows, choice = (
        read_tsv(tmp_path / f"fit/{name}.tsv", index=False) for name in ("splits", "flows", "k")
    )
    assert splits.query("chosen")["name"].tolist() == types["name"].tolist()
    assert set(flows.groupby("k")["samples"].sum()) == {36}
    assert choice["recurs"].tolist() == [True, True, True, False]


def test_a_few_subjects_make_a_type_in_a_large_study_too():
    usual = simulated(3, 0, samples=2000).counts
    assert k_of(sparse.block_diag([usual, [[2000, 1000]] * 4]).toarray()) == 4
