"""The command that goes from Illumina reads to a named table, without the workflow."""

import gc
import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import CORES, Folder, Threads, takes_settings
from twoway.settings import Settings

log = logging.getLogger(__name__)
commands = typer.Typer()


@commands.command()
@takes_settings(
    "clean.region", "clean.primers", "clean.pairs", "reference.habitat", "input.metadata"
)
def denoise(
    reads: Annotated[
        Path, typer.Argument(metavar="READS", help="A folder of FASTQ files, or a sample sheet.")
    ],
    output: Folder,
    settings: Settings,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings in YAML; options win over it.")
    ] = None,
    threads: Threads = CORES,
) -> None:
    """Turn Illumina reads into a table of exact sequences (ASVs) with species names.

    It writes the files of a run's otus folder, on this machine and from the start each time.
    """
    gc.disable()  # the libraries make no garbage, and each collection would go through them all
    from twoway.cli.denoising import denoise_study
    from twoway.compiled import load_compiler
    from twoway.outputs import output_folder

    load_compiler()
    gc.freeze()
    gc.enable()

    with output_folder(output, reads, config, expected=["counts.tsv", "samples.tsv"]) as draft:
        notes = denoise_study(reads, settings, draft, threads)
    log.info("%s\nWrote %s.", "\n".join(notes), output / "counts.tsv")
