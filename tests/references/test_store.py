"""Downloading and preparing references, once for each user."""

import json
import os
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from tests.loopback import Archive
from tests.references.genes import GENES, fasta, region
from twoway import references
from twoway.errors import TwowayError
from twoway.fetch.web import Web
from twoway.launch.gaps import rules_to_redo
from twoway.references.archives import unpacked
from twoway.references.preparing import prepare_naming
from twoway.references.store import prepared
from twoway.run import Run
from twoway.settings import DEFAULTS
from twoway.settings.parsing import parse_settings
from twoway.settings.reference import Reference
from twoway.steps import import_table

THREE = [f"Lactobacillus {name}" for name in ("crispatus", "iners", "gasseri")]
TABLE = pd.DataFrame([[50, 3, 1], [2, 40, 9]], ["a", "b"], [region(GENES[name]) for name in THREE])


def imported(reference, taxonomy=None, **given):
    run, settings = Run.in_memory(), parse_settings({"reference": reference, "input": given})
    import_table.step(run, settings, table=TABLE, taxonomy=taxonomy, metadata=None)
    return run


@pytest.mark.parametrize("locks", [True, False])
def test_runs_that_start_together_share_one_whole_copy(tmp_path, monkeypatch, locks):
    def build(source, output):
        builds.append(output)
        subprocess.run(["sleep", "0.1"])
        shutil.copy(source, output)

    def refuse(*_):
        raise OSError("no locks on this file system")

    if not locks:
        monkeypatch.setattr("fcntl.flock", refuse)
    builds, sources = [], [tmp_path / name for name in "abcd"]
    for source in sources:
        source.write_text("the same")
    with ThreadPoolExecutor(4) as pool:
        (path,) = set(pool.map(lambda source: prepared("copy", build, source), sources))
    assert path.read_text() == "the same" and (len(builds) == 1) == locks
    sources[0].write_text("another")
    assert prepared("copy", build, sources[0]).read_text() == "another"


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (("", "ACGT" * 50), "no header names a species"),
        ((THREE[0], "1 ACGT"), "N0 holds '1', which is no base"),
        ((THREE[0], "ACGT" * 30_000), "N0 has 120,000 bases"),
    ],
    ids=["unnamed", "numbered", "genome"],
)
def test_a_bad_file_is_named_and_leaves_nothing(cache, tmp_path, record, message):
    with pytest.raises(TwowayError, match=rf"bad\.fasta: {message}"):
        prepare_naming(Reference(species=[fasta(tmp_path / "bad.fasta", [record])]), Web(), "none")
    assert all(path.suffix == ".lock" for path in (cache / "references").iterdir())


def test_a_home_that_cannot_be_written_to_will_do(reference, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setattr("twoway.cache._temporary", lambda: tmp_path / "elsewhere")
    assert prepare_naming(Reference(**reference), Web()).species.is_relative_to(
        tmp_path / "elsewhere"
    )


def test_a_table_of_sequences_is_named_from_one_download(reference):
    with Archive() as server:
        reference["species"] = server.serve("a,b.fasta", Path(reference["sequences"]))
        server.fail("fasta", b"<html>Please log in</html>")
        with pytest.raises(TwowayError, match="a web page or an error"):
            imported(reference)
        imported(reference)
    run = imported(reference)
    assert list(run.otus.taxonomy["name"]) == [name.replace(" ", "_") for name in THREE]
    assert set(run.otus.taxonomy["family"]) == {"F"} and len(server.requests) == 2
    assert run.otus.species["candidates"].iloc[0].count(";") == 1
    assert any("usual in the human vagina" in note for note in run.metadata.found["notes"])


def test_the_users_own_ranks_stay_and_sums_follow_the_new_ones(reference):
    own = pd.DataFrame(
        {"Genus": "Lactobacillus", "Family": "Mine", "Species": ["own", "", ""]}, TABLE.columns
    )
    run = imported(reference, own, rank="species")
    assert list(run.otus.counts.features) == [
        f"Lactobacillus_{n}" for n in ("own", "iners", "gasseri")
    ]
    assert set(run.otus.taxonomy["family"]) == {"Mine"}


def test_without_a_network_a_table_is_analysed_unnamed():
    run = imported({})
    assert run.otus.taxonomy["name"].str.startswith("ASV_").all() and run.otus.species is None
    (note,) = run.metadata.found["notes"]
    assert "could not be downloaded" in note and "reference.species" in note


def test_a_run_that_lacked_a_reference_is_named_once_it_can_be_had(
    reference, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    with Archive() as server:
        url = server.serve("species.fasta", Path(reference["sequences"]))
        settings = parse_settings(
            {"reference": reference | {"species": [url]}, "input": {"table": "t"}, "output": "."}
        )
        monkeypatch.setattr("twoway.references.preparing.DEFAULTS", settings)
        server.fail("species", 404, 404)
        import_table.step(Run.at(Path()), settings, table=TABLE, taxonomy=None, metadata=None)
        assert [rules_to_redo(settings) for _ in "ab"] == [[], ["import_table"]]


def test_without_the_default_species_those_of_the_taxonomy_serve(reference, name):
    lines = (f"N{n}\tBacteria;P;C;O;F;{s.split()[0]};{s};\n" for n, s in enumerate(GENES))
    Path(reference["taxonomy"]).write_text("".join(lines))
    naming = name({THREE[1]: 1}, species=DEFAULTS.reference.species)
    assert list(naming.taxonomy["species"]) == ["Lactobacillus_iners"]
    assert "could not be downloaded" in naming.notes[-1]


def test_the_command_fills_the_cache_or_says_why_not(twoway, reference, cache, tmp_path):
    assert "TWOWAY_OFFLINE" in twoway("references", status=2).stderr
    (tmp_path / "config.yaml").write_text(json.dumps({"reference": reference}))
    assert str(cache) in twoway("references", "--config", tmp_path / "config.yaml").stdout
    assert {path.name for path in cache.glob("references/*/*")} == {"lineages", "species"}


def test_a_damaged_cache_is_named(reference, name, cache):
    name({THREE[1]: 1})
    next(cache.rglob("bases.npy")).write_bytes(b"")
    with pytest.raises(TwowayError, match="species: damaged; delete it"):
        name({THREE[1]: 1})


@pytest.fixture
def packed(tmp_path):
    (tmp_path / "seed").write_text(">a\nAC-GT\n")
    with tarfile.open(tmp_path / "seed.tgz", "w:gz") as tar:
        tar.add(tmp_path / "seed", "../folder/seed.align")
    return tmp_path / "seed.tgz"


def test_a_path_in_an_archive_has_no_effect(packed):
    with unpacked(packed, "alignment") as path:
        assert path.read_text() == ">a\nAC-GT\n" and path.parent.name.startswith("twoway_")


def test_an_archive_unpacks_on_the_systems_python(packed):
    """Debian 12 has Python 3.11.2, whose tarfile lacks the filters of 3.11.4."""
    python = "/usr/bin/python3"
    check = [python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    if not shutil.which(python) or subprocess.run(check).returncode:
        pytest.skip(f"{python} is not Python 3.11 or later")
    code = (
        "import pathlib, sys; from twoway.references.archives import unpacked\n"
        "with unpacked(pathlib.Path(sys.argv[1]), 'alignment') as path: print(path.read_text())"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(references.__file__).parents[2])}
    done = subprocess.run([python, "-Bc", code, packed], env=environment, capture_output=True)
    assert b"AC-GT" in done.stdout, done.stderr
