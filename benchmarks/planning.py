"""How a dry run grows with the number of runs, before the downloads and before the cleaning."""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from benchmarks.harness import DATA, ROOT, Cost, Row, command

SIZES = (1_600, 16_000)
BATCH = 16  # samples in a cleaning job: what auto gives for runs of 30,000 reads
STAGES = {"download": "download_runs", "cleaning": "denoise_reads"}


def rows() -> Iterable[Row]:
    few, many = (_dry_runs(size) for size in SIZES)
    for stage in STAGES:
        (small, small_jobs), (large, jobs) = few[stage], many[stage]
        growth = large.cpu / small.cpu
        yield Row(
            f"dry run with {stage} to do: {SIZES[1]:,} runs against {SIZES[0]:,}",
            f"{large} ({jobs:,} jobs)",
            f"itself: {small} ({small_jobs:,} jobs)",
            f"{growth:.1f} times the CPU time",
            "at most 12 times, under 1 GB",
            growth <= 12 and large.memory_mb < 1000,
        )


def _dry_runs(size: int) -> dict[str, tuple[Cost, int]]:
    """The cost and the number of jobs. Checkpoints hide later jobs, so those are really run."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        config = _study(Path(scratch), size, out)
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
        snakemake += ["--configfile", str(config), "--cores", "1"]

        def dry_run(stage: str) -> tuple[Cost, int]:
            said = subprocess.run(
                [*snakemake, "-n"], cwd=scratch, capture_output=True, text=True
            ).stdout
            jobs = dict(re.findall(r"^(\w+) +(\d+)$", said, re.MULTILINE))
            assert int(jobs[STAGES[stage]]) >= size / 100
            return command(*snakemake, "-n", cwd=Path(scratch)), int(jobs["total"])

        command(*snakemake, "fetch/batches.json", cwd=Path(scratch))
        found = {"download": dry_run("download")}
        # Marking the batches as done leaves their work to one job, which saves only start-ups.
        (out / "fetch/batches").mkdir()
        for batch in json.loads((out / "fetch/batches.json").read_text()):
            (out / f"fetch/batches/{batch}.done").touch()
        command(*snakemake, "clean/plan.json", cwd=Path(scratch))
        return found | {"cleaning": dry_run("cleaning")}


def _study(folder: Path, size: int, out: Path) -> Path:
    """A saved run table, a few real reads for each of its runs, and their config."""
    with gzip.open(min((DATA / "reads/miseq_sop").rglob("*R1*.fastq.gz")), "rt") as stream:
        reads = "".join(islice(stream, 1, 4 * 20))
    runs = [f"SRR{1_000_000 + number}" for number in range(size)]
    (folder / "runs").mkdir()
    for run in runs:
        (folder / f"runs/{run}.fastq").write_text(f"@{run}\n{reads}")
    lines = (f"{run},ILLUMINA,AMPLICON\n" for run in runs)
    (folder / "runs.csv").write_text("Run,Platform,LibraryStrategy\n" + "".join(lines))
    settings = {
        "output": str(out),
        "input": {"run_table": str(folder / "runs.csv")},
        "fetch": {"source": "ncbi", "local_runs": str(folder / "runs")},
        "clean": {"batch_size": BATCH},
        "reference": dict.fromkeys(("alignment", "sequences", "taxonomy"), "gold"),
    }
    (folder / "config.yaml").write_text(json.dumps(settings))
    return folder / "config.yaml"
