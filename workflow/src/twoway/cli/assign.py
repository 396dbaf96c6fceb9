"""The command that places samples with a saved model, or against reference centres."""

from pathlib import Path
from typing import Annotated

import typer

from twoway.cli import options as opt
from twoway.cli.models import MODEL, Describe, finish
from twoway.cli.outputs import check_fit_folder
from twoway.defaults import DEFAULTS
from twoway.errors import TwowayError

commands = typer.Typer()


@commands.command()
def assign(
    centres: Annotated[
        Path,
        typer.Argument(
            metavar="MODEL_DIR_OR_CENTRES", help="A saved model, or a table of centres."
        ),
    ],
    table: opt.Table,
    output: opt.Folder,
    ways: Annotated[
        int | None,
        typer.Option(min=1, max=3, help=f"For a table of centres: as in fit, {MODEL['ways']}."),
    ] = None,
    samples_in: opt.SamplesIn = DEFAULTS["input"]["samples_in"],
    taxonomy: opt.Taxonomy = None,
    threads: opt.Threads = opt.CORES,
    describe: Describe = True,
) -> None:
    """Place new samples with a saved model, or against reference centres."""
    from twoway.files import write_tsv
    from twoway.importing.matrices import read_coordinates
    from twoway.importing.read import read_table
    from twoway.models import assign as placing
    from twoway.models.result import Fit

    centres = centres.parent if centres.name == "model.json" else centres
    check_fit_folder(output, centres, centres / "centres.tsv", table, taxonomy)
    saved = Fit.read(centres) if centres.is_dir() else None
    if saved and ways not in (None, saved.details.get("ways", 2)):
        raise TwowayError(
            f"--ways is part of a saved model: to change it, give {centres}/centres.tsv"
        )
    study = None
    if saved and saved.model == "pcoa" and not (centres / "space").is_dir():
        found = placing.assign_coordinates(saved, read_coordinates(table))
    else:
        study = read_table(table, samples_in=samples_in, taxonomy=taxonomy)
        if saved is None:
            found, samples = placing.assign_to_centres(
                read_table(centres).counts, study, ways or MODEL["ways"]
            )
        elif saved.model == "pcoa":
            found, samples = placing.assign_in_space(saved, centres / "space", study, threads)
        else:
            found, samples = placing.assign_composition(saved, study)
        write_tsv(samples, output / "samples.tsv")
    found.write(output)
    finish(found, study, output, describe)
