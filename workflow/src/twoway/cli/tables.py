"""Commands that read tables, metadata and sample sheets."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import Output, SamplesIn, Table, Taxonomy, Threads
from twoway.cli.outputs import check_file
from twoway.defaults import DEFAULTS
from twoway.errors import TwowayError

commands = typer.Typer()
log = logging.getLogger(__name__)

INPUT = DEFAULTS["input"]
Label = Annotated[str, typer.Option(help="The label to take from a .shared file.")]
Metadata = Annotated[Path | None, typer.Option(help="Facts about the samples.")]
Rank = Annotated[str | None, typer.Option(help="Sum the features by phylum, genus and so on.")]


@commands.command("import")
def import_table(
    table: Table,
    output: Output,
    samples_in: SamplesIn = INPUT["samples_in"],
    label: Label = INPUT["label"],
    taxonomy: Taxonomy = None,
    metadata: Metadata = None,
    rank: Rank = INPUT["rank"],
) -> None:
    """Convert any table to a plain one with samples in rows.

    The output is tab-separated, unless its name ends in .biom or .shared.
    """
    check_file(output, table, taxonomy, metadata)
    if {".csv", ".xlsx", ".xls", ".qza"} & {suffix.lower() for suffix in output.suffixes[-2:]}:
        raise TwowayError(f"{output}: give -o a name that ends in .tsv, .biom or .shared")

    from twoway.formats.counts import write_biom, write_counts_tsv, write_shared
    from twoway.importing.read import read_table

    study = read_table(
        table, samples_in=samples_in, label=label, taxonomy=taxonomy, metadata=metadata, rank=rank
    )
    counts = study.counts
    if output.suffix == ".biom":
        write_biom(counts, output, study.taxonomy)
    elif output.suffix == ".shared":
        write_shared(counts, output)
    else:
        write_counts_tsv(counts, output)
    kind = "counts" if counts.are_reads else "proportions"
    log.info("Wrote %s of %d samples and %d features to %s", kind, *counts.matrix.shape, output)


@commands.command(hidden=True)
def import_study(
    table: Table,
    output: Output,
    found: Annotated[Path, typer.Option()],
    samples_in: SamplesIn = INPUT["samples_in"],
    label: Label = INPUT["label"],
    taxonomy: Taxonomy = None,
    metadata: Metadata = None,
    rank: Rank = INPUT["rank"],
) -> None:
    """Write a table into the folder that the analysis reads."""
    from twoway.importing.metadata import read_roles
    from twoway.importing.read import read_abundances
    from twoway.importing.stage import write_table_route

    study = read_abundances(table, samples_in, label, taxonomy, metadata, rank)
    write_table_route(study, read_roles(metadata, study.counts.samples), output, found)


@commands.command(hidden=True)
def import_distances(
    distances: Path,
    output: Output,
    found: Annotated[Path, typer.Option()],
    text_copy: Annotated[Path, typer.Option()],
) -> None:
    """Check a distance matrix and store it for the analysis."""
    import pandas as pd

    from twoway.distances.stage import write_matrix
    from twoway.importing.matrices import read_distances
    from twoway.importing.stage import write_found

    matrix = read_distances(distances)
    write_matrix(matrix, output, text_copy)
    write_found(pd.DataFrame(index=list(matrix.ids)), [], found)


@commands.command(hidden=True)
def check_reads(
    reads: Path,
    output: Output,
    found: Annotated[Path, typer.Option()],
    barcodes: Path | None = None,
    metadata: Metadata = None,
    threads: Threads = 1,
) -> None:
    """Check the files of a sample sheet or a folder, and list them for cleaning."""
    from twoway.reads.sheets_check import write_sheet

    write_sheet(reads, barcodes, metadata, threads, output, found)


@commands.command(hidden=True)
def join_metadata(
    found: Path,
    output: Output,
    metadata: Metadata = None,
    subject: str | None = None,
    time: str | None = None,
    batch: str | None = None,
) -> None:
    """Join the metadata to the samples and find the study's design in it."""
    from twoway.importing.stage import read_found, write_metadata

    design = {"subject": subject, "time": time, "batch": batch}
    write_metadata(*read_found(found), metadata, design, output)
