"""Put each claim of the paper beside the run's results, with a verdict."""

from twoway.paper.scorecard.card import score
from twoway.run import Run
from twoway.settings import Settings
from twoway.settings.paper import is_reproduction


def step(run: Run, settings: Settings) -> None:
    run.scorecard.claims, run.scorecard.summary = score(run, same_study=is_reproduction(settings))
