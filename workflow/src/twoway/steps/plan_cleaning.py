"""Try a few reads, settle the settings left on auto, and group the samples into jobs."""

from twoway.clean.plan import plan_cleaning
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    run.clean.plan = plan_cleaning(
        run.reads.sheet,
        run.reference.alignment,
        run.clean.path(),
        settings.clean,
        settings.otus.method,
        k=settings.model.k,
        depth=settings.distances.depth,
    )
