"""Commands that build the report from a run's output folder."""

from pathlib import Path

import typer

from twoway.cli.options import Output
from twoway.defaults import DEFAULTS

commands = typer.Typer()


@commands.command(hidden=True)
def report(
    folder: Path,
    output: Output,
    lead: str = DEFAULTS["model"]["lead"],
) -> None:
    """Gather a run's results in one HTML file."""
    from twoway.report.page import write_report
    from twoway.report.results import Results

    write_report(Results(folder, lead), output)
