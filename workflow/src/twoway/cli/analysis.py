"""Commands for distances, ordination and trees."""

import logging
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli import options as opt
from twoway.formats.suffixes import TEXT, check_suffix
from twoway.outputs import output_file
from twoway.settings import Settings
from twoway.settings.inputs import TABLE_OPTIONS

commands = typer.Typer()
log = logging.getLogger(__name__)

Matrix = Annotated[Path, typer.Argument(metavar="DISTANCES", help="A distance matrix.")]


@commands.command()
@opt.takes_settings(
    "distances.depth",
    "distances.iterations",
    "distances.engine",
    "distances.chunk",
    "seed",
    *TABLE_OPTIONS,
)
def distance(
    table: opt.Table,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .tsv, or a binary .npz.")],
    settings: Settings,
    threads: opt.Threads = opt.CORES,
) -> None:
    """Yue-Clayton distances, averaged over subsamples."""
    from twoway.distances.stage import measure, select
    from twoway.files import write_tsv
    from twoway.formats.distances import write_distances
    from twoway.importing.read import read_table

    check_suffix(output, *TEXT, ".npz")
    with output_file(output, table) as draft:
        counts = read_table(table, **settings.input.table_options).counts
        selection = select(counts, settings.distances)
        write_distances(measure(selection, settings.distances, settings.seed, threads), draft)
        if len(dropped := selection.dropped):
            write_tsv(dropped.to_frame(), draft.with_suffix(".dropped.tsv"))
    log.info("%s Wrote them to %s", selection, output)
    if len(dropped):
        some = "; ".join(f"{name} ({why})" for name, why in dropped.head(3).items())
        listing = output.with_suffix(".dropped.tsv")
        log.info("Dropped: %s. %s lists all %d.", some, listing, len(dropped))


@commands.command()
@opt.takes_settings("ordination.axes", "ordination.correction")
def pcoa(
    distances: Matrix,
    output: opt.Output,
    settings: Settings,
    eigenvalues: Annotated[
        Path | None, typer.Option(help="Where to write them; by default beside the coordinates.")
    ] = None,
) -> None:
    """Principal coordinates of a distance matrix."""
    from twoway.files import write_tsv
    from twoway.importing.matrices import read_distances
    from twoway.ordination import pcoa as ordination

    check_suffix(output, *TEXT, ".axes")
    with ExitStack() as outputs:
        draft = outputs.enter_context(output_file(output, distances))
        beside = draft.with_suffix(".eigenvalues.tsv")
        if eigenvalues:
            beside = outputs.enter_context(output_file(eigenvalues, distances, output))
        found = ordination.pcoa(read_distances(distances), **dict(settings.ordination))
        write_tsv(found.coordinates, draft)
        write_tsv(found.eigenvalues, beside)
    for note in found.notes:
        log.info("%s", note)
    log.info("Wrote %d samples on %d axes to %s", *found.coordinates.shape, output)


@commands.command()
def tree(distances: Matrix, output: opt.Output) -> None:
    """The UPGMA tree of a distance matrix, as Newick."""
    from twoway.importing.matrices import read_distances
    from twoway.trees.upgma import upgma

    check_suffix(output, ".nwk", ".newick", ".tree", ".tre", ".txt")
    with output_file(output, distances) as draft:
        found = upgma(read_distances(distances))
        found.write(draft, joins=False)
    log.info("Wrote the tree of %d samples to %s", len(found.names), output)
    if found.cophenetic is not None:
        log.info("Cophenetic correlation: %.4f", found.cophenetic)
