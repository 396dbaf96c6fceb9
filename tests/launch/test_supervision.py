"""Failures, retries, locks and threads, under bare Snakemake."""

import socket
import subprocess

from twoway.launch import claim
from twoway.settings.parsing import parse_settings


def run(command, status=0):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return done.stderr


def test_bad_input_is_explained_and_not_retried_but_a_killed_job_gets_more_memory(toy, tmp_path):
    said = run(toy("refused", "fed", "--retries=2", "--keep-going"), status=1)
    out = tmp_path / "o ut-1"
    assert (out / "refuse.tries").read_text().split() == ["300"]
    assert (out / "hungry.tries").read_text().split() == ["300", "600"]
    assert (out / "fed").exists()
    causes = [line for line in said.splitlines() if line.startswith("error: ")]
    assert causes == [
        "error: nothing to analyse: give --table, --reads, --accession or --distances"
    ]


def test_a_live_run_is_protected_and_a_killed_one_is_finished(toy, tmp_path, monkeypatch):
    out = tmp_path / "o ut-1"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(100)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        settings = parse_settings({"input": {"table": url}}).model_dump_json()
        monkeypatch.setenv("SILENT_SERVER", settings)
        first = subprocess.Popen(toy("unstuck"), stderr=subprocess.DEVNULL)
        try:
            job, _ = server.accept()
            # Another target shares no file with the first, so Snakemake's own lock lets it by.
            assert claim.BUSY in run(toy("fed"), status=1)
            assert (out / ".partial-stuck").exists()
        finally:
            first.kill()  # Snakemake alone: its job lives on
            first.wait()
    assert (out / "unstuck").read_text() == "half\n"
    for folder in (".snakemake/twoway.lock", ".partial-live"):
        (out / "another run" / folder).mkdir(parents=True)

    run(toy("unstuck", "--rerun-incomplete"))
    assert (out / "another run/.partial-live").exists()
    assert (out / "unstuck").read_text() == "whole\n"
    assert not (out / ".partial-stuck").exists()
    job.settimeout(60)
    with job, job.makefile() as request:
        assert request.read().startswith("GET")  # reads to the end only once the old job is gone


def test_a_job_queued_by_an_earlier_run_touches_nothing(toy, tmp_path, monkeypatch):
    out = tmp_path / "o ut-1"
    (out / ".snakemake").mkdir(parents=True)
    (out / ".snakemake/twoway.lock").write_text("the later run")
    (out / "fed").write_text("by the later run")
    monkeypatch.setenv("TWOWAY_RUN", "the earlier run")
    assert "still queued" in run(toy("fed", "--force", "--mode=remote"), status=1)
    assert (out / "fed").read_text() == "by the later run"


def test_numba_and_blas_keep_to_the_threads_of_a_job(toy, tmp_path, monkeypatch):
    for name in ("NUMBA", "OMP", "OPENBLAS"):
        monkeypatch.setenv(f"{name}_NUM_THREADS", "2")
    run(toy("threads.txt"))
    threads = (tmp_path / "o ut-1/threads.txt").read_text().split()
    assert len(threads) >= 2
    assert set(threads) == {"1"}
