"""Give the run the classifier and the index of species, preparing them if the cache lacks them."""

import logging

from twoway.fetch.web import Web
from twoway.references.preparing import prepare_naming
from twoway.run import Run
from twoway.settings import Settings

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings) -> None:
    files = prepare_naming(settings.reference, Web.of(settings.fetch))
    for name, problem in files.unreachable.items():
        log.info("going on without the default reference.%s: %s", name, problem)
    files.write(run.reference.naming)
    run.provenance.unreachable = list(files.unreachable) or None
