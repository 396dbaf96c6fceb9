"""Showing a person what the workflow is doing."""

import logging
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column

from twoway.launch.failures import job_failure, workflow_failure

# Snakemake has no event for Ctrl-C or SIGTERM, only these words.
_STOPPING = ("Terminating processes on user request", "Will exit after finishing")
_DIGESTS = re.compile(r"[ _][0-9a-f]{8,}(?![^ _])")


@dataclass(frozen=True)
class _Job:
    step: str
    name: str
    local: bool
    start: float = field(default_factory=time.monotonic)


class Display(logging.Handler):
    """Turns Snakemake's events into a line a job, under a bar if there is a terminal."""

    def __init__(self) -> None:
        super().__init__()
        self.console = Console(file=sys.stderr, markup=False, highlight=False, emoji=False)
        self.bar = Progress(
            BarColumn(20),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", table_column=Column(no_wrap=True, ratio=1)),
            console=self.console,
            expand=True,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self.task = self.bar.add_task("planning", total=None)
        #: Whether Snakemake set out to make files, rather than answer a question or tidy up.
        self.executed = False
        self.had_work = False
        self.interrupted = False
        self.idle = 0  # Snakemake counts the rule that only names the targets
        self.running: dict[int, _Job] = {}
        self.finished: _Job | None = None
        self.job_causes: dict[int, str] = {}
        self.other_causes: list[str] = []

    @property
    def cause(self) -> str:
        """Why the run failed. Snakemake's own errors mostly just follow from a job's."""
        causes = [] if self.interrupted else [*self.job_causes.values(), *self.other_causes]
        return causes[0] if causes else "stopped early; the same command goes on from here"

    def emit(self, record: logging.LogRecord) -> None:
        event = vars(record)
        match event.get("event"):
            case "workflow_started":
                self.executed = True
                if self.console.is_interactive:
                    self.bar.start()
            case "run_info":
                self.had_work = True
                self.idle = event["stats"].get("all", 0)
                self.bar.update(self.task, total=event["stats"]["total"] - self.idle)
            case "job_info" if event["rule_name"] != "all":
                step = event["rule_name"].replace("_", " ")
                name = _DIGESTS.sub("", " ".join([step, *event["wildcards"].values()]))
                self.running[event["jobid"]] = _Job(step, name, event["local"])
                again = self.job_causes.pop(event["jobid"], None)
                if again or not self.console.is_interactive:
                    self._print_line("retried" if again else "started", name)
            case "job_finished":
                self.finished = self.running.pop(event["job_id"], None)
            case "progress":
                done, total = event["done"], event["total"] - self.idle
                self.bar.update(self.task, completed=min(done, total), total=total)
                if job := self.finished:
                    took = timedelta(seconds=round(time.monotonic() - job.start))
                    self._print_line("done", f"{job.name} in {took} ({done}/{total})")
            case "job_error" if job := self.running.pop(event["jobid"], None):
                cause = self.job_causes[event["jobid"]] = job_failure(record).cause
                if not job.local:  # other jobs may keep a cluster busy for hours yet
                    self._print_line("failed", f"{job.name}: {cause}")
                elif self.running:
                    self._print_line("failed", f"{job.name}; waiting for the running steps")
            case "error":
                self.other_causes.append(workflow_failure(record))
            case None if str(record.msg).startswith(_STOPPING):
                self.interrupted = True
        if steps := Counter(job.step for job in self.running.values()):
            doing = (f"{step} ×{n}" if n > 1 else step for step, n in steps.items())
            self.bar.update(self.task, description=", ".join(doing))

    def close(self) -> None:
        if self.bar.live.is_started:
            self.bar.stop()
        super().close()

    def _print_line(self, verb: str, what: str) -> None:
        self.console.print(f"{time.strftime('%X')} {verb:<7} {what}", soft_wrap=True)
