"""Draw the statistics of the metadata."""

from twoway.figures.metadata import catalogue
from twoway.files import atomic
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    captions = {}
    for name, draw in catalogue(run, settings).items():
        drawing = draw()
        for suffix, content in (("png", drawing.png()), ("pdf", drawing.pdf())):
            with atomic(run.path(f"{name}.{suffix}")) as draft:
                draft.write_bytes(content)
        captions[name] = drawing.caption
    run.statistics.figures = captions
