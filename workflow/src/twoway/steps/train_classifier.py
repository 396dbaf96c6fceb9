"""Give the run mothur's classifier, training it if the user's cache lacks it."""

from twoway.clean.reference import prepare_classifier
from twoway.references.store import copy_out, prepared
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    sequences = run.reference.source("sequences", settings.reference.sequences)
    taxonomy = run.reference.source("taxonomy", settings.reference.taxonomy)
    trained = prepared("classifier", prepare_classifier, sequences, taxonomy)
    copy_out(trained, run.reference.classifier)
