"""Commands that read tables, metadata and sample sheets."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import Output, SamplesIn, Table, Taxonomy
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
