"""The download rules under Snakemake."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.loopback import md5
from twoway.files import read_tsv


@pytest.fixture
def config(archive, tmp_path):
    def write(k="auto", **fetch):
        settings = {
            "output": str(tmp_path / "my {out}"),
            "input": {"accessions": ["SRP1"]},
            "model": {"k": k},
            "fetch": archive.settings | {"batch_size": 1} | fetch,
        }
        (tmp_path / "config.yaml").write_text(json.dumps(settings))
        return tmp_path / "config.yaml"

    return write


def test_a_dry_run_asks_nothing(archive, config, snakemake):
    output = snakemake("--dry-run", "--configfile", config()).stdout
    assert "list_runs" in output
    assert not archive.requests


def test_downloads_are_limited_and_never_redone(archive, illumina, config, snakemake, tmp_path):
    def run(target="reads/sheet.tsv", **fetch):
        archive.requests.clear()
        words = (target, "--cores", 4, "--configfile", config(**fetch))
        return snakemake(*words, env=os.environ | {"NCBI_API_KEY": "5ecret"}).stderr

    for name in ("SRR2", "SRR3", "SRR4"):
        illumina(name, [""])
    archive.delay = 0.5
    archive.fail("esearch", 429)
    run(parallel=1, probe=0)
    assert archive.most_at_once == 1
    written = [path.read_bytes() for path in (tmp_path / "my {out}").rglob("*") if path.is_file()]
    assert not any(b"5ecret" in content for content in written)

    assert "Nothing to be done" in run(k=2, parallel=3, probe=1, retries=1, batch_size=2)

    illumina("SRR1", [""])
    output = run(probe=0, ena_url=f"{archive.url}/ena/")  # lists the runs again
    assert output.count("localrule download_runs") == 1
    assert [request.path for request in archive.asked("/files")] == ["/files/SRR1/SRR1.fastq.gz"]
    assert len(read_tsv(tmp_path / "my {out}/reads/sheet.tsv")) == 4

    shutil.rmtree(tmp_path / "my {out}/downloads")
    run("downloads/complete", probe=0, ena_url=f"{archive.url}/ena/")
    assert len(archive.asked("/files")) == 4


def test_a_killed_run_goes_on_in_mid_file(archive, config, twoway, data, need, tmp_path):
    need("fastq-dump", "mothur")
    sra = data / "archive/SRR053990.sra"
    for name in ("SRR1", "SRR2"):
        archive.add_run(name, sra=sra)
    archive.fail("SRR2.sra", "stall")
    words = ["run", "--config", str(config(probe=0, batch_size=2)), "--", "reads/sheet.tsv"]
    partial = tmp_path / "my {out}/downloads/SRR2/.SRR2.sra.partial"
    with subprocess.Popen([sys.executable, "-m", "twoway", *words], start_new_session=True) as job:
        while not (partial.exists() and partial.stat().st_size):
            assert job.poll() is None
            time.sleep(0.05)
        os.killpg(job.pid, signal.SIGKILL)
    archive.requests.clear()
    twoway(*words)
    assert ["Range" in request.headers for request in archive.asked("/files")] == [True]
    assert md5(partial.with_name("SRR2.sra")) == md5(sra)


def test_an_input_url_must_match_its_checksum(archive, snakemake, tmp_path):
    def run(checksum, status):
        given = {"table": archive.serve("a b.tsv", b"counts"), "checksums": {"table": checksum}}
        settings = {"output": str(tmp_path), "input": given, "fetch": {"retries": 0}}
        (tmp_path / "config.yaml").write_text(json.dumps(settings))
        snakemake(
            "--until",
            "download_input_table",
            "--configfile",
            tmp_path / "config.yaml",
            status=status,
        )
        return [path.read_bytes() for path in (tmp_path / "inputs").rglob("*") if path.is_file()]

    assert run(f"md5:{md5(b'other')}", 1) == []
    assert run(f"md5:{md5(b'counts')}", 0) == [b"counts"]
