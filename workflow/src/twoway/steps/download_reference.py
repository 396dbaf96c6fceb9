"""Copy the reference behind a URL into the run, from the user's cache or from the web."""

from twoway.fetch.web import Web
from twoway.references.store import copy_out, obtain
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, name: str) -> None:
    reference = settings.reference
    checksum = getattr(reference.checksums, name, None)
    file = obtain(name, getattr(reference, name), Web.of(settings.fetch), checksum)
    copy_out(file, run.reference.download(name))
