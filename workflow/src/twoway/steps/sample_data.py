"""Join the metadata, the leading model's results and any known types into a row for each sample."""

from twoway.metadata.sample_data import sample_data
from twoway.pairs.calls import sample_calls
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    model = run.model(settings.models[0])
    known = run.known.calls if settings.known.centres else None
    calls = sample_calls(model.fit, model.types["name"], run.samples, known)
    run.sample_data = sample_data(run.metadata.table, calls)
