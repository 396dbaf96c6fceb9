"""The report of the simulated study, and a browser to open it in."""

import pytest

from tests.report import study
from tests.report.browser import PHONE, chromium, opened
from twoway.run import Run


@pytest.fixture(scope="module")
def browser(need):
    need("chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def study_folder(twoway, tmp_path_factory):
    """The study's files, and the results of a run under `out`."""
    folder = tmp_path_factory.mktemp("report") / "private folder"
    folder.mkdir()
    for name, table in zip(("counts", "metadata"), study.simulate(), strict=True):
        table.to_csv(folder / f"{name}.tsv", sep="\t")
    inputs = ("--table", folder / "counts.tsv", "--metadata", folder / "metadata.tsv")
    done = twoway("run", *inputs, "-k", 3, "--cores", 1, "--out", folder / "out")
    (folder / "printed.txt").write_text(done.stdout + done.stderr)
    return folder


@pytest.fixture
def run(study_folder):
    return Run.at(study_folder / "out")


@pytest.fixture
def page(browser, run):
    with opened(browser, run.path("report.html")) as page:
        yield page


@pytest.fixture
def phone(browser, run):
    with opened(browser, run.path("report.html"), PHONE) as page:
        yield page
