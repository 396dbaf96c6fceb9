"""Draw the statistics of the metadata."""

from twoway.figures.export import save
from twoway.figures.metadata import catalogue
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    captions = {}
    for name, draw in catalogue(run, settings).items():
        drawing = draw()
        save(drawing, run.path(name))
        captions[name] = drawing.caption
    run.statistics.figures = captions
