"""The statistics of a wide sheet of metadata, and the overall test beside scikit-bio's."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import DATA, ONE_THREAD, TWOWAY, Row, call, command
from twoway.run import Run

SAMPLES, COLUMNS = 500, 300


def rows() -> Iterator[Row]:
    from skbio import DistanceMatrix
    from skbio.stats.distance import permanova

    source = DATA / "tables/momspi_stirrups"
    counts = pd.read_csv(source / "counts.tsv.gz", sep="\t", index_col=0).sort_index()[:SAMPLES]
    sheet = pd.read_csv(source / "metadata.tsv.gz", sep="\t", index_col=0).loc[counts.index]
    rng, subject = np.random.default_rng(0), pd.factorize(sheet["subject"])[0]
    kinds = [
        lambda: rng.lognormal(size=SAMPLES).round(3),
        lambda: rng.choice(["low", "middle", "high"], SAMPLES),
        lambda: rng.integers(18, 45, SAMPLES)[subject],
        lambda: rng.choice(["yes", "no"], SAMPLES)[subject],
    ]
    columns = {f"v{at}": kinds[at % 4]() for at in range(COLUMNS)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        counts.to_csv(folder / "counts.tsv", sep="\t")
        sheet.join(pd.DataFrame(columns, sheet.index)).to_csv(folder / "metadata.tsv", sep="\t")
        inputs = ("--table", "counts.tsv", "--metadata", "metadata.tsv", "--out", "out")
        until = ("--", "--until", "statistics")
        command(*TWOWAY, "run", *inputs, *until, cwd=folder)
        question = ("--outcome", "v3", "--adjust", "v2,v7")
        again = command(*TWOWAY, "run", *inputs, *question, *until, cwd=folder, env=ONE_THREAD)
        matrix = Run.at(folder / "out").distances.matrix
    square, groups = DistanceMatrix(matrix.data, validate=False), columns["v1"][: len(matrix.ids)]
    peer = COLUMNS * call(lambda: permanova(square, groups, permutations=999), 2).cpu
    yield Row(
        f"{COLUMNS} columns on {SAMPLES} samples: crude and adjusted effects and overall tests",
        str(again),
        f"scikit-bio's PERMANOVA alone, from one column: {peer:.0f} CPU s",
        f"{peer / again.cpu:.1f} times",
        "under 15 CPU s",
        again.cpu < 15,
    )
