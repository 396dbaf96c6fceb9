"""Unpack and check a table of flowgram noise."""

from twoway.clean.reference import prepare_lookup
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, name: str) -> None:
    source = run.reference.source(name, getattr(settings.reference, name))
    prepare_lookup(source, run.reference.lookup(name))
