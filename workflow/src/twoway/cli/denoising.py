"""The steps of the ASV route one after another, in this process."""

from pathlib import Path

from twoway.clean.sequences import workspace
from twoway.errors import TwowayError
from twoway.run import Run
from twoway.settings import DEFAULTS, Settings
from twoway.settings.fields import is_url
from twoway.steps import check_reads, denoise_reads, make_otus, plan_cleaning, prepare_naming


def denoise_study(reads: Path, settings: Settings, folder: Path, threads: int) -> list[str]:
    """Write the files of a run's otus folder into `folder`, and give the notes on them."""
    if settings.otus.method not in ("auto", "asv"):
        raise TwowayError(f"otus.method is {settings.otus.method}, which needs `twoway run`")
    for name in ("reference.mock", "input.metadata"):
        if is_url(settings.value(name) or ""):
            raise TwowayError(f"{name} is a URL: download the file, or use `twoway run`")
    settings = settings.model_copy(
        update={
            "input": settings.input.model_copy(update={"reads": str(reads)}),
            "otus": settings.otus.model_copy(update={"method": "asv"}),
            # No analysis follows, so its settings must not be checked against the reads.
            "model": DEFAULTS.model,
            "distances": DEFAULTS.distances,
        }
    )
    with workspace() as scratch:
        run = Run.at(scratch, threads)
        run.otus.path().symlink_to(folder.absolute())
        for stage in (check_reads, plan_cleaning, prepare_naming):
            stage.step(run, settings)
        assert run.clean.plan is not None
        for batch in run.clean.plan["batches"]:
            denoise_reads.step(run, settings, batch)
        make_otus.step(run, settings)
        assert run.otus.summary is not None
        return [*run.metadata.found["notes"], *run.otus.summary["notes"]]
