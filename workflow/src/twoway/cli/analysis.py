"""Commands for distances, ordination and trees."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

from twoway.cli import options as opt
from twoway.cli.outputs import check_file
from twoway.defaults import DEFAULTS

commands = typer.Typer()
log = logging.getLogger(__name__)

DISTANCES, ORDINATION = DEFAULTS["distances"], DEFAULTS["ordination"]
Matrix = Annotated[Path, typer.Argument(metavar="DISTANCES", help="A distance matrix.")]
Iterations = Annotated[str, typer.Option(metavar="N|all", help="Subsamples to average.")]
TextCopy = Annotated[Path | None, typer.Option(hidden=True)]


@commands.command(hidden=True)
def select(
    table: opt.Table,
    listed: Path,
    output: opt.Folder,
    depth: opt.Depth,
    iterations: Iterations,
    k: opt.Types,
    seed: opt.Seed,
) -> None:
    """Settle the depth, list every sample as kept or dropped, and subsample the table once."""
    from twoway.distances.stage import write_selection
    from twoway.importing.read import read_table

    write_selection(
        read_table(table).counts,
        listed,
        output,
        depth=opt.number_or(depth, "--depth", "auto", "none"),
        iterations=opt.number_or(iterations, "--iterations", "all"),
        k=opt.number_or(k, "-k", "auto"),
        seed=seed,
    )


@commands.command(hidden=True)
def list_samples(coordinates: Path, output: opt.Output) -> None:
    """List the samples of a run from ready distances, which keeps all and knows no reads."""
    from twoway.files import read_tsv, write_tsv

    write_tsv(read_tsv(coordinates)[[]].assign(reads=None, kept=True, reason=None), output)


@commands.command()
def distance(
    table: opt.Table,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .tsv, or a binary .npz.")],
    depth: opt.Depth = DISTANCES["depth"],
    iterations: Iterations = "all",
    engine: Literal["native", "mothur"] = DISTANCES["engine"],
    seed: opt.Seed = DEFAULTS["seed"],
    threads: opt.Threads = opt.CORES,
    samples_in: opt.SamplesIn = DEFAULTS["input"]["samples_in"],
    chunk: Annotated[int, typer.Option(min=1, help="Draws in one call of mothur.")] = DISTANCES[
        "chunk"
    ],
    only_chunk: Annotated[int | None, typer.Option(hidden=True)] = None,
    text_copy: TextCopy = None,
) -> None:
    """Yue-Clayton distances, averaged over subsamples."""
    from twoway.distances import stage
    from twoway.distances.chunks import settle_iterations, split_draws
    from twoway.distances.depth import select_samples
    from twoway.feasibility import check_variation
    from twoway.importing.read import read_table

    check_file(output, table)
    asked = opt.number_or(depth, "--depth", "auto", "none")
    draws = settle_iterations(engine, opt.number_or(iterations, "--iterations", "all"))
    selection = select_samples(read_table(table, samples_in=samples_in).counts, asked, draws)
    check_variation(selection.kept)
    if only_chunk is None:
        square = stage.measure(selection, engine=engine, seed=seed, chunk=chunk, threads=threads)
    else:
        from twoway.distances import mothur_engine
        from twoway.formats.distances import Distances

        logging.getLogger(mothur_engine.__name__).setLevel(logging.DEBUG)
        chunks = {only_chunk: split_draws(draws, chunk)[only_chunk]}
        kept, reads = selection.kept, selection.depth
        values = mothur_engine.mean_dissimilarities(kept, depth=reads, chunks=chunks, seed=seed)
        square = Distances(values, list(kept.samples))
    stage.write_matrix(square, output, text_copy)
    if only_chunk is None and text_copy is None:  # a run lists them in samples.tsv
        stage.report_dropped(selection, output)


@commands.command(hidden=True)
def average(
    chunks: list[Path],
    output: opt.Output,
    iterations: opt.Iterations,
    chunk: Annotated[int, typer.Option()],
    text_copy: TextCopy = None,
) -> None:
    """The mean of the mothur engine's chunks, given in order."""
    from twoway.distances.chunks import split_draws
    from twoway.distances.mothur_engine import weighted_mean
    from twoway.distances.stage import write_matrix
    from twoway.formats.distances import Distances
    from twoway.importing.matrices import read_distances

    draws = list(split_draws(iterations, chunk).values())
    mean = weighted_mean((read_distances(path).data for path in chunks), draws)
    write_matrix(Distances(mean, list(read_distances(chunks[0]).ids)), output, text_copy)


@commands.command()
def pcoa(
    distances: Matrix,
    output: opt.Output,
    axes: Annotated[int, typer.Option(min=1, help="Axes to keep.")] = ORDINATION["axes"],
    correction: Annotated[
        Literal["lingoes", "none"], typer.Option(help="For negative eigenvalues.")
    ] = ORDINATION["correction"],
    eigenvalues: Annotated[
        Path | None, typer.Option(help="Where to write them; by default beside the coordinates.")
    ] = None,
    summary: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Principal coordinates of a distance matrix."""
    from twoway.files import write_json, write_tsv
    from twoway.importing.matrices import read_distances
    from twoway.ordination import pcoa as ordination

    check_file(output, distances)
    found = ordination.pcoa(read_distances(distances), axes=axes, correction=correction)
    write_tsv(found.coordinates, output)
    write_tsv(found.eigenvalues, eigenvalues or output.with_suffix(".eigenvalues.tsv"))
    if summary:
        facts = {"lingoes": found.lingoes, "smallest_eigenvalue": found.smallest_eigenvalue}
        write_json({"correction": correction, **facts, "notes": found.notes}, summary)
    for note in found.notes:
        log.info(note)
    log.info("Wrote %d samples on %d axes to %s", *found.coordinates.shape, output)


@commands.command(hidden=True)
def project(run: Path, iterations: opt.Iterations, seed: opt.Seed) -> None:
    """Save a run's axes with its PCoA model, and put the other model's mixing paths on them."""
    from twoway.files import read_json, read_tsv, write_tsv
    from twoway.importing.matrices import read_distances
    from twoway.importing.read import read_table
    from twoway.ordination.paths import mixing_paths, project_centres
    from twoway.ordination.space import Space

    space = Space.spanned_by(
        read_table(run / "otus/counts.biom").counts,
        read_distances(run / "distances/thetayc.npz").data,
        read_tsv(run / "ordination/coordinates.tsv"),
        read_json(run / "ordination/summary.json")["lingoes"],
        depth=read_json(run / "distances/summary.json")["depth"],
        iterations=iterations,
        seed=seed,
    )
    space.write(run / "models/pcoa/space")
    centres = read_tsv(run / "models/composition/centres.tsv")
    write_tsv(project_centres(space, centres), run / "ordination/centres.tsv")
    write_tsv(mixing_paths(space, centres), run / "ordination/paths.tsv")


@commands.command()
def tree(
    distances: Matrix, output: opt.Output, joins: Annotated[bool, typer.Option(hidden=True)] = False
) -> None:
    """The UPGMA tree of a distance matrix, as Newick."""
    from twoway.importing.matrices import read_distances
    from twoway.trees.upgma import upgma

    check_file(output, distances)
    found = upgma(read_distances(distances))
    found.write(output, joins=joins)
    log.info("Wrote the tree of %d samples to %s", len(found.names), output)
    if found.cophenetic is not None:
        log.info("Cophenetic correlation: %.4f", found.cophenetic)
