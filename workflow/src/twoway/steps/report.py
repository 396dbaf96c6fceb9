"""Gather a run's results in one HTML file, and record which of the metadata it holds."""

from twoway.report.page import render
from twoway.report.results import Results
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    results = Results(run, settings)
    run.report = render(results)
    run.report_summary = {"notes": results.shared.summary()}
