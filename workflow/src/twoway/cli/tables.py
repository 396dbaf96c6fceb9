"""The command that shows how a table is read, and converts it."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import Output, Table, Taxonomy, takes_settings
from twoway.formats.suffixes import TEXT, check_suffix
from twoway.outputs import output_file
from twoway.settings import Settings
from twoway.settings.inputs import TABLE_OPTIONS

commands = typer.Typer()
log = logging.getLogger(__name__)

_PACKED = tuple(f"{text}.{packing}" for text in TEXT for packing in ("gz", "bz2", "xz", "zst"))


@commands.command("import")
@takes_settings(*TABLE_OPTIONS)
def import_table(
    table: Table,
    output: Output,
    settings: Settings,
    taxonomy: Taxonomy = None,
    metadata: Annotated[Path | None, typer.Option(help="The samples' metadata.")] = None,
) -> None:
    """Show how a table is read, and convert it to a plain one with samples in rows.

    The output is tab-separated, or by its ending BIOM (.biom, or .json) or mothur's .shared.
    """
    if not output.name.lower().endswith(_PACKED):
        check_suffix(output, *TEXT, ".tsv.gz", ".biom", ".json", ".shared")

    from twoway.formats import counts as formats
    from twoway.importing.read import read_table

    with output_file(output, table, taxonomy, metadata) as draft:
        study = read_table(
            table, taxonomy=taxonomy, metadata=metadata, **settings.input.table_options
        )
        counts, name = study.counts, draft.name.lower()
        if name.endswith((".json", ".json.biom")):
            formats.write_biom_json(counts, draft, study.taxonomy)
        elif name.endswith(".biom"):
            formats.write_biom(counts, draft, study.taxonomy)
        elif name.endswith(".shared"):
            formats.write_shared(counts, draft)
        else:
            formats.write_counts_tsv(counts, draft)
    kind = "counts" if counts.are_reads else "proportions"
    log.info("Wrote %s of %d samples and %d features to %s", kind, *counts.matrix.shape, output)
