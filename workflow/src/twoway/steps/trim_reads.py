"""Denoise the flowgrams, merge the pairs or trim the reads of a batch, with mothur."""

from twoway.clean.recipe import Trimming, read_job
from twoway.clean.trim import trim_batch
from twoway.files import read_json
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, batch: str) -> None:
    samples, how = read_job(run.clean.job(batch))
    lookups = list(map(run.reference.lookup, read_json(run.clean.job(batch))["lookups"]))
    runs = [one for own in samples.values() for one in own]
    trim_batch(runs, Trimming(**how), lookups, run.clean.trimmed(batch), run.threads)
