"""Memory and scratch space of mothur's route, on an alignment as large as SILVA's seed."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.harness import DATA, TWOWAY, Row
from twoway.clean.sequences import write_numbered
from twoway.references.reading import read_reference

GOLD = DATA / "reads/gold_reference"
SEED_SEQUENCES, COLUMNS = 8707, 50_000
#: Gold's columns of V4, and how many times as wide it is in SILVA.
V4, WIDER = slice(2263, 4052), 8
_LOGS = "results/run/logs/**/*.log"


def padded(aligned: str) -> str:
    """With gap columns after each of gold's, so that V4 and the whole are as wide as in SILVA."""
    parts = zip((aligned[: V4.start], aligned[V4], aligned[V4.stop :]), (6, WIDER, 6), strict=True)
    return "".join(("-" * (times - 1)).join(part) for part, times in parts).ljust(COLUMNS, "-")


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        gold = [bases for _, bases in read_reference(GOLD / "gold_nast.align.gz")]
        # Each copy differs in one column of V4, since repeated templates are dropped.
        copies = (
            s[:3000] + "A" + s[3001:] if n >= len(gold) else s
            for n, s in enumerate(islice(cycle(gold), SEED_SEQUENCES))
        )
        write_numbered(map(padded, copies), folder / "wide.fasta.gz")
        reference = {
            "alignment": "wide.fasta.gz",
            "sequences": str(GOLD / "gold.fasta.gz"),
            "taxonomy": str(GOLD / "gold.tax.gz"),
            "species": [],
        }
        for trim in (True, False):
            settings = {
                "reference": reference,
                "clean": {"trim_reference": trim},
                "otus": {"method": "opti"},
            }
            (folder / "config.yaml").write_text(json.dumps(settings))
            for step, (memory, disk) in _peaks(folder).items():
                work = f"{step}, 50,000 columns, trim_reference {str(trim).lower()}"
                yield Row(work, f"{memory:,} MB of memory, {disk:,} MB of scratch", "", "")


def _peaks(folder: Path) -> dict[str, tuple[int, int]]:
    """The most that each step holds, with the programs that it starts."""
    (scratch := folder / "scratch").mkdir(exist_ok=True)
    words = ["run", "--reads", DATA / "reads/miseq_sop", "--config", "config.yaml", "--cores", "1"]
    peaks: dict[str, tuple[int, int]] = {}
    with psutil.Popen(
        [*TWOWAY, *words, "--", "otus/counts.tsv"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error, OSError, ValueError):
                log = max(folder.glob(_LOGS), key=os.path.getmtime)
                step = log.read_text().partition("twoway step ")[2].partition(" ")[0]
                memory = sum(p.memory_full_info().pss for p in run.children(recursive=True))
                disk = sum(file.stat().st_size for file in scratch.rglob("*"))
                now = memory >> 20, disk >> 20
                peaks[step] = tuple(map(max, now, peaks.get(step, now)))
            with suppress(psutil.TimeoutExpired):
                run.wait(0.3)
    if run.returncode:
        raise RuntimeError(max(folder.glob(_LOGS), key=os.path.getmtime).read_text())
    return {
        s: peaks[s] for s in ("prepare_alignment", "plan_cleaning", "align_reads") if s in peaks
    }
