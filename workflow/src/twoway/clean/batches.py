"""Grouping samples into jobs, so that later samples leave earlier groups as they were."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from twoway.clean.flowgrams import lookup_for
from twoway.clean.recipe import Run, fingerprint
from twoway.reads.sff import sff_header

Samples = Mapping[str, Sequence[Run]]

#: A few hours of denoising, or half an hour of joining pairs.
_BATCH_READS = 500_000
#: Half a minute, beside which starting a job costs little.
_ASV_BATCH_READS = 8_000_000
_BATCH_SAMPLES = 100
_MOST_THREADS = 4


def group(
    samples: Samples, earlier: Mapping[str, list[str]], size: int | str, route: str
) -> dict[str, list[str]]:
    """The keys of each batch's samples, by its name. New samples only ever form new batches."""
    batches = {name: [key for key in keys if key in samples] for name, keys in earlier.items()}
    placed = {key for keys in batches.values() for key in keys}
    # In the order of their files, so that few jobs have to split each multiplexed one.
    new = sorted(set(samples) - placed, key=lambda key: (samples[key][0].digest, key))
    groups: list[list[str]] = []
    load = 0.0
    for key in new:
        reads = sum(map(own_reads, samples[key]))
        most = _ASV_BATCH_READS if route == "asv" else _BATCH_READS
        weight = 1 / size if isinstance(size, int) else max(reads / most, 1 / _BATCH_SAMPLES)
        if not groups or load + weight > 1 + 1e-9:
            groups.append([])
            load = 0
        groups[-1].append(key)
        load += weight
    for number, keys in enumerate(groups, len(batches) + 1):
        batches[f"{number:03d}_{fingerprint(keys)[:8]}"] = keys
    return batches


def own_reads(run: Run) -> float:
    """The sheet counts a multiplexed file's reads only as a whole."""
    return run.reads / max(len(run.barcodes), 1)


def needs(runs: Sequence[Run], route: str) -> dict[str, Any]:
    """What a batch's jobs need: threads, lookup tables, and megabytes and CPU minutes to trim."""
    sizes = sorted(map(own_reads, runs), reverse=True)
    threads = min(len(runs), _MOST_THREADS)
    held = max((run.reads for run in runs if len(run.barcodes) > 1), default=0)
    lookups: set[str] = set()
    if route == "flowgrams":
        for run in runs:
            known = [sff_header(Path(run.file1)).flows] if run.format == "sff" else [400, 800]
            lookups.update(map(lookup_for, known))
        # Denoising compares all pairs of a run's flowgrams.
        memory = sum(0.02 * n + 2e-6 * n**2 for n in sizes[:threads])
        minutes = [1e-4 * n + 2e-8 * n**2 for n in sizes]
    elif route == "asv":
        memory = sum(0.0015 * min(n, 500_000) for n in sizes[:threads])
        minutes = [1e-6 * n for n in sizes]  # unpacking an .sra file takes most of this
    else:
        memory = sum(0.003 * n for n in sizes[:threads])
        minutes = [3e-5 * n for n in sizes]
    return {
        "threads": threads,
        "lookups": sorted(lookups),
        "trim_mb": round(memory + 0.006 * held),
        "trim_minutes": round(max(sum(minutes) / threads, *minutes) + 1e-5 * held),
    }
