"""The closed form's error beside that of 500 draws, and its cost for 18,000 samples."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.distances import DRAWS, GUT, VAGINAL, wide_table
from benchmarks.harness import TWOWAY, Row, command
from benchmarks.scale import enlarged
from twoway.counts import Counts
from twoway.distances.native import mean_dissimilarities
from twoway.importing.read import read_table

DEPTHS = (100, 1000, 5000)
MANY_DRAWS = 20_000


def errors(counts: Counts, depth: int, samples: int) -> tuple[float, float]:
    """The mean gap to many draws: of the closed form, and of 500 other draws."""
    deep = np.flatnonzero(counts.totals >= max(DEPTHS))
    some = counts.take(np.random.default_rng(depth).choice(deep, samples, replace=False))
    pairs = np.triu_indices(samples, 1)
    truth = mean_dissimilarities(some, depth=depth, iterations=MANY_DRAWS, seed=1)[pairs]
    closed, drawn = (
        np.abs(mean_dissimilarities(some, depth=depth, iterations=n, seed=2)[pairs] - truth).mean()
        for n in ("all", DRAWS)
    )
    return closed, drawn


def error_rows() -> Iterator[Row]:
    tables = {
        "vaginal": (read_table(VAGINAL).counts, 40),
        "gut": (read_table(GUT).counts, 20),
        "simulated soil": (wide_table(), 8),
    }
    for name, (counts, samples) in tables.items():
        for depth in DEPTHS:
            closed, drawn = errors(counts, depth, samples)
            yield Row(
                f"error of the closed form, {name}, depth {depth}",
                f"{closed:.1e}",
                f"{DRAWS} draws: {drawn:.1e}",
                f"{closed / drawn:.2f} of it",
                "0.5",
                closed <= drawn / 2,
            )


def rows() -> Iterator[Row]:
    yield from error_rows()
    with tempfile.TemporaryDirectory() as scratch:
        table = enlarged(18_000, Path(scratch) / "counts.biom")
        cost = command(*TWOWAY, "distance", table, "-o", Path(scratch) / "distances.npz")
    met = cost.cpu <= 15 and cost.memory_mb <= 1800
    yield Row("`twoway distance`, 18,000 samples", str(cost), "", "", "15 s, 1.8 GB", met)
