"""Measuring twoway beside its peers."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("TWOWAY_DATA", ROOT.parent / "shared" / "data")).absolute()
TWOWAY = (sys.executable, "-m", "twoway")
# A download of a default reference must not enter a measurement.
os.environ["TWOWAY_OFFLINE"] = "1"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Cost:
    cpu: float  # user and system seconds, children included
    wall: float
    memory_mb: float | None = None  # peak of the largest process

    def __str__(self) -> str:
        memory = f", {self.memory_mb:.0f} MB" if self.memory_mb else ""
        return f"{self.cpu:.3g} CPU s, {self.wall:.3g} s{memory}"


@dataclass(frozen=True)
class Row:
    """One line of the results. `met` is None where there is no target."""

    work: str
    ours: str
    peer: str
    result: str
    target: str = ""
    met: bool | None = None


def command(*words: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> Cost:
    """The cost of a whole command, which must succeed. `env` adds to the environment."""
    # GNU time starts the command, or the peak would count this process's memory before the exec.
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "-o", usage.name, "-f", "%U %S %e %M", *map(str, words)]
        done = subprocess.run(
            timed, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{words} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        user, system, wall, peak_kb = map(float, usage.read().split())
    return Cost(user + system, wall, peak_kb / 1024)


def call(function: Callable[[], object], repeats: int = 1) -> Cost:
    """The lowest cost of a call in this process."""
    costs = []
    for _ in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        function()
        costs.append(Cost(time.process_time() - cpu, time.perf_counter() - wall))
    return min(costs, key=lambda cost: cost.cpu)
