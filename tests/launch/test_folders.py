"""A run replaces or deletes only what twoway wrote."""

import json
import os
import shutil
from base64 import urlsafe_b64encode
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from twoway.errors import TwowayError
from twoway.files import recorded, write_text
from twoway.launch.gaps import rules_to_redo
from twoway.ownership import Manifest
from twoway.settings.parsing import parse_settings

RUN = ["run", "--table", "counts.tsv", "--metadata", "meta.tsv", "-k", 2, "--out", "."]


def write_study(folder):
    shares = np.linspace([0.9, 0.05, 0.05], [0.05, 0.9, 0.05], 12)
    counts = pd.DataFrame(
        np.random.default_rng(1).multinomial(2000, shares),
        pd.Index([f"S{n}" for n in range(12)], name="sample"),
        ["Lactobacillus_iners", "Gardnerella_vaginalis", "Prevotella_bivia"],
    )
    counts.to_csv(folder / "counts.tsv", sep="\t")
    counts[[]].assign(group=[*"AAAAAABBBBBB"]).to_csv(folder / "meta.tsv", sep="\t")


def place(name, text="mine\n"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def results():
    files = (file for file in Path().rglob("*") if file.is_file())
    return {
        f: f.read_bytes() for f in files if f.parts[0] != ".snakemake" and "snakemake" not in f.name
    }


@pytest.fixture(scope="module")
def finished_once(twoway, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    write_study(folder)
    twoway(*RUN, cwd=folder)
    return folder


@pytest.fixture
def finished(finished_once):
    """A copy of a finished run, in the current folder."""
    shutil.copytree(finished_once, ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("option", "name"),
    [
        ("--metadata", "samples.tsv"),
        ("--metadata", "metadata/metadata.tsv"),
        ("--table", "otus/counts.tsv"),
    ],
)
def test_an_input_where_a_result_belongs_is_refused(twoway, option, name):
    write_study(Path())
    place(name, Path(RUN[RUN.index(option) + 1]).read_text())
    before = results()
    [line] = twoway(*RUN, option, name, status=2).stderr.splitlines()
    assert f"{name}: the run would overwrite this input" in line
    assert results() == before


@pytest.mark.parametrize(
    "name",
    ["report.html", "distances/thetayc.tsv", "logs/metadata.log", "models/pcoa/space/my.R"],
)
def test_a_users_file_in_the_way_is_refused_before_the_first_job(twoway, name):
    write_study(Path())
    place(name)
    before = results()
    [line] = twoway(*RUN, status=2).stderr.splitlines()
    assert name in line and "move it" in line
    assert results() == before


def test_bare_snakemake_refuses_it_too(snakemake):
    write_study(Path())
    place("samples.tsv")
    said = snakemake("--config", "output=.", "input={table: counts.tsv}", status=1).stderr
    assert "samples.tsv: this file is not known to be twoway's own" in said
    assert "Traceback" not in said
    assert Path("samples.tsv").read_text() == "mine\n"


@pytest.mark.parametrize("name", ["samples.tsv", "models/pcoa/pairs/c1-c2/otus.tsv"])
def test_an_edited_result_is_not_replaced(twoway, finished, name):
    place(name, edited := Path(name).read_text() + "my note\n")
    [line] = twoway(*RUN, "--depth", 100, status=2).stderr.splitlines()
    assert "has changed since" in line
    assert Path(name).read_text() == edited


def test_a_deleted_result_is_made_again(twoway, finished):
    Path("otus/counts.shared").unlink()
    assert "Missing output files: otus/counts.shared" in twoway(*RUN, "--", "--dry-run").stdout


def test_a_deleted_pair_folder_is_made_again(twoway, finished):
    twoway(*RUN)  # the copy's inputs have new paths
    assert not rules_to_redo(parse_settings({"output": "."}))
    pair = Path("models/composition/pairs/c1-c2")
    before = set(pair.iterdir())
    shutil.rmtree(pair)
    twoway(*RUN)
    assert set(pair.iterdir()) == before


def test_another_route_removes_the_results_of_the_first_and_nothing_else(twoway, finished):
    shutil.copy("distances/thetayc.tsv", "matrix.tsv")
    mine = ["notes.txt", "figures/metadata/poster.png", "statistics/anova.R", "otus/my_script.R"]
    for name in [*mine, "models/pcoa/pairs/c1-c2/notes.txt"]:
        place(name)
    twoway("run", "--distances", "matrix.tsv", "-k", 2, "--out", ".")
    assert not Path("models/composition").exists() and not Path("figures/composition").exists()
    assert [file.name for file in Path("otus").iterdir()] == ["my_script.R"]
    assert all(Path(name).exists() for name in [*mine, "models/pcoa/pairs/c1-c2/notes.txt"])
    assert json.loads(Path("provenance/provenance.json").read_text())["settings"]["input"][
        "distances"
    ]


def test_the_results_of_the_first_release_are_known_by_snakemakes_records(twoway):
    write_study(Path())
    for name in ("otus/counts.tsv", "otus/obsolete.tsv"):
        place(name, "by release 0.1\n")
        place(Path(".snakemake/metadata", urlsafe_b64encode(name.encode()).decode()), "{}")
    place(".snakemake/twoway.lock")
    place("otus/later.tsv")
    twoway(*RUN, "--", "otus/counts.tsv", "--force")
    assert Path("otus/counts.tsv").read_text().startswith("sample\t")
    assert not Path("otus/obsolete.tsv").exists() and Path("otus/later.tsv").exists()


def test_a_job_removes_what_it_no_longer_writes_and_replaces_only_its_own():
    job = Manifest(Path(), ["step", "example"])
    with recorded(job):
        for name in ("kept", "old/dropped", "edited", "work/costly"):
            write_text("first", Path(name))
    place("edited")
    with recorded(job, kept=("work/",)):
        write_text("second", Path("kept"))
    assert sorted(os.listdir()) == [".twoway", "edited", "kept", "work"]  # noqa: PTH208
    with pytest.raises(TwowayError, match="edited"), recorded(job):
        write_text("third", Path("edited"))
    assert Path("edited").read_text() == "mine\n"
