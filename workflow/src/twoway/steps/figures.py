"""Save the figures of the run and its models, each as PNG and PDF."""

from twoway.figures.catalogue import analysis_figures
from twoway.figures.export import save_figures
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    save_figures(analysis_figures(run, settings), run.path())
