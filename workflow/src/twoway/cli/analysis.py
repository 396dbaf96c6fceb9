"""Commands for distances, ordination and trees."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli import options as opt
from twoway.cli.outputs import check_file
from twoway.formats.suffixes import TEXT, check_suffix
from twoway.settings import Settings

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
    "input.samples_in",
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

    listing = output.with_suffix(".dropped.tsv")
    check_file(output, table)
    check_file(listing, table)
    check_suffix(output, *TEXT, ".npz")
    counts = read_table(table, samples_in=settings.input.samples_in).counts
    selection = select(counts, settings.distances)
    write_distances(measure(selection, settings.distances, settings.seed, threads), output)
    log.info("%s Wrote them to %s", selection, output)
    if len(dropped := selection.dropped):
        write_tsv(dropped.to_frame(), listing)
        some = "; ".join(f"{name} ({why})" for name, why in dropped.head(3).items())
        log.info("Dropped: %s. %s lists all %d.", some, listing, len(dropped))
    elif listing.is_file() and listing.read_bytes().startswith(b"sample\treason\n"):
        listing.unlink()  # the list of an earlier matrix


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

    eigenvalues = eigenvalues or output.with_suffix(".eigenvalues.tsv")
    check_file(output, distances)
    check_file(eigenvalues, distances)
    check_suffix(output, *TEXT, ".axes")
    found = ordination.pcoa(read_distances(distances), **dict(settings.ordination))
    write_tsv(found.coordinates, output)
    write_tsv(found.eigenvalues, eigenvalues)
    for note in found.notes:
        log.info("%s", note)
    log.info("Wrote %d samples on %d axes to %s", *found.coordinates.shape, output)


@commands.command()
def tree(distances: Matrix, output: opt.Output) -> None:
    """The UPGMA tree of a distance matrix, as Newick."""
    from twoway.importing.matrices import read_distances
    from twoway.trees.upgma import upgma

    check_file(output, distances)
    check_suffix(output, ".nwk", ".newick", ".tree", ".tre", ".txt")
    found = upgma(read_distances(distances))
    found.write(output, joins=False)
    log.info("Wrote the tree of %d samples to %s", len(found.names), output)
    if found.cophenetic is not None:
        log.info("Cophenetic correlation: %.4f", found.cophenetic)
