"""Check the user's distance matrix and store it for the analysis."""

from pathlib import Path

import pandas as pd

from twoway.distances.stage import MOST_SAMPLES_AS_TEXT
from twoway.importing.matrices import read_distances
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    matrix = read_distances(Path(str(settings.input.distances)))
    run.distances.matrix = matrix
    run.distances.text_copy = matrix if len(matrix.ids) <= MOST_SAMPLES_AS_TEXT else None
    run.metadata.save_found(pd.DataFrame(index=list(matrix.ids)), [])
