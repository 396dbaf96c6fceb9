"""Check the user's distance matrix and store it for the analysis."""

from pathlib import Path

import pandas as pd

from twoway.importing.matrices import read_distances
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    matrix = read_distances(Path(str(settings.input.distances)))
    run.distances.save(matrix)
    run.metadata.save_found(pd.DataFrame(index=list(matrix.ids)), [])
