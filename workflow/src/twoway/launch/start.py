"""Running the workflow with a user's settings."""

import io
import logging
from contextlib import closing, redirect_stderr
from pathlib import Path

import yaml
from snakemake import cli as snakemake

from twoway.bundle import WORKFLOW_ROOT
from twoway.checksums import short_digest
from twoway.errors import TwowayError
from twoway.files import write_text
from twoway.launch.gaps import rules_to_redo
from twoway.launch.progress import Display
from twoway.run import OUT, Run
from twoway.settings import Settings

PROFILES = WORKFLOW_ROOT / "workflow" / "profiles"


def run_workflow(
    settings: Settings, *, cores: int | None, profile: str | None, extra: list[str]
) -> bool:
    """Run Snakemake here, passing `extra` on. False if it has itself reported an error."""
    folder = Path(settings.output)
    words = [f"--snakefile={WORKFLOW_ROOT / 'Snakefile'}", f"--directory={folder}"]
    words += ["--workflow-profile=none", "--rerun-incomplete", "--scheduler=greedy"]
    if profile:
        words += [f"--profile={_find_profile(profile)}"]
    if cores or not profile:
        words += [f"--{'local-cores' if profile else 'cores'}={cores or 'all'}"]
    with redirect_stderr(io.StringIO()) as complaint:
        try:
            parser, options = snakemake.parse_args([*words, *extra])
        except SystemExit as stop:
            if not stop.code:  # --help
                raise
            raise TwowayError(
                f"after --: {complaint.getvalue().split('error: ')[-1].strip()}"
            ) from None
    if options.configfile:
        raise TwowayError("--configfile would drop the other settings: use --config, before the --")
    options.configfile = [_save(settings)]
    if options.dryrun or options.lint or options.verbose:
        return snakemake.args_to_api(options, parser)

    partial = options.targets or options.until or options.omit_from or not settings.route
    if not partial and (redo := rules_to_redo(settings)):
        options.forcerun = {*(options.forcerun or ()), *redo}
    display = Display()
    logging.getLogger("snakemake").addHandler(display)
    (folder / "logs").mkdir(exist_ok=True)
    with (folder / "logs/snakemake.log").open("a") as log, closing(display), redirect_stderr(log):
        if not snakemake.args_to_api(options, parser):
            raise TwowayError(display.cause)
    if display.executed:
        if not display.had_work:
            print("Nothing to do: the results are up to date.")
        # After a run to chosen targets, the other results may be missing or out of date.
        if partial:
            print(f"Results: {folder}")
        else:
            print(f"{Run.at(folder).provenance.summary}Report: {folder / OUT.report}")
    return True


def _save(settings: Settings) -> Path:
    """Named by content, because cluster jobs read it again while another command may start."""
    text = yaml.safe_dump(settings.model_dump(), sort_keys=False)
    path = Path(settings.output, ".snakemake", "settings", f"{short_digest(text)}.yaml")
    write_text(text, path)
    return path


def _find_profile(name: str) -> str:
    """Snakemake's own search comes first, so that a site's profile wins over ours."""
    if snakemake.get_profile_dir(name):
        return name
    if snakemake.get_profile_dir(str(PROFILES / name)):
        return str(PROFILES / name)
    raise TwowayError(
        f"--profile {name}: no such profile. Give slurm, generic, or a folder with a config.yaml"
    )
