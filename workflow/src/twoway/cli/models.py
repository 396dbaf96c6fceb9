"""The command that fits the mixture models."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from twoway.cli import options as opt
from twoway.errors import TwowayError
from twoway.outputs import output_folder
from twoway.settings import DEFAULTS, Settings
from twoway.settings.inputs import TABLE_OPTIONS

if TYPE_CHECKING:
    import pandas as pd

    from twoway.models.fitting import Evidence
    from twoway.models.result import Fit
    from twoway.study import Study

commands = typer.Typer()
log = logging.getLogger(__name__)

Describe = Annotated[bool, typer.Option(help="Also write the tables and figures of each pair.")]
_MODEL_OPTIONS = ("model.k", "model.ways", "model.max_k", "model.restarts", "model.resamples")


@commands.command()
@opt.takes_settings(*_MODEL_OPTIONS, "seed", "design.subject", *TABLE_OPTIONS)
def fit(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="Coordinates for pcoa, a table for composition.")
    ],
    output: opt.Folder,
    settings: Settings,
    model: Literal["composition", "pcoa"] = DEFAULTS.model.lead,
    rounds: Annotated[
        int | None,
        typer.Option(
            min=0, help=f"Most rounds: {DEFAULTS.model.rounds} for pcoa, else until settled."
        ),
    ] = None,
    metadata: Annotated[
        Path | None, typer.Option(help="With each sample's subject, so that each counts once.")
    ] = None,
    taxonomy: opt.Taxonomy = None,
    match: Annotated[Path | None, typer.Option(help="A fit whose k and numbering to take.")] = None,
    describe: Describe = True,
) -> None:
    """Fit community types, and each sample's shares of them."""
    from twoway.importing.matrices import read_coordinates
    from twoway.importing.metadata import read_metadata
    from twoway.importing.read import read_table
    from twoway.metadata.design import find_design
    from twoway.metadata.joining import join_metadata
    from twoway.metadata.variables import stated_values
    from twoway.models.fitting import as_coordinates, fit_composition, fit_pcoa
    from twoway.models.result import Fit
    from twoway.taxonomy.naming import readable_names
    from twoway.taxonomy.ranks import complete

    def subjects_in(samples: "pd.Index", own: "pd.DataFrame | None") -> "pd.Series | None":
        table = join_metadata(samples, read_metadata(metadata, samples) if metadata else None, own)
        column = find_design(table, subject=settings.design.subject).subject
        return stated_values(table[column]) if column else None

    if model == "pcoa" and settings.model.ways != 2:
        raise TwowayError("the pcoa model mixes two types: use --model composition for --ways")
    inputs = source, metadata, taxonomy
    with output_folder(output, *inputs, expected=["centres.tsv", "weights.tsv"]) as draft:
        like, chosen, study = Fit.read(match) if match else None, settings.model, None
        if like:
            chosen = chosen.model_copy(update={"k": len(like.centres)})
        if model == "pcoa":
            points = as_coordinates(read_coordinates(source), source)
            subjects = subjects_in(points.index, None)
            if rounds is not None:
                chosen = chosen.model_copy(update={"rounds": rounds})
            found, evidence = fit_pcoa(points, chosen, settings.seed, like=like)
        else:
            options = settings.input.table_options
            study = read_table(source, taxonomy=taxonomy, metadata=metadata, **options)
            counts = study.counts
            subjects = subjects_in(counts.samples, study.metadata)
            names = readable_names(counts, complete(study.taxonomy, counts.features))
            found, evidence = fit_composition(
                counts, chosen, settings.seed,
                rounds=rounds, subjects=subjects, names=names, like=like,
            )  # fmt: skip
        finish(found, study, draft, describe, evidence, subjects)
    log.info("The results are in %s", output)


def finish(
    found: "Fit",
    study: "Study | None",
    folder: Path,
    describe: bool,
    evidence: "Evidence | None" = None,
    subjects: "pd.Series | None" = None,
) -> None:
    """Write a fit with its named types, and list them."""
    from twoway.fits import save_fit
    from twoway.models.fitting import Evidence
    from twoway.models.result import OTHER
    from twoway.pairs.features import features_of
    from twoway.run.models import Model
    from twoway.run.storage import Store

    model = Model(Store(folder))
    counts, taxonomy = features_of(found, study) if study else (None, None)
    names = None if taxonomy is None else taxonomy["name"]
    save_fit(model, found, evidence or Evidence(), counts, names, subjects)
    if describe:
        from twoway.cli.describe import describe_fit

        describe_fit(found, study, folder)
    log.info(
        "Samples with a call: %d, of them mixed: %d", found.called.sum(), model.types["mixed"].sum()
    )
    for cluster, size, name in model.types[["samples", "name"]].itertuples():
        log.info("  %-5s %6d  %s", cluster, size, name)
    if unnamed := (found.assignments["cluster"] == OTHER).sum():
        log.info("  %-5s %6d  Mostly reads that no type accounts for", OTHER, unnamed)
