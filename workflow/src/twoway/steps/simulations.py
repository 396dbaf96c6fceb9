"""The paper's simulations: the numbers of its figures 1 to 6 and, in a folder, the figures."""

from twoway.paper.simulations import simulate_figures
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    for name, table in simulate_figures(settings.seed).items():
        setattr(run.figures.simulations, name, table)
    if run.store and run.store.folder:
        from twoway.figures.export import save_figures
        from twoway.figures.simulations import simulation_figures

        save_figures(simulation_figures(run), run.path())
