"""Subsampled Yue-Clayton distances, whole commands, beside mothur and vegan."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, ONE_THREAD, TWOWAY, Cost, Row, call, command
from twoway import yue_clayton
from twoway.counts import Counts
from twoway.formats.counts import write_counts_tsv, write_shared
from twoway.importing.read import read_table

DEPTH, DRAWS = 5000, 500
VAGINAL = DATA / "tables/momspi_greengenes/counts.tsv.gz"
GUT = DATA / "tables/kozich_mice/mice.shared"
VEGAN = """
x <- as.matrix(read.delim("counts.tsv", row.names = 1))
theta <- function(x, ...) vegan::designdist(x, "1-J/(A+B-J)", terms = "quadratic")
d <- vegan::avgdist(x, sample = {depth}, distfun = theta, iterations = {draws})
"""


def extrapolated(run: Callable[[int], Cost], few: int, more: int) -> float:
    """CPU seconds for all draws, from two short runs: their fixed cost counts only once."""
    short, long = run(few).cpu, run(more).cpu
    return short + (DRAWS - few) * (long - short) / (more - few)


def mothur_seconds(folder: Path) -> float:
    """mothur's time for all draws of the table that is in the folder as counts.shared."""
    batch = "#dist.shared(shared=counts.shared, calc=thetayc, subsample={}, iters={}, processors=1)"
    return extrapolated(lambda n: command("mothur", batch.format(DEPTH, n), cwd=folder), 1, 3)


def vegan_seconds(folder: Path) -> float:
    def run(draws: int) -> Cost:
        script = VEGAN.format(depth=DEPTH, draws=draws)
        return command(
            "Rscript", "-e", script.strip().replace("\n", ";"), cwd=folder, env=ONE_THREAD
        )

    return extrapolated(run, 2, 12)


def wide_table() -> Counts:
    """Simulated soil-like samples: six habitats with log-normal abundances, 40,000 features."""
    rng = np.random.default_rng(0)
    habitats = rng.normal(0, 1.5, 40_000) + rng.normal(0, 2, (6, 40_000))
    abundances = np.exp(habitats[rng.integers(6, size=300)] + rng.normal(0, 1, (300, 40_000)))
    reads = rng.multinomial(20_000, abundances / abundances.sum(axis=1, keepdims=True))
    return Counts.of(reads, (f"s{i}" for i in range(300)), (f"t{i}" for i in range(40_000)))


def ours(table: Path, folder: Path, iterations: int | str = "all") -> Cost:
    """The best of three runs, of which the first may have to compile."""
    words = (*TWOWAY, "distance", table, "--depth", DEPTH, "--iterations", iterations)
    words += ("--threads", 1, "-o", folder / "distances.tsv")
    return min((command(*words) for _ in range(3)), key=lambda cost: cost.cpu)


def compare(name: str, table: Path, targets: dict[str, int]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, counts = Path(scratch), read_table(table).counts
        write_counts_tsv(counts, folder / "counts.tsv")
        write_shared(counts, folder / "counts.shared")
        frame = counts.to_frame()
        costs = {
            "`twoway distance`": ours(table, folder),
            "`yue_clayton`": call(lambda: yue_clayton(frame, DEPTH), 3),
            f"`twoway distance --iterations {DRAWS}`": ours(table, folder, DRAWS),
        }
        mothur, vegan = mothur_seconds(folder), vegan_seconds(folder)
    for work, cost in costs.items():
        target = targets.get(work)
        yield Row(
            f"{work}, {name}",
            str(cost),
            f"mothur {mothur:,.0f}, vegan {vegan:,.0f} CPU s (extrapolated)",
            f"{mothur / cost.cpu:,.0f} and {vegan / cost.cpu:,.0f} times faster",
            f"{target:,} times mothur" if target else "",
            mothur / cost.cpu >= target if target else None,
        )


def rows() -> Iterator[Row]:
    targets = {"`twoway distance`": 5000, "`yue_clayton`": 20_000}
    yield from compare("momspi_greengenes", VAGINAL, targets)
    yield from compare("kozich_mice", GUT, {})
    with tempfile.TemporaryDirectory() as scratch:
        write_counts_tsv(wide_table(), Path(scratch) / "wide.tsv")
        yield from compare("300 × 40,000, simulated", Path(scratch) / "wide.tsv", {})
