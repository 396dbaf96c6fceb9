"""The report of the simulated study, and a browser to open it in."""

import pytest

from tests.report import study
from tests.report.browser import PHONE, chromium, opened
from twoway import analyse
from twoway.run import Run


@pytest.fixture(scope="module")
def browser(need):
    need("chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def study_folder(tmp_path_factory):
    """The study's files, its report, and the results under `out`."""
    folder = tmp_path_factory.mktemp("report") / "private folder"
    folder.mkdir()
    for name, table in zip(("counts", "metadata"), study.simulate(), strict=True):
        table.to_csv(folder / f"{name}.tsv", sep="\t")
    analysis = analyse(folder / "counts.tsv", folder / "metadata.tsv", k=3)
    analysis.save(folder / "out", figures=False)
    analysis.report(folder / "report.html")
    return folder


@pytest.fixture
def run(study_folder):
    return Run.at(study_folder / "out")


@pytest.fixture
def report(study_folder):
    return study_folder / "report.html"


@pytest.fixture
def page(browser, report):
    with opened(browser, report) as page:
        yield page


@pytest.fixture
def phone(browser, report):
    with opened(browser, report, PHONE) as page:
        yield page
