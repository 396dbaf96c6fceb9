"""From counts and settings to the matrix, by either engine."""

from dataclasses import replace

from twoway.counts import Counts
from twoway.distances import mothur_engine, native
from twoway.distances.chunks import settle_iterations, split_draws
from twoway.distances.depth import Selection, select_samples
from twoway.feasibility import check_variation
from twoway.formats.distances import Distances
from twoway.settings import distances


def select(counts: Counts, settings: distances.Distances) -> Selection:
    """The samples that get distances. They must differ."""
    selection = select_samples(counts, settings.depth, settle_iterations(settings))
    check_variation(selection.kept)
    if selection.iterations not in (None, settings.iterations):
        note = f"mothur has no closed form, so it averages {selection.iterations} draws."
        return replace(selection, note=f"{selection.note} {note}")
    return selection


def measure(
    selection: Selection, settings: distances.Distances, seed: int, threads: int
) -> Distances:
    kept, depth = selection.kept, selection.depth
    if settings.engine == "native":
        square = native.mean_dissimilarities(
            kept, depth=depth, iterations=settings.iterations, seed=seed, threads=threads
        )
    else:
        square = mothur_engine.mean_dissimilarities(
            kept, depth=depth, chunks=split_draws(settings), seed=seed, threads=threads
        )
    return Distances(square, list(kept.samples))
