"""A single command's output appears whole, and only over twoway's own files."""

import pytest

from twoway.errors import TwowayError
from twoway.outputs import output_file, output_folder


def write(folder, **files):
    with output_folder(folder) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.name != ".twoway"}


def test_a_second_command_replaces_the_first_ones_files_and_leaves_the_users(tmp_path):
    write(tmp_path, a="1", b="1")
    (tmp_path / "mine").write_text("mine")
    write(tmp_path, a="2", c="2")
    assert contents(tmp_path) == {"a": "2", "c": "2", "mine": "mine"}


def test_one_clash_leaves_every_file_as_it_was(tmp_path):
    write(tmp_path, a="1")
    (tmp_path / "z").write_text("mine")
    with pytest.raises(TwowayError, match="z: this file is not known"):
        write(tmp_path, a="2", z="2")
    assert contents(tmp_path) == {"a": "1", "z": "mine"}


def test_a_failure_leaves_no_folder(tmp_path):
    with pytest.raises(KeyError), output_folder(tmp_path / "new/inner") as draft:
        (draft / "half").write_text("half")
        raise KeyError
    assert not list(tmp_path.iterdir())


def test_a_file_may_replace_an_empty_one_or_twoways_but_no_input(tmp_path):
    (path := tmp_path / "d.tsv").touch()
    for text, beside in (("1", True), ("2", False)):
        with output_file(path) as draft:
            draft.write_text(text)
            if beside:
                draft.with_suffix(".dropped.tsv").write_text(text)
    assert contents(tmp_path) == {"d.tsv": "2"}
    with pytest.raises(TwowayError, match="overwrite an input"), output_file(path, path):
        pass
