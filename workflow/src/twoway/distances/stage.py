"""The distance stage's files: who is kept, and the matrix from either engine."""

import logging
from pathlib import Path

import pandas as pd

from twoway.counts import Counts
from twoway.distances import mothur_engine, native
from twoway.distances.chunks import split_draws
from twoway.distances.depth import Depth, Iterations, Selection, select_samples, subsample_table
from twoway.feasibility import check_feasible, check_variation
from twoway.files import read_tsv, write_json, write_tsv
from twoway.formats.counts import write_biom
from twoway.formats.distances import Distances, write_distances

log = logging.getLogger(__name__)

MOST_SAMPLES_AS_TEXT = 5000


def measure(selection: Selection, *, engine: str, seed: int, chunk: int, threads: int) -> Distances:
    """The distances between the kept samples, by either engine."""
    kept, depth, iterations = selection.kept, selection.depth, selection.iterations
    if engine == "native":
        square = native.mean_dissimilarities(
            kept, depth=depth, iterations=iterations or "all", seed=seed, threads=threads
        )
    else:
        square = mothur_engine.mean_dissimilarities(
            kept, depth=depth, chunks=split_draws(iterations, chunk), seed=seed, threads=threads
        )
    return Distances(square, list(kept.samples))


def write_selection(
    counts: Counts,
    listed: Path,
    folder: Path,
    *,
    depth: Depth,
    iterations: Iterations,
    k: int | str,
    seed: int,
) -> None:
    """Check that the analysis can work, then account for every sample that `listed` names."""
    check_variation(counts)
    selection = select_samples(counts, depth, iterations)
    check_feasible(selection.kept.totals, k=k, depth=None if selection.shallow else selection.depth)
    check_variation(selection.kept)
    log.info(selection)

    samples = read_tsv(listed, text=("reason",)).convert_dtypes()
    reason = samples.pop("reason").fillna(selection.dropped)
    samples.insert(1, "kept", samples.index.isin(selection.kept.samples))
    samples.insert(2, "reason", reason)
    write_biom(subsample_table(selection, seed), folder / "otus" / "subsampled.biom")
    write_tsv(samples, folder / "samples.tsv")
    summary = {
        "depth": selection.depth,
        "iterations": selection.iterations,
        "shallow": selection.shallow,
        "depth_chosen": depth == "auto" and counts.are_reads,
        "proportions": not counts.are_reads,
        "kept": len(selection.kept.samples),
        "dropped": len(selection.dropped),
        "notes": [selection.note],
    }
    write_json(summary, folder / "distances" / "summary.json")


def report_dropped(selection: Selection, output: Path) -> None:
    """Say who is left out of a matrix, and list them beside it."""
    log.info("%s Wrote them to %s", selection, output)
    listing = output.with_suffix(".dropped.tsv")
    listing.unlink(missing_ok=True)
    if len(selection.dropped):
        write_tsv(pd.DataFrame(selection.dropped), listing)
        some = "; ".join(f"{name} ({why})" for name, why in selection.dropped.head(3).items())
        log.info("Dropped: %s. %s lists all %d.", some, listing, len(selection.dropped))


def write_matrix(square: Distances, output: Path, text_copy: Path | None = None) -> None:
    write_distances(square, output)
    if text_copy and len(square.ids) <= MOST_SAMPLES_AS_TEXT:
        write_distances(square, text_copy)
    elif text_copy:
        text_copy.unlink(missing_ok=True)
