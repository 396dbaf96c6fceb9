"""What users of release 0.1 typed, and the folders that it left them, still work."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.workflow import first_release
from tests.test_docs import BLOCK
from twoway.files import read_tsv

pytestmark = pytest.mark.acceptance


@pytest.fixture
def earlier(data, tmp_path, monkeypatch):
    """The release's environment, in a folder with the files that its pages assume."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    cohort = data / "tables/ravel2011"
    shutil.copy(cohort / "refseq_otutable.txt", "counts.tsv")
    Path("metadata.tsv").write_bytes(gzip.decompress((cohort / "metadata.tsv.gz").read_bytes()))
    shutil.copy(data / "tables/valencia_centroids/CST_centroids_012920.csv", ".")
    return os.environ | first_release(tmp_path / "first")


@pytest.mark.parametrize("page", ["tutorial", "python"])
def test_its_pages_still_run(earlier, page):
    blocks, names = BLOCK.findall(Path(f"first/docs/{page}.md").read_text()), {}
    assert len(blocks) > 2
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        else:
            subprocess.run(["bash", "-ec", code], check=True)


def test_its_saved_config_repeats_in_the_folder_that_it_wrote(earlier, twoway):
    options = ("--table", "counts.tsv", "--metadata", "metadata.tsv", "-k", 5, "--out", "out")
    twoway("run", *options, env=earlier)
    distances, weights = (
        read_tsv(Path("out", name)) for name in ("distances/thetayc.tsv", "models/pcoa/weights.tsv")
    )
    Path("out/statistics/mine.R").write_text("mine")

    twoway("run", "--config", "out/provenance/config.yaml")
    again = read_tsv(Path("out/distances/thetayc.tsv"))
    assert again.index.equals(distances.index) and (again - distances).abs().max(axis=None) < 1e-6
    found = read_tsv(Path("out/models/pcoa/weights.tsv"))
    assert sorted(found.sum()) == pytest.approx(sorted(weights.sum()), abs=1e-3)
    assert Path("out/statistics/mine.R").exists()
    assert not Path("out/statistics/correlations.tsv").exists()
