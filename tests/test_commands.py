"""Single commands refuse what would lose data or mean nothing."""

import os
import shutil

import pytest

from twoway.cli.program import app
from twoway.errors import TwowayError
from twoway.files import atomic, read_tsv


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("distance weights.tsv -o weights.tsv", "overwrite an input"),
        ("pcoa not_euclidean.tsv -o not_euclidean.tsv", "overwrite an input"),
        ("tree not_euclidean.tsv -o .", "is a folder"),
        ("fit weights.tsv -o .", "overwrite an input"),
        ("fit weights.tsv -o identical.tsv", "is a file"),
        ("fit weights.tsv --model pcoa -o new", "not coordinates"),
        ("fit not_euclidean.tsv --model pcoa -o new", "not coordinates"),
        ("fit weights.tsv -k many -o new", "-k must be"),
        ("distance identical.tsv -o new", "no variation"),
        ("assign . weights.tsv -o new", "no model.json"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(data, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(data / "awkward/clean.tsv", "weights.tsv")
    for name in ("not_euclidean.tsv", "identical.tsv"):
        shutil.copy(data / "awkward" / name, name)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(TwowayError, match=message):
        app(words.split())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_pipe_is_never_replaced_and_a_link_is_written_through(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(TwowayError, match="not a regular file"), atomic(tmp_path / "pipe"):
        pass
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with atomic(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "new"


def test_samples_that_no_centre_explains_are_other(twoway, data, tmp_path):
    centres = tmp_path / "centres.tsv"
    centres.write_text("sample\tLactobacillus_iners\tLactobacillus_crispatus\nA\t99\t1\nB\t1\t99\n")
    twoway("assign", centres, data / "awkward/clean.tsv", "--no-describe", "-o", tmp_path / "new")
    clusters = read_tsv(tmp_path / "new/assignments.tsv")["cluster"]
    assert set(clusters[["S07", "S08", "S09"]]) == {"other"} and "other" not in set(clusters[:6])


@pytest.mark.parametrize(
    ("words", "mine"),
    [
        ("import counts.tsv -o new.tsv", "new.tsv"),
        ("distance counts.tsv -o new.tsv", "new.tsv"),
        ("pcoa matrix.tsv -o new.tsv", "new.eigenvalues.tsv"),
        ("tree matrix.tsv -o new.nwk", "new.nwk"),
        ("fit counts.tsv -k 2 --no-describe -o .", "types.tsv"),
        ("assign given.tsv counts.tsv --no-describe -o .", "samples.tsv"),
        ("sources counts.tsv --metadata map.tsv -o .", "taxa.tsv"),
    ],
)
def test_no_command_replaces_a_users_file(tmp_path, monkeypatch, words, mine):
    monkeypatch.chdir(tmp_path)
    taxa = "sample\tLactobacillus_iners\tPrevotella_bivia\n"
    files = {
        "counts.tsv": taxa + "A\t900\t100\nB\t100\t900\nC\t500\t500\n",
        "given.tsv": taxa + "X\t9\t1\nY\t1\t9\n",
        "matrix.tsv": "sample\tA\tB\tC\nA\t0\t1\t0.6\nB\t1\t0\t0.5\nC\t0.6\t0.5\t0\n",
        "map.tsv": "sample\tSourceSink\tEnv\nA\tsource\ta\nB\tsource\tb\nC\tsink\tc\n",
        mine: "mine",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(TwowayError, match=f"{mine}: this file is not known to be twoway's own"):
        app(words.split())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files


def test_the_version_is_shown(twoway):
    assert twoway("--version").stdout.startswith("twoway 0.")
