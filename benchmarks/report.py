"""What the report costs to build, to mail and to open."""

import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser

import twoway
from benchmarks.harness import DATA, Cost, Row, call
from tests.report.browser import chromium, opened

COHORTS = ("gajer2012", "momspi_stirrups", "valencia_cohort")
MOST_MB, MOST_SECONDS = 15, 3


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        path = Path(scratch, "report.html")
        for cohort in COHORTS:
            folder = DATA / "tables" / cohort
            analysis = twoway.analyse(folder / "counts.tsv.gz", folder / "metadata.tsv.gz")
            cost = call(partial(analysis.report, path), repeats=2)
            size = path.stat().st_size / 1e6
            opening = open_and_search(browser, path)
            yield Row(
                f"the report of {cohort}, k = {analysis.k}",
                str(cost),
                "",
                f"{size:.1f} MB; opened and searched in {opening}",
                f"under {MOST_MB} MB and {MOST_SECONDS} s",
                size < MOST_MB and opening.wall < MOST_SECONDS,
            )


def open_and_search(browser: Browser, path: Path) -> Cost:
    """The CPU time is that of all of the browser's processes, and of its driver."""

    def cpu() -> float:
        return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(True))

    before, start = cpu(), time.perf_counter()
    with opened(browser, path) as page:
        page.fill("[name=search]", "mixed")
        return Cost(cpu() - before, time.perf_counter() - start)
