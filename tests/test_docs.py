"""The manual's commands and examples run, and its links lead somewhere."""

import doctest
import gzip
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import twoway

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture
def folder(data, tmp_path):
    """What the pages assume: the files that the tutorial downloads, and the shipped configs."""
    cohort = data / "tables/ravel2011"
    (tmp_path / "counts.tsv").symlink_to(cohort / "refseq_otutable.txt")
    (tmp_path / "metadata.tsv").write_bytes(
        gzip.decompress((cohort / "metadata.tsv.gz").read_bytes())
    )
    for source in (data / "tables/valencia_centroids/CST_centroids_012920.csv", ROOT / "config"):
        (tmp_path / source.name).symlink_to(source)
    return tmp_path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.stem
)
def test_the_examples_run(page, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(code, names)
        else:
            done = subprocess.run(["bash", "-ec", code], capture_output=True, text=True)
            assert done.returncode == 0, code + done.stdout + done.stderr


@pytest.mark.parametrize("name", ["analyse", "yue_clayton", "TwoWayKMeans", "CommunityMixture"])
def test_the_docstring_examples_run(name):
    results = doctest.testmod(import_module(getattr(twoway, name).__module__))
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
