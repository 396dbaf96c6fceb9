"""One run at a time in a folder, and a clean start after a run that was killed.

The system drops a file lock when its process dies, which Snakemake's own lock files outlive.
Each run also leaves a token in the locked file, by which the jobs of an earlier run can tell
that they are no longer wanted.
"""

import fcntl
import fnmatch
import os
import shutil
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from twoway.errors import TwowayError

BUSY = "another run is at work in this folder: wait for it, stop it, or choose another --out"

_LOCK = Path(".snakemake/twoway.lock")
_TOKEN = "TWOWAY_RUN"
_ALONE = fcntl.LOCK_EX | fcntl.LOCK_NB


def drop_stale_locks() -> None:
    """Remove Snakemake's locks from the current folder, if it is certain that no run holds it."""
    with suppress(OSError), _LOCK.open("a") as file:
        fcntl.flock(file, _ALONE)
        shutil.rmtree(".snakemake/locks")


def claim() -> None:
    """Hold the current folder until this process ends, and clear what dead jobs left in it."""
    file = os.open(_LOCK, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        fcntl.flock(file, _ALONE)
    except BlockingIOError:
        raise TwowayError(BUSY) from None
    except OSError:
        pass  # A file system without locks, where Snakemake's own stay in charge.
    os.environ[_TOKEN] = uuid.uuid4().hex
    os.write(file, os.environ[_TOKEN].encode())
    os.fsync(file)
    for folder, inner, _ in os.walk("."):
        for draft in fnmatch.filter(inner, ".partial-*"):
            shutil.rmtree(Path(folder, draft), ignore_errors=True)
        # Not into hidden folders, nor those of other runs.
        inner[:] = [
            n for n in inner if n[0] != "." and not os.access(Path(folder, n, _LOCK), os.F_OK)
        ]


def superseded() -> bool:
    """Whether a later run than this job's has claimed the current folder."""
    return _TOKEN in os.environ and _LOCK.exists() and _LOCK.read_text() != os.environ[_TOKEN]


def stop_when_superseded() -> None:
    """End this job and its children once a later run starts, so that the two never race."""

    def watch() -> None:
        while not superseded():
            time.sleep(1)
        end_job()

    threading.Thread(target=watch, daemon=True).start()


def end_job() -> NoReturn:
    """End this process and its children at once."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    os._exit(1)
