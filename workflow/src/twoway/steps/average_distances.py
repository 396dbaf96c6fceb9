"""The mean of the mothur engine's chunks."""

from twoway.distances.chunks import split_draws
from twoway.distances.mothur_engine import weighted_mean
from twoway.formats.distances import Distances, read_npz
from twoway.run import OUT, Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    draws = split_draws(settings.distances)
    # Read past the run, which would keep every chunk in memory.
    paths = [run.path(OUT.distances.chunk(number).matrix) for number in draws]
    mean = weighted_mean((read_npz(path).data for path in paths), list(draws.values()))
    run.distances.save(Distances(mean, read_npz(paths[0]).ids))
