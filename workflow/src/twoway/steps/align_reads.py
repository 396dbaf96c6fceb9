"""Take a trimmed batch through alignment, pre-clustering, chimeras and classification."""

from twoway.clean.align import align_batch
from twoway.clean.recipe import Aligning, Batch, read_job
from twoway.files import read_json
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, batch: str, recipe: str) -> None:
    align_batch(
        read_job(run.clean.job(batch))[0],
        Batch.read(run.clean.trimmed(batch)),
        Aligning(**read_json(run.clean.job(recipe))),
        run.reference.alignment,
        run.reference.classifier,
        run.threads,
    ).write(run.clean.aligned(batch, recipe))
