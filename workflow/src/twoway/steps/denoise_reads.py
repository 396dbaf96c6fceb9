"""Take a batch of Illumina samples from their reads to denoised sequences."""

from twoway.clean.denoise import denoise_batch
from twoway.clean.recipe import Denoising, read_job
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, batch: str) -> None:
    samples, how = read_job(run.clean.job(batch))
    denoise_batch(samples, Denoising(**how), run.threads).write(run.clean.denoised(batch))
