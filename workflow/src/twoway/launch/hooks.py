"""What the Snakefile does around its rules, whether `twoway run` or `snakemake` started it."""

import logging
import sys
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake.settings.types import DeploymentMethod
from snakemake.shell import shell

from twoway.launch.claim import claim, drop_stale_locks, superseded
from twoway.launch.failures import job_failure, shorten
from twoway.launch.folder import check_folder, prepare_folder
from twoway.launch.programs import needed
from twoway.launch.shell import forking_prefix, plain_prefix
from twoway.settings import Settings
from twoway.settings.config_file import parse_yaml, read_config
from twoway.settings.parsing import local_paths, parse_settings, with_absolute_paths
from twoway.tools import require


def checked_settings(workflow: Any) -> Settings:
    """The complete settings. From here on, a TwowayError is shown without a traceback."""
    logger.addFilter(shorten)
    given = workflow.config_settings
    # Read again, because Snakemake takes 010 for 8 and keeps the last of two equal keys.
    configs = [read_config(Path(file)) for file in given.configfiles]
    for key, _, value in (word.partition("=") for word in given.config_args):
        is_yaml = value.startswith(("{", "[", "'", '"')) or value in ("", "null")
        configs.append({key: parse_yaml(value, f"--config {key}") if is_yaml else value})
    return with_absolute_paths(parse_settings(*configs))


class Supervisor(logging.Handler):
    """Prepares the output folder, and deals with failed jobs."""

    def __init__(self, workflow: Any, settings: Settings) -> None:
        super().__init__()
        self.workflow = workflow
        self.settings = settings
        self.causes: dict[int, str] = {}
        shell.prefix(plain_prefix())
        if workflow.is_main_process:
            drop_stale_locks()
        elif superseded():
            sys.exit("not run: this job was still queued when a later run began")

    def check(self) -> None:
        """For the end of the Snakefile, when all rules are known."""
        if self.workflow.is_main_process:
            check_folder(self.workflow.rules, local_paths(self.settings))

    def start(self) -> None:
        """For `onstart`, which a dry run and a run with nothing to do never reach."""
        if DeploymentMethod.CONDA not in self.workflow.deployment_settings.deployment_method:
            require(*needed(self.settings))
        claim()
        prepare_folder(self.workflow.rules, self.workflow.dag, local_paths(self.settings))
        if sys.platform == "linux":
            shell.prefix(forking_prefix())
        logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        event = vars(record)
        match event.get("event"):
            case "job_finished":
                self.causes.pop(event["job_id"], None)
            case "job_error":
                failure = job_failure(record)
                self.causes[event["jobid"]] = failure.cause
                if failure.final:
                    # Snakemake decides on a retry after it logs the failure, and only by rule.
                    self.workflow.get_rule(event["rule_name"]).restart_times = 0

    def explain(self) -> None:
        """For `onerror`: Snakemake itself names only the logs."""
        for cause in dict.fromkeys(self.causes.values()):
            logger.error(f"error: {cause}")
