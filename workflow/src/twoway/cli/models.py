"""Commands that fit and apply the mixture models."""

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
        facts = read_metadata(metadata)
        column = find_design(facts, subject=subject).subject
        subjects = facts[column] if column else None
    study = None
    if model == "composition":
        study = read_table(source, samples_in=samples_in, taxonomy=taxonomy, metadata=metadata)
    data = study.counts if study else as_coordinates(read_coordinates(source), source)
    like = Fit.read(match) if match else None
    found, evidence = fit_model(data, choices, subjects=subjects, like=like)
    write_fit(found, evidence, output)
    _finish(found, study, output, describe)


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
    if saved and ways not in (None, saved.facts.get("ways", 2)):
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
    _finish(found, study, output, describe)


def _finish(found: "Fit", study: "Study | None", output: Path, describe: bool) -> None:
    if describe:
        from twoway.figures.fit import describe_fit

        describe_fit(found, study, output)
    else:
        from twoway.pairs.folder import clear_description

        clear_description(output)
        log.info("Wrote the weights of %d samples on %d types to %s", *found.weights.shape, output)
    if unexplained := sum(found.diagnostics.get("unexplained", [])):
        log.info("Samples that no mixture of these types explains: %d", unexplained)
