"""The cluster profiles: on a real Slurm, and against the replies of the other schedulers."""

import os
import subprocess

import pytest

from twoway.bundle import WORKFLOW_ROOT

PROFILES = WORKFLOW_ROOT / "workflow/profiles"


def test_on_slurm_a_killed_job_gets_more_memory_and_bad_input_is_final(slurm, toy, tmp_path):
    runs = {
        name: slurm.start(*toy("fed", "refused", "-k", f"--profile={PROFILES / name}", out=name))
        for name in ("slurm", "generic")
    }
    for name, run in runs.items():
        said = run.communicate(timeout=400)[0]
        assert run.returncode == 1
        assert (tmp_path / name / "fed").exists(), said
        assert (tmp_path / name / "refuse.tries").read_text().split() == ["300"]
        assert "\nerror: nothing to analyse" in said
    asked = slurm.jobs("%c,%m,%l,%T")
    for job in ("1,300M,5:00,FAILED", "2,300M,5:00,FAILED", "2,600M,10:00,COMPLETED"):
        assert asked.count(job) == 2, asked


# scheduler: its programs, the reply to a submission, the id, words of the request, a job's states
SCHEDULERS = {
    "pbs": (
        ("qsub", "qstat", "qdel"),
        "71.pbs01",
        "71.pbs01",
        "nodes=1:ppn=2,mem=3000mb,walltime=5400",
        {"    job_state = R": False, "    job_state = C": True, "qstat: Unknown Job Id 71": True},
    ),
    "sge": (
        ("qsub", "qstat", "qdel"),
        "71",
        "71",
        "mem_free=1500M,h_rt=5400 -pe smp 2",
        {"job_number: 71": False, "Following jobs do not exist: 71": True},
    ),
    "lsf": (
        ("bsub", "bjobs", "bkill"),
        "Job <71> is submitted to default queue <normal>.",
        "71",
        "-n 2 -W 90 -M 3000MB",
        {"PEND": False, "RUN": False, "EXIT": True, "Job <71> is not found": True},
    ),
}


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_the_generic_scripts_follow_a_job_by_the_schedulers_replies(scheduler, tmp_path):
    programs, reply, job, request, states = SCHEDULERS[scheduler]
    for name in programs:
        stub = tmp_path / name
        stub.write_text(f'#!/bin/sh\necho "$@" > {name}.asked; cat > {name}.fed; echo "$SAYS"\n')
        stub.chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TWOWAY_SCHEDULER": scheduler}

    def call(script, word, says):
        command = [PROFILES / "generic" / script, word]
        more = {"SAYS": says, "TWOWAY_SUBMIT": "-q long"}
        return subprocess.check_output(command, env=env | more, input="", text=True).strip()

    script = tmp_path / "a folder" / "clean.7.2.3000.90"
    script.parent.mkdir()
    script.write_text("#!/bin/sh\n")
    script.chmod(0o755)
    assert call("submit.sh", script, reply) == job
    asked = (tmp_path / f"{programs[0]}.asked").read_text()
    assert request in asked
    assert asked.endswith("-q long\n")

    for outcome in ("failed", "success"):
        for says, ended in (states | {"cannot connect to server": False}).items():
            assert call("status.sh", job, says) == (outcome if ended else "running")
        subprocess.run(["bash", f"{programs[0]}.fed"], check=True)

    call("cancel.sh", job, "")
    assert (tmp_path / f"{programs[2]}.asked").read_text() == f"{job}\n"
