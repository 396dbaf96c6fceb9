"""The tables and figures of whole runs."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from skbio import TreeNode

from twoway import analyse
from twoway.figures.catalogue import catalogue
from twoway.files import read_tsv

RUN = {"figure7", "figure8", "eigenvalues", "depths"}
ALWAYS = {"shares", "clusters", "tree", "convergence"}
WITH_PAIRS = {"pair_map", "centres_tree"}
WITH_COUNTS = {"types", "table1", "table2"}

TAXA = ["Lactobacillus_iners", "Lactobacillus_crispatus", "Gardnerella_vaginalis", "Staphylococcus"]
MIXTURES = {"$(date)": (0.7, 0.3, 0), "Søren;é <b>": (0.3, 0.7, 0), "样本 1": (0.87, 0, 0.13)}


@pytest.fixture(scope="module")
def counts():
    """Three types, three mixtures, a sample of a taxon of its own and one of two reads."""
    pure = {f"{name}{n}": np.eye(3)[at] for at, name in enumerate("ABC") for n in range(7 - at)}
    shares = pd.DataFrame(pure | MIXTURES).T @ (0.97 * np.eye(3) + 0.01)
    reads = np.random.default_rng(0).multinomial(5000, shares.to_numpy())
    table = pd.DataFrame(reads, shares.index, TAXA[:3]).assign(Staphylococcus=0)
    table.loc["stray"], table.loc["failed"] = (30, 10, 10, 4950), (2, 0, 0, 0)
    return table


@pytest.fixture(scope="module")
def analysis(counts):
    return analyse(counts)


@pytest.fixture(scope="module")
def saved(analysis, tmp_path_factory):
    return analysis.save(tmp_path_factory.mktemp("figures") / "run", figures=False)


def drawings(analysis):
    return {name: draw() for name, draw in catalogue(analysis._run, analysis.settings).items()}


def names_under(folder, figures):
    return {name.rpartition("/")[2] for name in figures if name.rpartition("/")[0] == folder}


def test_every_figure_is_legible_and_the_same_from_memory_as_from_files(analysis, saved, legible):
    figures = drawings(analysis)
    assert names_under("figures", figures) == RUN
    own = ALWAYS | WITH_PAIRS | WITH_COUNTS | {"k"}
    assert names_under("figures/pcoa", figures) == own
    assert names_under("figures/composition", figures) == own | {"splits"}
    texts = {name: legible(drawing) for name, drawing in figures.items()}
    assert {"$(date)", "Søren;é <b>"} <= set(texts["models/composition/pairs/c1-c2/tree"])
    loaded = drawings(type(analysis).load(saved))
    assert {name: legible(drawing) for name, drawing in loaded.items()} == texts


def test_other_is_shown_with_its_taxa_and_a_sample_with_no_call_is_not(analysis, counts, legible):
    figures = {n.removeprefix("figures/composition/"): d for n, d in drawings(analysis).items()}
    assert "samples led by Staphylococcus (1)" in legible(figures["types"])
    shares = figures["shares"].numbers
    assert set(counts.index) - set(shares.index) == {"failed"}
    assert shares.index[-1] == "stray" and shares["other"].iloc[-1] > 0.9
    assert any(text.endswith("1 with no call is left out") for text in legible(figures["shares"]))
    assert figures["clusters"].numbers["cluster"]["stray"] == "other"
    for name in ("table1", "table2"):
        table = figures[name].numbers
        assert (table.sum(axis=None), table["other"]["Staphylococcus"]) == (len(counts) - 1, 1)


def test_only_a_pair_with_well_mixed_samples_has_a_line(analysis):
    figures = drawings(analysis)
    pairs = figures["figures/composition/pair_map"].numbers
    assert list(pairs["well_mixed"]) == [2, 0, 0] and pairs["samples"]["c1-c3"] > 0
    marks = figures["figures/composition/clusters"].panels[0].marks
    assert sum(getattr(mark, "kind", "") == "line" and mark.alpha < 1 for mark in marks) == 1


def test_each_pair_with_samples_has_its_table_and_tree(saved, counts):
    folder, members = saved / "models" / "composition", set()
    shares = read_tsv(folder / "weights.tsv")
    for pair, row in read_tsv(folder / "pairs.tsv").iterrows():
        place = folder / "pairs" / pair
        assert place.exists() == (row["samples"] > 0)
        if place.exists():
            otus = read_tsv(place / "otus.tsv")
            u, own = otus.pop("u"), shares.loc[otus.index, [row["first"], row["second"]]]
            assert list(u) == pytest.approx(list(own.iloc[:, 0] / own.sum(axis=1)))
            assert u.is_monotonic_decreasing
            assert otus.to_numpy().tolist() == counts.loc[otus.index, otus.columns].values.tolist()
            assert list(read_tsv(place / "taxonomy.tsv").index) == list(otus.columns)
            assert {tip.name for tip in TreeNode.read(place / "tree.nwk").tips(True)} == {*u.index}
            members |= set(u.index)
    calls = read_tsv(folder / "assignments.tsv").query("cluster != 'other'")
    assert members == set(calls["partner"].dropna().index) >= set(MIXTURES)


def test_one_type_on_one_axis_from_proportions(counts, legible):
    shares = counts.div(counts.sum(axis=1), axis=0)
    figures = drawings(analyse(shares, k=1, ordination={"axes": 1}))
    texts = {name: legible(drawing) for name, drawing in figures.items()}
    assert names_under("figures/pcoa", figures) == ALWAYS | WITH_COUNTS
    assert "proportions" in texts["figures/depths"][0]
    assert all(drawing.png() for drawing in figures.values())


def test_the_tables_need_no_matplotlib():
    script = "import sys, twoway.steps.describe, twoway.figures.taxa; print(*sys.modules)"
    assert "matplotlib" not in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_the_workflow_draws_a_supplied_matrix_and_does_not_call_it_yue_clayton(
    counts, need, twoway, tmp_path
):
    need("pdftotext")
    rows = counts.drop("failed").to_numpy() / 5000
    names, out = counts.index[:-1], tmp_path / "out"
    matrix = pd.DataFrame(np.abs(rows[:, None] - rows).sum(axis=2) / 2, names, names)
    matrix.to_csv(tmp_path / "bray.tsv", sep="\t")
    twoway("run", "--distances", tmp_path / "bray.tsv", "-k", 2, "-o", out, "--", "figures")
    for kind in ("png", "pdf"):
        assert {file.stem for file in out.glob(f"figures/pcoa/*.{kind}")} == ALWAYS | WITH_PAIRS
    assert TreeNode.read(out / "trees" / "pcoa_centres.nwk").count(tips=True) == 2
    pair = out / "models" / "pcoa" / "pairs" / "c1-c2"
    assert {file.name for file in pair.iterdir()} == {
        f"tree.{k}" for k in ("nwk", "json", "png", "pdf")
    }
    text = "".join(
        subprocess.check_output(["pdftotext", file, "-"], text=True) for file in out.rglob("*.pdf")
    )
    assert "Supplied distance" in text and "Yue" not in text
