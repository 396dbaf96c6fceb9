"""New environments outside the checkout, from a wheel and from a git URL."""

import hashlib
import json
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.launch.installs import Installation, build_wheel
from tests.launch.study import results, tiny_study
from tests.loopback import Archive
from twoway.bundle import WORKFLOW_ROOT as ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def test_every_library_that_is_imported_is_declared():
    graph = grimp.build_graph("twoway", include_external_packages=True, cache_dir=None)
    imported = {name.split(".")[0] for name in graph.modules} - {"twoway", *sys.stdlib_module_names}
    homes = packages_distributions()
    assert len(imported) > 10
    assert names(homes[name][0] for name in imported) <= names(PROJECT["dependencies"])


@pytest.mark.parametrize("system", [("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64")])
def test_the_pins_satisfy_the_declared_dependencies(system):
    machine = dict(zip(("sys_platform", "platform_machine"), system, strict=True))

    def applying(lines):
        return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(machine)]

    pinned = applying((ROOT / "requirements.txt").read_text().splitlines())
    pins = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pinned}
    for need in applying(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]):
        assert pins[canonicalize_name(need.name)] in need.specifier
    assert (pins["numba"] < "0.63") == (system == ("darwin", "x86_64"))


def test_a_rule_under_conda_finds_its_tool_and_twoway(conda_forge, toy, tmp_path):
    (tmp_path / "condarc").write_text(
        "channels: [conda-forge]\ndefault_channels: []\nchannel_priority: strict\n"
        "number_channel_notices: 0\nnotify_outdated_conda: false\nregister_envs: false\n"
    )
    # Neither twoway nor its Python is on this PATH.
    env = {"PATH": f"{conda_forge}/condabin:{os.defpath}", "CONDARC": str(tmp_path / "condarc")}
    subprocess.run(toy("found.txt", "--sdm=conda", out="out"), env=os.environ | env, check=True)
    tool, usage = (tmp_path / "out/found.txt").read_text().splitlines()[:2]
    assert tool.startswith(str(tmp_path / "out/.snakemake/conda"))
    assert usage.startswith("Usage: twoway")


@pytest.fixture(scope="module")
def study(need, tmp_path_factory):
    need("mothur", "vsearch")
    return tiny_study(tmp_path_factory.mktemp("a study-1"))


def test_a_wheel_runs_a_table_then_only_what_an_upgrade_changed(study, tmp_path):
    wheel = Installation(tmp_path / "env", sys.executable, build_wheel(tmp_path / "dist"))
    out = tmp_path / "my results-1"
    wheel.run(*study, "--out", "reads", "--", "otus/counts.tsv")
    table = (tmp_path / "reads/otus/counts.tsv").read_bytes()
    with Archive() as archive:
        url = archive.serve("counts.tsv", table)
        options = ["--table", url, "-k", 2, "--iterations", 5, "--out", out]
        first = wheel.run(*options)
    assert (out / "otus/counts.tsv").read_bytes() == table
    assert "done    fit composition" in first.stderr
    assert "\nKept 6 of 6 samples" in first.stdout
    assert "into 2 community types" in first.stdout
    assert first.stdout.endswith(f"Report: {out / 'report.html'}\n")
    checksums = json.loads((out / "provenance/provenance.json").read_text())["checksums"]
    assert list(checksums.values()) == [f"sha256:{hashlib.sha256(table).hexdigest()}"]

    again = wheel.run("--config", out / "provenance/config.yaml")
    assert again.stdout == f"Nothing to do: the results are up to date.\n{first.stdout}"
    assert not again.stderr

    wheel.upgrade("steps/download_input.py")
    wheel.upgrade("models/kmeans.py")
    planned = wheel.planned(*options)
    assert {"fit_pcoa", "report"} <= planned
    assert not planned & {"download_input_table", "import_table", "distances", "ordination"}


def test_a_git_url_runs_reads_on_the_newest_python(study, conda_forge, tmp_path):
    clone = Installation(tmp_path / "env", conda_forge / "bin/python", f"git+{ROOT.as_uri()}")
    assert "python3.13" in clone.package.parts
    clone.run(*study, "--out", "reads")
    assert (tmp_path / "reads/report.html").stat().st_size > 100_000
    record = json.loads((tmp_path / "reads/provenance/provenance.json").read_text())
    assert re.fullmatch(r"1\.\d+\.\d+", record["tools"]["mothur"])
    assert re.fullmatch(r"2\.\d+\.\d+", record["tools"]["vsearch"])
    assert {"reads/sheet.tsv", "reference/lookup_titanium.pat"} <= record["checksums"].keys()

    assignments = "models/composition/assignments.tsv"
    table = ["--table", "reads/otus/counts.tsv", *study[:2], "--out", "table"]
    clone.run(*table, "--", assignments)
    assert (tmp_path / "table" / assignments).read_text() == results(tmp_path / "reads")[
        assignments
    ]
