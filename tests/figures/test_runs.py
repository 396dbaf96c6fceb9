"""The tables and figures of whole runs."""

import numpy as np
import pytest
from skbio import TreeNode

from twoway.counts import Counts
from twoway.figures import fit as fit_folder
from twoway.figures import model, run
from twoway.files import read_tsv
from twoway.importing.read import read_table
from twoway.models.assign import assign_to_centres
from twoway.pairs.folder import clear_description

ALWAYS = {"clusters", "tree", "convergence"}
WITH_PAIRS = {"pair_map", "centres_tree"}
WITH_COUNTS = {"types", "table1", "table2", "figure7", "figure8", "eigenvalues", "depths"}


@pytest.fixture
def describe(monkeypatch, legible):
    """Describe a run, with each figure checked in place of being saved. Gives their texts."""
    texts = {}

    def check(figure, stem):
        stem.parent.mkdir(parents=True, exist_ok=True)
        texts[stem.name] = legible(figure)

    def draw(folder):
        for module in (fit_folder, model, run):
            monkeypatch.setattr(module, "save", check)
        for name in ("pcoa", "composition"):
            model.describe_model(folder, name, lead="composition", has_counts=True)
        run.plot_run(folder, has_counts=True)
        return texts

    return draw


def test_awkward_names_reach_pair_tables_trees_and_figures_as_text(data, fitted, describe):
    table = data / "awkward" / "punctuated_names.tsv"
    folder = fitted(table, k="auto", fit="--max-k 3")
    texts = describe(folder)
    assert set(texts) == ALWAYS | WITH_PAIRS | WITH_COUNTS | {"composition", "ways", "stability"}
    assert {r"\$(date)", "<b>bold</b>", "A_1", "Søren;é"} <= set(texts["tree"])

    counts, fit = read_tsv(table), folder / "models" / "composition"
    types = read_tsv(fit / "types.tsv")
    assert {"Lactobacillus iners", "Lactobacillus crispatus"} < set(types["name"])
    assert list(types["pure"]) == [3, 3, 3]
    mixtures = set()
    for pair, row in read_tsv(fit / "pairs.tsv").iterrows():
        place = fit / "pairs" / pair
        assert place.exists() == (row["samples"] > 0)
        if place.exists():
            otus = read_tsv(place / "otus.tsv")
            u = otus.pop("u")
            shares = read_tsv(fit / "weights.tsv").loc[otus.index, row["first"]]
            assert list(u) == pytest.approx(list(shares)) and u.is_monotonic_decreasing
            assert otus.equals(counts.loc[otus.index, otus.columns])
            assert list(read_tsv(place / "taxonomy.tsv").index) == list(otus.columns)
            assert {tip.name for tip in TreeNode.read(place / "tree.nwk").tips(True)} == {*u.index}
            mixtures |= set(u.index)
    assert mixtures == {"$(date)", "Søren;é", "样本1"}


def test_samples_too_shallow_to_subsample_are_still_counted(tmp_path, data, fitted, describe):
    counts = read_tsv(data / "awkward" / "clean.tsv")
    counts.loc["S10"] //= 20
    counts.to_csv(tmp_path / "shallow.tsv", sep="\t")
    folder = fitted(tmp_path / "shallow.tsv", k=3, axes=2, fit="--ways 3")
    describe(folder)
    fit = folder / "models" / "composition"
    for name in ("table1", "table2"):
        table = read_tsv(fit / "tables" / f"{name}.tsv").sum(axis=1)
        assert (table.sum(), table["(not subsampled)"]) == (12, 1)
    pairs = read_tsv(fit / "pairs.tsv")
    assert pairs["samples"].sum() == pairs["in_tree"].sum() + 1
    assert any("S10" in read_tsv(path).index for path in fit.glob("pairs/*/otus.tsv"))


def test_one_type_on_one_axis_from_proportions(data, fitted, describe):
    folder = fitted(data / "awkward" / "percentages.tsv", k=1, axes=1)
    texts = describe(folder)
    assert set(texts) == ALWAYS | WITH_COUNTS
    assert "proportions" in texts["depths"][0]
    assert read_tsv(folder / "models" / "pcoa" / "tables" / "table2.tsv")["c1-c1"].sum() == 12
    assert read_tsv(folder / "models" / "pcoa" / "pairs.tsv").empty


def test_new_samples_are_described_in_the_terms_of_reference_centres(data, tmp_path, caplog):
    caplog.set_level("INFO", "twoway")
    study = read_table(data / "awkward" / "clean.tsv")
    known = ["Lactobacillus iners", "Lactobacillus crispatus", "Gardnerella vaginalis"]
    centres = Counts.of(0.97 * np.eye(3) + 0.01, ["III", "I", "IV"], known)
    found, _ = assign_to_centres(centres, study, 2)
    fit_folder.describe_fit(found, study, tmp_path)
    assert list(read_tsv(tmp_path / "types.tsv")["name"]) == ["III", "I", "IV"]
    assert "12 samples" in caplog.text and "III" in caplog.text
    assert read_tsv(tmp_path / "compositions.tsv").loc["c1", known[0]] == pytest.approx(0.98)
    assert read_tsv(tmp_path / "tables" / "table1.tsv").sum(axis=None) == 12
    otus = read_tsv(tmp_path / "pairs" / "c1-c2" / "otus.tsv").drop(columns="u")
    assert otus.loc["S10"].sum() == study.counts.totals["S10"]
    pairs = read_tsv(tmp_path / "pairs.tsv")
    assert pairs["in_tree"].equals(pairs["samples"])


def test_the_workflow_draws_a_run_that_has_only_distances(data, twoway, tmp_path):
    distances = data / "tables" / "kozich_mice" / "mice_simple.braycurtis.dist"
    twoway("run", "--distances", distances, "-k", 2, "-o", tmp_path, "--", "figures/figure8.png")
    for kind in ("png", "pdf"):
        assert {
            file.stem for file in tmp_path.glob(f"figures/pcoa/*.{kind}")
        } == ALWAYS | WITH_PAIRS
    assert list(read_tsv(tmp_path / "models" / "pcoa" / "types.tsv")["name"]) == [
        "Type 1",
        "Type 2",
    ]
    assert TreeNode.read(tmp_path / "trees" / "pcoa_centres.nwk").count(tips=True) == 2
    pair = tmp_path / "models" / "pcoa" / "pairs" / "c1-c2"
    assert {file.name for file in pair.iterdir()} == {"tree.nwk", "tree.png", "tree.pdf"}


def test_a_second_fit_replaces_the_first_ones_files_and_spares_the_users(data, tmp_path):
    study = read_table(data / "awkward" / "clean.tsv")
    own = tmp_path / "pairs" / "notes.txt"
    own.parent.mkdir()
    own.write_text("mine")

    def place(samples):
        rows = study.counts.select(samples)
        centres = Counts.of(rows.matrix, [f"c{n + 1}" for n in range(len(samples))], rows.features)
        fit_folder.describe_fit(assign_to_centres(centres, study, 2)[0], study, tmp_path)
        return {entry.name for entry in own.parent.iterdir()}

    assert {"notes.txt", "c1-c2", "c1-c3"} <= place(["S01", "S04", "S07"])
    assert place(["S01"]) == {"notes.txt"}
    assert list(read_tsv(tmp_path / "types.tsv")["name"]) == ["Lactobacillus iners"]
    clear_description(tmp_path)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [own]


def test_tables_that_no_fit_wrote_are_not_cleared(tmp_path):
    for name in ("pairs.tsv", "types.tsv"):
        (tmp_path / name).write_text("mother\tchild\n")
    clear_description(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
