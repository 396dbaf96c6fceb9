"""The command that fits the mixture models."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from twoway.cli import options as opt
from twoway.cli.outputs import check_fit_folder
from twoway.defaults import DEFAULTS
from twoway.errors import TwowayError

if TYPE_CHECKING:
    from twoway.models.result import Fit
    from twoway.study import Study

commands = typer.Typer()
log = logging.getLogger(__name__)

MODEL = DEFAULTS["model"]
Ways = Annotated[int, typer.Option(min=1, max=3, help="Most types in one sample.")]
Describe = Annotated[bool, typer.Option(help="Also write the tables and figures of each pair.")]


@commands.command()
def fit(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="Coordinates for pcoa, a table for composition.")
    ],
    output: opt.Folder,
    model: Literal["composition", "pcoa"] = MODEL["lead"],
    k: opt.Types = MODEL["k"],
    ways: Ways = MODEL["ways"],
    rounds: Annotated[
        int | None,
        typer.Option(min=0, help=f"Most rounds: {MODEL['rounds']} for pcoa, else until settled."),
    ] = None,
    restarts: Annotated[int, typer.Option(min=1, help="Starts of the fit.")] = MODEL["restarts"],
    seed: opt.Seed = DEFAULTS["seed"],
    max_k: Annotated[int, typer.Option(min=1, help="For -k auto.")] = MODEL["max_k"],
    resamples: Annotated[int, typer.Option(min=1, help="For -k auto.")] = MODEL["resamples"],
    metadata: Annotated[
        Path | None, typer.Option(help="For -k auto to resample by subject.")
    ] = None,
    subject: Annotated[str, typer.Option(help="Its column of subjects.")] = DEFAULTS["design"][
        "subject"
    ],
    samples_in: opt.SamplesIn = DEFAULTS["input"]["samples_in"],
    taxonomy: opt.Taxonomy = None,
    match: Annotated[Path | None, typer.Option(help="A fit whose k and numbering to take.")] = None,
    describe: Describe = True,
) -> None:
    """Fit community types, and each sample's shares of them."""
    from twoway.importing.matrices import read_coordinates
    from twoway.importing.metadata import read_metadata
    from twoway.importing.read import read_table
    from twoway.metadata.design import find_design
    from twoway.models.fitting import Choices, as_coordinates, fit_model, write_fit
    from twoway.models.result import Fit

    check_fit_folder(output, source, metadata, taxonomy)
    choices = Choices(
        opt.number_or(k, "-k", "auto"), max_k, resamples, ways, rounds, restarts, seed
    )
    if model == "pcoa" and ways != 2:
        raise TwowayError("the pcoa model mixes two types: use --model composition for --ways")
    subjects = None
    if metadata:
        details = read_metadata(metadata)
        column = find_design(details, subject=subject).subject
        subjects = details[column] if column else None
    study = None
    if model == "composition":
        study = read_table(source, samples_in=samples_in, taxonomy=taxonomy, metadata=metadata)
    data = study.counts if study else as_coordinates(read_coordinates(source), source)
    like = Fit.read(match) if match else None
    found, evidence = fit_model(data, choices, subjects=subjects, like=like)
    write_fit(found, evidence, output)
    finish(found, study, output, describe)


def finish(found: "Fit", study: "Study | None", output: Path, describe: bool) -> None:
    if describe:
        from twoway.cli.describe import describe_fit

        describe_fit(found, study, output)
    else:
        from twoway.pairs.folder import clear_description

        clear_description(output)
        log.info("Wrote the weights of %d samples on %d types to %s", *found.weights.shape, output)
    if unexplained := sum(found.diagnostics.get("unexplained", [])):
        log.info("Samples that no mixture of these types explains: %d", unexplained)
