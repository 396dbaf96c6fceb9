"""One chunk of the mothur engine's draws."""

import logging

from twoway.distances import mothur_engine
from twoway.distances.chunks import split_draws
from twoway.distances.stage import select
from twoway.formats.distances import Distances
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, chunk: str) -> None:
    logging.getLogger(mothur_engine.__name__).setLevel(logging.DEBUG)  # for the job's log
    selection = select(run.otus.counts, settings.distances)
    draws = {int(chunk): split_draws(settings.distances)[int(chunk)]}
    square = mothur_engine.mean_dissimilarities(
        selection.kept, depth=selection.depth, chunks=draws, seed=settings.seed
    )
    run.distances.chunk(chunk).matrix = Distances(square, list(selection.kept.samples))
