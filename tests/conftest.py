"""Fixtures that all tests share."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from twoway.cache import cache_folder

ROOT = Path(__file__).parents[1]

# Two test processes that each spin a full set of threads take many times longer.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# No test may reach for a default reference. Loopback servers still answer.
os.environ["TWOWAY_OFFLINE"] = "1"

# References and downloads go to a cache of the tests' own. What is costly to make is shared.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "kernels"))
_CACHE = tempfile.TemporaryDirectory(prefix="twoway-tests-")
os.environ.setdefault("MPLCONFIGDIR", str(cache_folder().parent / "matplotlib"))
os.environ.setdefault("UV_CACHE_DIR", str(cache_folder().parent / "uv"))
os.environ["XDG_CACHE_HOME"] = _CACHE.name

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "data" in item.fixturenames:
            item.add_marker("data")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TWOWAY_REQUIRE_DATA") == "1":
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure under TWOWAY_REQUIRE_DATA=1: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets."""
    folder = Path(os.environ.get("TWOWAY_DATA", ROOT.parent / "shared" / "data")).absolute()
    if not folder.is_dir():
        pytest.skip(f"no data sets in {folder}; set TWOWAY_DATA")
    return folder


@pytest.fixture(scope="session")
def need():
    """Skip unless the named programs are installed."""

    def check(*programs):
        for program in programs:
            if not shutil.which(program):
                pytest.skip(f"{program} is not installed")

    return check


def _runner(module, *fixed):
    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", module, *map(str, (*fixed, *arguments))]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def twoway():
    """Run the command and check its exit status (0 unless given; None for any)."""
    return _runner("twoway")


@pytest.fixture(scope="session")
def snakemake():
    """Run the workflow directly, likewise."""
    return _runner("snakemake", "--snakefile", ROOT / "Snakefile", "--cores", 2)
