import hashlib
import re
import subprocess
import sys

import pytest
import yaml

from twoway.bundle import WORKFLOW_ROOT

CONFIG = WORKFLOW_ROOT / "config"


def test_every_value_of_the_papers_config_names_its_source():
    lines = (CONFIG / "paper.yaml").read_text().splitlines()
    values = [line for line in lines if re.match(r" *\w+: +\S", line)]
    assert len(values) > 20
    assert [line for line in values if not re.search(r"# \[(paper|SOP|code|ours)\]", line)] == []


def test_a_dry_run_of_the_papers_config_needs_no_network(need, tmp_path):
    need("unshare")
    offline = ["unshare", "--map-root-user", "--net", sys.executable, "-m", "snakemake"]
    options = ["-s", WORKFLOW_ROOT / "Snakefile", "--configfile", CONFIG / "paper.yaml"]
    done = subprocess.run(
        [*offline, *options, "--dry-run"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for step in ("figures/simulations", "scorecard/scorecard.tsv", "report.html"):
        assert step in done.stdout


def test_the_papers_config_on_other_data_is_a_replication(snakemake, tmp_path):
    (tmp_path / "counts.tsv").write_text("sample\ta\tb\nS1\t1\t2\n")
    (tmp_path / "other.yaml").write_text("input: {accessions: [], table: counts.tsv}")
    configs = ["--configfile", CONFIG / "paper.yaml", "other.yaml"]
    plan = snakemake("scorecard", "--dry-run", *configs, cwd=tmp_path).stdout
    assert "rule scorecard" in plan and "fetch/runs.tsv" not in plan


@pytest.mark.parametrize(
    ("cohort", "copy"),
    [
        ("ravel2011", "ravel2011/refseq_otutable.txt"),
        ("momspi", "momspi_stirrups/abundance-matrix.csv.bz2"),
    ],
)
def test_replications_pin_each_file_by_commit_and_checksum(data, cohort, copy):
    inputs = yaml.safe_load((CONFIG / f"{cohort}.yaml").read_text())["input"]
    checksums = inputs.pop("checksums")
    assert set(checksums) == set(inputs)
    assert all(re.search("/[0-9a-f]{40}/", url) for url in inputs.values())
    digest = hashlib.sha256((data / "tables" / copy).read_bytes()).hexdigest()
    assert checksums["table"] == f"sha256:{digest}"
