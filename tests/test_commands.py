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


def test_samples_that_no_centre_explains_are_counted(twoway, data, tmp_path):
    centres = tmp_path / "centres.tsv"
    centres.write_text("sample\tLactobacillus_iners\tLactobacillus_crispatus\nA\t99\t1\nB\t1\t99\n")
    done = twoway(
        "assign", centres, data / "awkward/clean.tsv", "--no-describe", "-o", tmp_path / "new"
    )
    unnamed = read_tsv(tmp_path / "new/assignments.tsv")["cluster"] == "other"
    assert unnamed[["S07", "S08", "S09"]].all()
    assert f"other {unnamed.sum():6d}  Mostly reads" in done.stderr


def test_the_version_is_shown(twoway):
    assert twoway("--version").stdout.startswith("twoway 0.")
