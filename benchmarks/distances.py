"""Subsampled Yue-Clayton distances, whole commands, beside mothur and vegan."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, ONE_THREAD, TWOWAY, Cost, Row, call, command
from twoway import read_counts, yue_clayton
from twoway.counts import Counts
from twoway.formats.counts import write_counts_tsv, write_shared
from twoway.importing.read import read_table

DEPTH, DRAWS = 5000, 500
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


def ours(table: Path, folder: Path, threads: int = 1) -> Cost:
    """The best of three runs, of which the first may have to compile."""
    words = (*TWOWAY, "distance", table, "--depth", DEPTH, "--iterations", DRAWS)
    words += ("--threads", threads, "-o", folder / "distances.tsv")
    return min((command(*words) for _ in range(3)), key=lambda cost: cost.wall)


def compare(name: str, table: Path, targets: dict[str, int]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        counts = read_table(table).counts
        write_counts_tsv(counts, folder / "counts.tsv")
        write_shared(counts, folder / "counts.shared")
        cost = ours(table, folder)
        for peer, seconds in (("mothur", mothur_seconds), ("vegan", vegan_seconds)):
            theirs, target = seconds(folder), targets.get(peer)
            yield Row(
                f"`twoway distance`, {name}",
                str(cost),
                f"{peer} {theirs:,.0f} CPU s (extrapolated)",
                f"{theirs / cost.cpu:,.0f} times faster",
                f"{target} times" if target else "",
                theirs / cost.cpu >= target if target else None,
            )


def rows() -> Iterator[Row]:
    vaginal = DATA / "tables/momspi_greengenes/counts.tsv.gz"
    yield from compare("momspi_greengenes", vaginal, {"mothur": 1000, "vegan": 40})
    yield from compare("kozich_mice", DATA / "tables/kozich_mice/mice.shared", {"vegan": 10})
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_counts_tsv(wide_table(), folder / "wide.tsv")
        yield from compare("300 × 40,000, simulated", folder / "wide.tsv", {"vegan": 10})
    yield from thread_rows(vaginal)


def thread_rows(vaginal: Path) -> Iterator[Row]:
    """Wall times, which need an idle machine."""
    with tempfile.TemporaryDirectory() as scratch:
        one, two = (ours(vaginal, Path(scratch), threads) for threads in (1, 2))
    peak = one.memory_mb or np.inf
    yield Row("memory, momspi_greengenes", f"{peak:.0f} MB", "", "", "600 MB", peak < 600)
    gain = one.wall / two.wall
    yield Row(
        "two threads, whole command",
        str(two),
        f"one: {one}",
        f"{gain:.2f} times",
        "1.6",
        gain >= 1.6,
    )
    table = read_counts(vaginal)
    one, two = (call(lambda n=n: yue_clayton(table, DEPTH, DRAWS, threads=n), 2) for n in (1, 2))
    yield Row(
        "two threads, `yue_clayton`", str(two), f"one: {one}", f"{one.wall / two.wall:.2f} times"
    )
