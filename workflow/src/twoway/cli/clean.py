"""Commands that turn reads into OTUs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import Output
from twoway.defaults import DEFAULTS

commands = typer.Typer()

File = Annotated[Path, typer.Option()]


@commands.command(hidden=True)
def plan_cleaning(
    sheet: Path,
    alignment: Path,
    out: Output,
    settings: Annotated[str, typer.Option(help="The clean section of the config, as JSON.")],
    k: str = DEFAULTS["model"]["k"],
    depth: str = DEFAULTS["distances"]["depth"],
) -> None:
    """Try a few reads, settle the settings left on auto, and group the samples into jobs."""
    from twoway.clean import plan

    limits = {name: int(v) if v.isdigit() else v for name, v in (("k", k), ("depth", depth))}
    plan.plan_cleaning(sheet, alignment, out, json.loads(settings), **limits)


@commands.command(hidden=True)
def trim_reads(
    job: Path,
    out: Output,
    lookups: Annotated[list[Path] | None, typer.Argument()] = None,
    threads: int = 1,
) -> None:
    """Denoise, join or quality-trim the reads of a batch."""
    from twoway.clean.recipe import read_job
    from twoway.clean.trim import trim_batch

    samples, how = read_job(job)
    trim_batch([run for runs in samples.values() for run in runs], how, lookups or [], out, threads)


@commands.command(hidden=True)
def align_reads(
    job: Path,
    recipe: Path,
    trimmed: Path,
    alignment: Path,
    classifier: Path,
    out: Output,
    threads: int = 1,
) -> None:
    """Take a trimmed batch through alignment, pre-clustering, chimeras and classification."""
    from twoway.clean.align import align_batch
    from twoway.clean.recipe import Aligning, Batch, read_job
    from twoway.files import read_json

    how = Aligning(**read_json(recipe))
    samples = read_job(job)[0]
    align_batch(samples, Batch.read(trimmed), how, alignment, classifier, threads).write(out)


@commands.command(hidden=True)
def make_otus(
    sheet: Path,
    plan: Path,
    species: File,
    out: Output,
    mock: Path | None = None,
    method: str = DEFAULTS["otus"]["method"],
    cutoff: float = DEFAULTS["otus"]["cutoff"],
    unwanted: str = json.dumps(DEFAULTS["clean"]["unwanted"]),
    min_kept: float = DEFAULTS["clean"]["min_kept"],
    seed: int = DEFAULTS["seed"],
    threads: int = 1,
) -> None:
    """Pool the cleaned batches into an OTU table."""
    from twoway.otus import table

    table.make_otus(
        sheet,
        plan,
        out,
        species=species,
        mock=mock,
        method=method,
        cutoff=cutoff,
        unwanted=json.loads(unwanted),
        min_kept=min_kept,
        seed=seed,
        threads=threads,
    )
