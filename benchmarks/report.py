"""What the report costs to build, to mail and to open."""

import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import twoway
from benchmarks.harness import DATA, Row, call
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
            start = time.perf_counter()
            with opened(browser, path) as page:
                page.fill("[name=search]", "mixed")
                seconds = time.perf_counter() - start
            yield Row(
                f"the report of {cohort}, k = {analysis.k}",
                str(cost),
                "",
                f"{size:.1f} MB, searched {seconds:.1f} s after opening",
                f"under {MOST_MB} MB and {MOST_SECONDS} s",
                size < MOST_MB and seconds < MOST_SECONDS,
            )
