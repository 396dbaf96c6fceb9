"""The Yue-Clayton distances between the samples that are kept."""

from twoway.distances.stage import measure, select
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    selection = select(run.otus.counts, settings.distances)
    run.distances.save(measure(selection, settings.distances, settings.seed, run.threads))
