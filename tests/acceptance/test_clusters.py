"""A study of reads gives the same results on a cluster, and after kills, as undisturbed."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.launch.study import results, tiny_study
from tests.slurm import slurm, wait_for  # noqa: F401

pytestmark = pytest.mark.acceptance

#: The steps to interrupt, in the order of the workflow. The others end too soon to be caught.
STAGES = ("trim_reads", "make_otus", "ordination", "figures", "report")


@pytest.fixture(scope="module")
def study(need, tmp_path_factory):
    need("mothur", "vsearch")
    options = tiny_study(tmp_path_factory.mktemp("a study-1"))
    return [sys.executable, "-m", "twoway", "run", *map(str, options)]


@pytest.fixture(scope="module")
def undisturbed(study, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    subprocess.run([*study, "--out", out], check=True)
    return results(out)


@pytest.mark.parametrize("profile", ["slurm", "generic"])
def test_a_profile_gives_the_local_results_although_a_job_is_cancelled(
    slurm,  # noqa: F811
    study,
    undisturbed,
    profile,
    tmp_path,
):
    out = tmp_path / "on the-cluster"
    run = slurm.start(*study, "--out", out, "--profile", profile, "--")
    [job, *_] = wait_for(lambda: slurm.jobs("%i", "running"))
    slurm.run("scancel", job)
    said = run.communicate(timeout=900)[0]
    assert run.returncode == 0, said
    assert results(out) == undisturbed
    assert slurm.jobs("%i", "cancelled") == [job]
    assert len(slurm.jobs("%i", "completed")) > 10


def job_of(run, stage):
    """The process in which `run` is at this stage, if it is."""
    assert run.poll() is None, f"the run ended before {stage}"
    for child in psutil.Process(run.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.cmdline()[4:6] == ["step", stage]:
                return child
    return None


@pytest.mark.parametrize("victim", ["everything", "snakemake alone", "one job"])
def test_the_same_command_finishes_after_a_kill_at_each_stage(study, undisturbed, victim, tmp_path):
    command = [*study, "--out", tmp_path]
    for stage in STAGES:
        run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        job = wait_for(lambda run=run, stage=stage: job_of(run, stage), seconds=600)
        main = psutil.Process(run.pid)
        doomed = {
            "everything": [main, *main.children(recursive=True)],
            "snakemake alone": [main],
            "one job": [job],
        }
        for process in doomed[victim]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        assert run.wait() != 0
        if victim == "one job":
            assert "it was killed" in run.stderr.read().splitlines()[-1]
    subprocess.run(command, check=True)
    assert results(tmp_path) == undisturbed
    assert (tmp_path / "report.html").exists()
    assert not list(tmp_path.rglob(".partial-*"))
