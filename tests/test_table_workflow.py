"""One small run from a table, with names that could be taken for something else."""

import os
import shutil

import numpy as np
import pytest
from skbio import TreeNode

from twoway.files import read_tsv


def finished(twoway, data, parent):
    folder = parent / "my {study}-1"
    folder.mkdir()
    table = shutil.copy(data / "awkward/punctuated_names.tsv", folder / "it's {a} table.tsv")
    words = ("run", "--table", table, "--out", folder / "out put", "--iterations", 20)
    twoway(*words, "-k", 3)
    return words, table, folder / "out put"


@pytest.fixture(scope="module")
def run(twoway, data, tmp_path_factory):
    return finished(twoway, data, tmp_path_factory.mktemp("table"))


def test_every_name_is_unchanged_in_every_output(run):
    _, table, out = run
    names = list(read_tsv(table).index)
    for file in (
        "samples.tsv",
        "otus/counts.tsv",
        "distances/thetayc.tsv",
        "ordination/coordinates.tsv",
        "models/pcoa/weights.tsv",
        "models/composition/assignments.tsv",
    ):
        assert list(read_tsv(out / file).index) == names, file
    assert TreeNode.read(str(out / "trees/samples.nwk")).subset() == set(names)


def test_both_models_find_the_mixtures_under_the_same_numbers(run):
    pcoa, composition = (
        read_tsv(run[2] / f"models/{m}/weights.tsv") for m in ("pcoa", "composition")
    )
    assert composition.pop("other").max() < 0.03
    assert list(pcoa.columns) == list(composition.columns) == ["c1", "c2", "c3"]
    assert np.abs(pcoa - composition).max(axis=None) < 0.25
    np.testing.assert_allclose(composition.max(axis=1), [1] * 9 + [0.5, 0.7, 0.7], atol=0.04)


@pytest.mark.parametrize("model", ["pcoa", "composition"])
def test_a_saved_model_gives_its_own_samples_the_same_weights(twoway, run, model, tmp_path):
    _, table, out = run
    twoway("assign", out / "models" / model, table, "-o", tmp_path)
    saved = read_tsv(out / f"models/{model}/weights.tsv")
    np.testing.assert_allclose(read_tsv(tmp_path / "weights.tsv"), saved, atol=1e-5)
    assert (tmp_path / "tables/table2.tsv").exists() and list(tmp_path.glob("pairs/*/otus.tsv"))


def test_single_commands_give_the_runs_result(twoway, run, tmp_path):
    _, table, out = run
    twoway("distance", table, "--iterations", 20, "-o", tmp_path / "d.tsv")
    twoway("pcoa", tmp_path / "d.tsv", "-o", tmp_path / "axes.tsv")
    match = ("--match", out / "models/composition")
    twoway(
        "fit",
        tmp_path / "axes.tsv",
        "--model",
        "pcoa",
        *match,
        "--no-describe",
        "-o",
        tmp_path / "fit",
    )
    saved = read_tsv(out / "models/pcoa/weights.tsv")
    np.testing.assert_allclose(read_tsv(tmp_path / "fit/weights.tsv"), saved, atol=1e-4)


def test_a_rerun_does_nothing_and_another_k_redoes_only_the_fits_and_what_follows(
    twoway, data, tmp_path
):
    words, _, out = finished(twoway, data, tmp_path)  # its own, as it changes the results

    def times():
        return {log.stem: log.stat().st_mtime_ns for log in (out / "logs").glob("*.log")}

    def redone(*changes):
        before = times()
        twoway(*words, *changes)
        return {name for name, time in times().items() if before[name] != time} - {"snakemake"}

    assert redone("-k", 3) == set()
    steps = redone("-k", 1)
    assert {"fit_pcoa", "fit_composition"} <= steps
    assert not steps & {"import_table", "select_samples", "distances", "ordination"}
    assert list(read_tsv(out / "models/pcoa/weights.tsv").columns) == ["c1"]


def test_a_table_swapped_for_an_older_file_is_noticed(twoway, data, tmp_path):
    table = tmp_path / "table.tsv"
    for name in ("clean.tsv", "numeric_names.tsv"):
        table.write_bytes((data / "awkward" / name).read_bytes())
        os.utime(table, (10**9, 10**9))
        twoway("run", "--table", table, "--out", tmp_path / "out", "--", "otus/counts.tsv")
        assert read_tsv(tmp_path / "out/otus/counts.tsv").index.equals(read_tsv(table).index)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("clean.tsv", ("-k", 13), "k = 13 is more than the 12 samples"),
        ("clean.tsv", ("--depth", 10**6), "is above every sample"),
        ("identical.tsv", (), "no variation to cluster"),
        ("percentages.tsv", ("--depth", 50), "holds proportions"),
    ],
)
def test_what_cannot_work_stops_before_the_distances(
    twoway, data, tmp_path, table, options, message
):
    done = twoway(
        "run", "--table", data / "awkward" / table, *options, "--out", tmp_path, status=None
    )
    said = done.stdout + done.stderr
    assert done.returncode and said.count(message) == 1 and "Traceback" not in said
    assert not (tmp_path / "logs/distances.log").exists() and not (tmp_path / "models").exists()
