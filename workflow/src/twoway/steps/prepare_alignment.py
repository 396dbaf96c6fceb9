"""Give the run its reference alignment, preparing it if the user's cache lacks it."""

from twoway.clean.reference import prepare_alignment
from twoway.references.store import copy_out, prepared
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    source = run.reference.source("alignment", settings.reference.alignment)
    copy_out(prepared("alignment.fasta.gz", prepare_alignment, source), run.reference.alignment)
