"""Account for every listed run, and write the sample sheet and the archive's metadata."""

from twoway.fetch.collect import collect
from twoway.fetch.store import Store
from twoway.files import write_tsv
from twoway.importing.metadata import read_roles
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    roles = read_roles(run.input("metadata", settings.input.metadata), (), settings.input.objects)
    store = Store(run.downloads, settings.fetch)
    collected = collect(run.fetch.listing, store, roles, run.fetch.stopped)
    run.fetch.runs = collected.runs
    run.fetch.metadata = collected.metadata
    run.fetch.summary = collected.summary
    write_tsv(collected.sheet, run.reads.sheet, index=False)
