"""Download one batch of runs."""

from twoway.fetch.store import Store
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, first_run: str) -> None:
    runs = run.fetch.listing.loc[run.fetch.batches[first_run]]
    Store(run.downloads, settings.fetch).obtain_all(runs)
