"""Config files as people save them, and options on top of them."""

from pathlib import Path

import pytest

from twoway.errors import TwowayError
from twoway.settings.config_file import read_config
from twoway.settings.parsing import parse_settings

CLEAN = """\
title: Zürich, día 1
seed: 10
input:
  table: counts.tsv
distances:
  depth: 5000
model:
  k: auto
"""


@pytest.fixture
def choose(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, encoding="utf-8", **options):
        (path := Path("my.yaml")).write_bytes(text.encode(encoding))
        dotted = {name.replace("__", "."): word for name, word in options.items()}
        return parse_settings(read_config(path), options=dotted, origin=path.name).model_dump()

    return read


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", "\r", "utf-16"),
        ("\n", "  \n\n", "cp1252"),
        ("  ", "\t", "utf-8"),
        (": ", ":\t", "utf-8"),
        ("  ", "\N{NO-BREAK SPACE}" * 2, "utf-8"),
        ("10", "010", "utf-8"),
        ("5000", '"5000"', "utf-8"),
        ("5000", "5e3", "utf-8"),
        ("auto", "Auto", "utf-8"),
    ],
)
def test_a_config_means_the_same_however_it_was_saved(choose, old, new, encoding):
    settings = choose(CLEAN.replace(old, new), encoding)
    assert settings == choose(CLEAN)
    assert (settings["seed"], settings["distances"]["depth"]) == (10, 5000)


def test_names_stay_text(choose):
    text = "title: 2024\ndesign: {subject: NO, time: 001}\ninput: {table: counts.tsv, label: 0.10}"
    settings = choose(text)
    assert (settings["title"], settings["input"]["label"]) == ("2024", "0.10")
    assert (settings["design"]["subject"], settings["design"]["time"]) == ("NO", "001")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "model:\n  ways: 3\n", "my.yaml, line 9: model is given twice"),
        (CLEAN + "  k: 4\n", "my.yaml, line 9: k is given twice"),
        (CLEAN.replace("depth", "dpeth"), "did you mean depth"),
        (CLEAN.replace("5000", "5.000"), "depth must be a whole number"),
        (CLEAN.replace("5000", "5,000"), "depth must be a whole number"),
        (CLEAN.replace(", día", ": día"), "my.yaml, line 1: "),
        ("sample\tS1\nOTU1\t5\n", "expected settings"),
        ("seed: &loop [*loop]\n", "my.yaml: "),
    ],
)
def test_a_doubtful_config_is_refused_in_one_line(choose, text, message):
    with pytest.raises(TwowayError, match=message) as refusal:
        choose(text)
    assert "\n" not in str(refusal.value)


def test_an_option_replaces_the_files_value_and_its_rivals(choose):
    forward, reverse = "AGAGTTTGATCCTGGCTCAG", "ATTACCGCGGCTGCTGG"
    text = CLEAN + "clean:\n  region: V4\n"
    settings = choose(
        text, input__reads="sheet.tsv", clean__primers=f"{forward},{reverse}", model__k="4"
    )
    assert (settings["input"]["table"], settings["clean"]["region"]) == (None, None)
    assert settings["clean"]["primers"] == [forward, reverse]
    assert (settings["model"]["k"], settings["distances"]["depth"]) == (4, 5000)


def test_two_inputs_are_refused(choose):
    with pytest.raises(TwowayError, match="give one input"):
        choose("", input__reads="sheet.tsv", input__table="counts.tsv")
