"""List the runs of some accessions, or of a saved run table."""

from twoway.fetch.listing import read_saved, search
from twoway.fetch.web import Web
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    web = Web.of(settings.fetch)
    if table := run.input("run_table", settings.input.run_table):
        run.fetch.listing = read_saved(table, settings.fetch, web)
    else:
        run.fetch.listing = search(settings.input.accessions, settings.fetch, web)
