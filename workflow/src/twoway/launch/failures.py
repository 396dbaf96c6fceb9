"""Why a run failed, from Snakemake's events and the jobs' logs."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from twoway.launch.claim import BUSY

_ERROR = "error: "
_OURS = re.compile(r"TwowayError(?::| in file .*:)\s+(.+)")
_KILLED = re.compile("out of memory|ended by signal")
# What the executors add after the scheduler's own verdict.
_PADDING = re.compile("For further error details|Detailed failure reason|sbatch call:")


@dataclass(frozen=True)
class Failure:
    cause: str
    #: The job refused its input, so another try with more memory and time is of no use.
    final: bool = False


def job_failure(record: logging.LogRecord) -> Failure:
    """The cause of the failure that one of Snakemake's job_error events reports."""
    job = vars(record)
    # The job's own log, or the scheduler's if it never got to write one.
    log = next((Path(log).absolute() for log in job["log"] if log and Path(log).is_file()), None)
    lines = log.read_text(errors="replace").strip().splitlines() if log else []
    if lines and lines[-1].startswith(_ERROR):
        cause = lines[-1].removeprefix(_ERROR)
        return Failure(cause, final=not _KILLED.search(cause))
    if any(line.startswith("Traceback") for line in lines):
        cause = lines[-1]
    else:
        verdict = " ".join(_PADDING.split(job["rule_msg"] or "")[0].split())
        cause = verdict or "it was killed, perhaps for lack of memory or time"
    where = f" (log: {log})" if log else ""
    return Failure(f"step {job['rule_name']} failed: {cause}{where}")


def shorten(record: logging.LogRecord) -> bool:
    """A filter for Snakemake's log, which leaves only the one line of a TwowayError."""
    if vars(record).get("exception") == "LockException":
        record.msg = _ERROR + BUSY
    elif record.levelno == logging.ERROR and (ours := _OURS.search(str(record.msg))):
        record.msg = _ERROR + ours[1]
    return True


def workflow_failure(record: logging.LogRecord) -> str:
    """The cause of an error outside any job, without its traceback."""
    shorten(record)
    lines = str(record.msg).removeprefix(_ERROR).splitlines()
    return " ".join(line.strip() for line in lines if not line.startswith("  File "))
