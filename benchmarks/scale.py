"""Ten times the paper, from table to report; and the linear model far beyond that."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.harness import DATA, TWOWAY, Row, command
from twoway.counts import Counts
from twoway.formats.counts import write_biom
from twoway.importing.read import read_table


def enlarged(size: int, path: Path) -> Path:
    """A cohort of this size: real samples drawn again and again, each read anew 10,000 times."""
    real = read_table(DATA / "tables/momspi_greengenes/counts.tsv.gz").counts
    rng = np.random.default_rng(size)
    shares = real.proportions()[rng.choice(np.flatnonzero(real.totals >= 10_000), size)]
    reads = [rng.multinomial(10_000, row) for row in np.split(shares.data, shares.indptr[1:-1])]
    matrix = sparse.csr_array((np.concatenate(reads), shares.indices, shares.indptr), shares.shape)
    write_biom(Counts.of(matrix, (f"s{i}" for i in range(size)), real.features), path)
    return path


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        table, matrix = folder / "counts.biom", folder / "distances.npz"
        stages = {
            "distance": (table, "-o", matrix),
            "pcoa": (matrix, "-o", folder / "axes.tsv"),
            "tree": (matrix, "-o", folder / "tree.nwk"),
        }
        costs = []
        for size in (6000, 18_000):
            enlarged(size, table)
            costs.append(
                {stage: command(*TWOWAY, stage, *words) for stage, words in stages.items()}
            )
        for stage in stages:
            small, large = (cost[stage] for cost in costs)
            power = np.log(large.cpu / small.cpu) / np.log(3)
            yield Row(
                f"`twoway {stage}`, 18,000 samples",
                str(large),
                f"6,000 samples: {small}",
                f"grows as n^{power:.2f}",
                "n^2",
                round(power, 1) <= 2,
            )
        # One job at a time, so that the largest process is the peak of the whole run.
        cost = command(
            *TWOWAY, "run", "--table", table, "-k", 5, "--cores", 1, "--out", folder / "run"
        )
        yield Row(
            "table to report, 18,000 samples", str(cost), "", "", "8 GB", cost.memory_mb < 8000
        )
        enlarged(100_000, table)
        cost = command(
            *TWOWAY, "fit", table, "--model", "composition", "-k", 5, "-o", folder / "fit"
        )
        yield Row("`twoway fit --model composition`, 100,000 samples", str(cost), "", "")
