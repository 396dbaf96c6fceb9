"""What `twoway` means in a job's shell: always this very installation, whatever the job's PATH."""

import atexit
import os
import shlex
import socket
import subprocess
import sys
import uuid
from pathlib import Path

# -P: the output folder, where jobs run, must not shadow a module.
_PYTHON = [sys.executable, "-P"]
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def plain_prefix() -> str:
    """A shell prefix under which each job starts Python anew."""
    return _prefix([*_PYTHON, "-m", "twoway.jobs"])


def forking_prefix() -> str:
    """Start the fork server in the current folder, and give a prefix under which jobs use it.

    Only for Linux: macOS's system libraries do not survive a fork.
    """
    address = f"twoway-{uuid.uuid4().hex}"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"\0{address}")
        listener.listen(socket.SOMAXCONN)
        server = subprocess.Popen(
            [*_PYTHON, "-m", "twoway.jobs.server", str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | dict.fromkeys(_THREADS, "1"),
        )
    atexit.register(server.communicate)
    client = Path(__file__).parents[1] / "jobs" / "client.py"
    return _prefix([sys.executable, "-IS", str(client), address])


def _prefix(command: list[str]) -> str:
    # A log is known by its first word, so that is written before anything can fail. The job adds
    # the rest of its command, which Python quotes more legibly than bash.
    define = f'twoway() ( printf "twoway " >&2; exec {shlex.join(command)} "$@" )'
    # Snakemake limits OpenMP and the BLAS libraries to a job's threads, but not numba.
    prefix = f"set -euo pipefail; export NUMBA_NUM_THREADS=$OMP_NUM_THREADS; {define}; "
    return prefix.replace("{", "{{").replace("}", "}}")
