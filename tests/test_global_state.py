"""The library leaves its host process as it found it, and needs nowhere to write."""

import os
import subprocess
import sys

from twoway import cache

SCRIPT = """
import csv, gc, importlib, logging, os, pkgutil, random, warnings
import matplotlib, matplotlib.figure, numba, numpy, pandas, scipy.stats, skbio, sklearn.cluster
import biom, h5py, openpyxl, rdata, requests, snakemake.cli

def state():
    return {
        "csv": csv.field_size_limit(),
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "matplotlib": dict(dict.items(matplotlib.rcParams)),
        "numba": numba.config.CACHE_DIR,
        "numpy": (numpy.geterr(), numpy.random.get_state()[1].tolist()),
        "random": random.getstate(),
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "logging": (logging.root.level, logging.root.handlers[:]),
    }

matplotlib.rcParams["font.size"] = 23
before = state()
import twoway
for module in pkgutil.walk_packages(twoway.__path__, "twoway."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
with open("counts.csv", "w") as table:
    table.write("sample,Otu1,Otu2\\n" + "".join(f"S{n},{n}00,{9 - n}00\\n" for n in range(10)))
analysis = twoway.analyse("counts.csv", k=2)
assert os.listdir() == ["counts.csv"]
analysis.figures["figure8"].savefig("figure.png")
analysis.report("report.html")
changed = [name for name, value in state().items() if value != before[name]]
assert not changed, changed
"""


def test_importing_and_analysing_change_no_global_state(tmp_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True)
    assert not done.returncode, done.stderr.decode()


def test_without_a_home_to_write_to_the_cache_is_temporary(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file/cache"))
    folder = cache.cache_folder()
    assert os.access(folder, os.W_OK) and not folder.stat().st_mode & 0o077


def test_a_run_needs_no_home_to_write_to(twoway, tmp_path):
    (tmp_path / "file").touch()
    rows = "".join(f"S{n},{n}00,{9 - n}00\n" for n in range(10))
    (tmp_path / "counts.csv").write_text(f"sample,Otu1,Otu2\n{rows}")
    caches = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR")
    env = {name: value for name, value in os.environ.items() if name not in caches}
    env |= {"HOME": str(tmp_path / "file/home"), "TMPDIR": str(tmp_path)}
    done = twoway("run", "--table", "counts.csv", "-k", 2, cwd=tmp_path, env=env)
    assert "Report: " in done.stdout
