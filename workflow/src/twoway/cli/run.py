"""The command that runs the whole workflow."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from twoway.cache import cache_folder
from twoway.cli.options import RUN_OPTIONS, takes_settings
from twoway.errors import TwowayError
from twoway.settings import Settings
from twoway.settings.parsing import with_absolute_paths

commands = typer.Typer()


@commands.command()
@takes_settings(*sorted(RUN_OPTIONS, key=lambda name: "." not in name))
def run(
    settings: Settings,
    extra: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- SNAKEMAKE_OPTIONS]", help="Such as -- --dry-run."),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings in YAML; options win over it.")
    ] = None,
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="On this machine.  [default: all]")
    ] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a cluster: slurm, generic or a folder.")
    ] = None,
) -> None:
    """Run everything, from accessions, reads, a table or distances to the report.

    The same command again does only what is missing or out of date.
    """
    if extra and "--" not in sys.argv:
        raise TwowayError(f"{extra[0]}: put an option before this, such as --table or --reads")
    settings = with_absolute_paths(settings)
    if not settings.route and not settings.paper.simulations:
        raise TwowayError("nothing to analyse: give --table, --reads, --accession or --distances")
    if Path(settings.output).is_file():
        raise TwowayError(f"{settings.output}: this is a file; give --out a folder")

    # Snakemake and matplotlib have caches too, and a home may be read-only.
    os.environ["XDG_CACHE_HOME"] = str(cache_folder().parent)

    gc.set_threshold(1_000_000)  # Snakemake's imports make many objects, and hardly any garbage
    from twoway.launch.start import run_workflow

    if not run_workflow(settings, cores=cores, profile=profile, extra=extra or []):
        raise typer.Exit(1)
