"""`twoway.analyse` is the workflow, in memory."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import twoway as package
from twoway.files import read_tsv

TAXA = ["Lactobacillus_iners", "Lactobacillus_crispatus", "Gardnerella_vaginalis", "Prevotella"]
CENTRES = np.array([[0.96, 0.01, 0.02, 0.01], [0.02, 0.96, 0.01, 0.01], [0.02, 0, 0.58, 0.4]])


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Twelve women's four visits, under names that are easily misread."""
    rng = np.random.default_rng(1)
    shares = np.eye(3)[np.arange(48) // 4 % 3]
    shares[3::4] = 0.6 * shares[3::4] + 0.4 * np.roll(shares[3::4], 1, axis=1)
    names = pd.Index(["001", "NA", "#1", *(f"S{n}" for n in range(45))], name="sample")
    counts = pd.DataFrame(rng.multinomial(3000, shares @ CENTRES), names, TAXA)
    metadata = pd.DataFrame(
        {"subject": np.arange(48) // 4, "day": np.arange(48) % 4 * 7, "pH": 4 + shares[:, 2]}, names
    ).assign(pH=lambda table: (table["pH"] + rng.normal(0, 0.1, 48)).round(2))
    folder = tmp_path_factory.mktemp("study")
    counts.to_csv(folder / "counts.tsv", sep="\t")
    metadata.to_csv(folder / "metadata.tsv", sep="\t")
    return counts, metadata, folder


@pytest.fixture(scope="module")
def analysis(study):
    return package.analyse(study[0], study[1], outcome="pH")


@pytest.fixture(scope="module")
def run(twoway, study):
    options = ("--table", "counts.tsv", "--metadata", "metadata.tsv", "--outcome", "pH")
    twoway("run", *options, "--out", "out", cwd=study[2])
    return study[2] / "out"


def same(first, second):
    assert len(first)
    pd.testing.assert_frame_equal(first, second, check_dtype=False, check_names=False, atol=1e-6)


def test_the_numbers_are_those_of_a_run(analysis, run):
    assert analysis.k == 3
    same(analysis.shares, read_tsv(run / "models/composition/weights.tsv"))
    same(analysis.intervals, read_tsv(run / "models/composition/intervals.tsv"))
    same(analysis.types, read_tsv(run / "models/composition/types.tsv"))
    same(analysis.distances, read_tsv(run / "distances/thetayc.tsv"))
    same(analysis.axes, read_tsv(run / "ordination/coordinates.tsv"))
    effects = read_tsv(run / "statistics/effects.tsv", index=False)
    same(analysis.statistics["effects"][["effect", "p"]], effects[["effect", "p"]])


def test_saving_gives_the_files_of_a_run_and_both_load(analysis, run, tmp_path):
    def files(folder):
        names = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
        return {n for n in names if n.parts[0] != "logs" and not any(p[0] == "." for p in n.parts)}

    analysis.save(tmp_path / "saved")
    assert files(tmp_path / "saved") == files(run)
    package.Analysis.load(run).save(tmp_path / "copy", figures=False)
    for folder in (tmp_path / "saved", run, tmp_path / "copy"):
        loaded = package.Analysis.load(folder)
        same(loaded.shares, analysis.shares)
        assert loaded.assignments["cluster"].equals(analysis.assignments["cluster"])
        assert list(loaded.figures) == list(analysis.figures)


def test_nothing_is_written_until_asked_and_never_over_a_users_file(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    analysis = package.analyse(study[2] / "counts.tsv", k=2, model={"lead": "pcoa"})
    assert list(analysis.shares.columns) == ["c1", "c2"] and not list(tmp_path.iterdir())
    assert "Lactobacillus" in analysis.report("page.html").read_text()
    Path("samples.tsv").write_text("mine")
    with pytest.raises(package.TwowayError, match=r"samples\.tsv"):
        analysis.save(".")
    assert Path("samples.tsv").read_text() == "mine" and not Path("otus").exists()


def test_new_samples_are_matched_by_their_features_names(analysis, study):
    placed = analysis.assign(study[0].iloc[:8, ::-1].assign(Sneathia_amnii=0))
    np.testing.assert_allclose(placed.shares, analysis.shares.iloc[:8], atol=1e-4)
    assert placed.types["name"].equals(analysis.types["name"])


def test_every_figure_is_a_matplotlib_figure_and_a_notebook_shows_the_types(analysis):
    assert {"figure8", "composition/types", "composition/pairs/c1-c2/tree"} <= {*analysis.figures}
    for figure in analysis.figures.values():
        assert isinstance(figure, Figure) and figure.axes
    assert "Lactobacillus iners" in analysis._repr_html_() and "<img" in analysis._repr_html_()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dpeth": 100}, "did you mean depth"),
        ({"k": 0}, "^k must be a whole number"),
        ({"metadata": [1, 2]}, "must be a DataFrame or a path"),
        ({"metadata": "absent.tsv"}, "no such file"),
    ],
)
def test_a_mistake_is_named(study, settings, message):
    with pytest.raises(package.TwowayError, match=message):
        package.analyse(study[0], **settings)
