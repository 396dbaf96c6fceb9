"""The principal coordinates and the UPGMA tree of the samples."""

import logging

from twoway.ordination.pcoa import pcoa
from twoway.run import Run
from twoway.settings import Settings
from twoway.trees.upgma import upgma

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings) -> None:
    matrix, correction = run.distances.matrix, settings.ordination.correction
    found = pcoa(matrix, axes=settings.ordination.axes, correction=correction)
    for note in found.notes:
        log.info("%s", note)
    run.ordination.coordinates = found.coordinates
    run.ordination.eigenvalues = found.eigenvalues
    run.ordination.summary = {
        "correction": correction,
        "lingoes": found.lingoes,
        "smallest_eigenvalue": found.smallest_eigenvalue,
        "notes": found.notes,
    }
    run.trees.samples = upgma(matrix)
    if not settings.has_counts:  # a supplied matrix keeps every sample, and knows no reads
        run.samples = found.coordinates[[]].assign(reads=None, kept=True, reason=None)
