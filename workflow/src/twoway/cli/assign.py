"""The command that places samples with a saved model, or against reference centres."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli import options as opt
from twoway.cli.models import Describe, finish
from twoway.errors import TwowayError
from twoway.outputs import output_folder
from twoway.settings import DEFAULTS, Settings
from twoway.settings.inputs import TABLE_OPTIONS

commands = typer.Typer()
log = logging.getLogger(__name__)

WAYS = DEFAULTS.model.ways


@commands.command()
@opt.takes_settings(*TABLE_OPTIONS)
def assign(
    centres: Annotated[
        Path,
        typer.Argument(
            metavar="MODEL_DIR_OR_CENTRES",
            help="A saved model, a table of centres, or valencia for VALENCIA's centroids.",
        ),
    ],
    table: opt.Table,
    output: opt.Folder,
    settings: Settings,
    ways: Annotated[
        int | None, typer.Option(min=1, help=f"For a table of centres: as in fit, {WAYS}.")
    ] = None,
    taxonomy: opt.Taxonomy = None,
    threads: opt.Threads = opt.CORES,
    describe: Describe = True,
) -> None:
    """Place new samples with a saved model, or against reference centres."""
    from twoway.fetch.centres import centres_file
    from twoway.files import write_tsv
    from twoway.importing.matrices import read_coordinates
    from twoway.importing.read import read_centres, read_table
    from twoway.models import assign as placing
    from twoway.models.result import Fit
    from twoway.ordination.space import Space

    centres = centres.parent if centres.name == "model.json" else centres
    centres = centres if centres.exists() else centres_file(str(centres), settings)
    inputs = centres, centres / "centres.tsv", table, taxonomy
    with output_folder(output, *inputs, expected=["centres.tsv", "weights.tsv"]) as draft:
        saved = Fit.read(centres) if centres.is_dir() else None
        if saved and ways not in (None, saved.details.get("ways", 2)):
            raise TwowayError(
                f"--ways is part of a saved model: to change it, give {centres}/centres.tsv"
            )
        study, space = None, centres / "space"
        if saved and saved.model == "pcoa" and not space.is_dir():
            found = placing.assign_coordinates(saved, read_coordinates(table))
        else:
            study = read_table(table, taxonomy=taxonomy, **settings.input.table_options)
            if saved is None:
                given = read_centres(centres).counts
                placed = placing.assign_to_centres(given, study, ways or WAYS)
            else:
                axes = Space.read(space) if saved.model == "pcoa" else None
                placed = placing.assign(saved, study, space=axes, threads=threads)
            for note in placed.notes:
                log.info("%s", note)
            write_tsv(placed.samples, draft / "samples.tsv")
            write_tsv(placed.matches, draft / "matches.tsv")
            found = placed.fit
        finish(found, study, draft, describe)
    if "nearest" in found.diagnostics:
        calls = found.diagnostics["nearest"].value_counts().sort_index()
        log.info("Nearest centre: %s.", ", ".join(f"{name} {n}" for name, n in calls.items()))
