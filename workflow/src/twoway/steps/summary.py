"""Save the summary that `twoway run` prints at the end."""

from twoway.run import Run
from twoway.settings import Settings
from twoway.summary import lines


def step(run: Run, settings: Settings) -> None:
    in_report = (run.report_summary or {}).get("notes", [])
    run.provenance.summary = "".join(f"{line}\n" for line in [*lines(run, settings), *in_report])
