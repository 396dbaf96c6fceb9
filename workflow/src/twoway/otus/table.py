"""The pooled stage: from cleaned batches to the OTU table, with an account of every sample."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from scipy import sparse

from twoway.clean.jobs import aligned_batches
from twoway.clean.losses import STEPS, check_losses, some
from twoway.clean.recipe import Reads
from twoway.clean.sequences import ungapped, write_fasta
from twoway.clean.sheet import Sample, read_samples
from twoway.counts import Counts
from twoway.files import atomic, read_json, write_json, write_tsv
from twoway.formats.counts import write_study
from twoway.metadata.controls import REASONS
from twoway.otus.cluster import cluster
from twoway.otus.controls import error_rate, main_taxa
from twoway.otus.pool import Pool, pool_batches, totals
from twoway.otus.taxonomy import name_otus
from twoway.references.naming import Namer

log = logging.getLogger(__name__)

_COLUMNS = [f"reads_{step}" for step in ("raw", *STEPS)]


def make_otus(
    sheet: Path,
    plan: Path,
    folder: Path,
    *,
    species: Path,
    mock: Path | None,
    method: str,
    cutoff: float,
    unwanted: Sequence[str],
    min_kept: float,
    seed: int,
    threads: int,
) -> None:
    samples, planned = read_samples(sheet), read_json(plan)
    pool = pool_batches(aligned_batches(plan), unwanted)
    account = _account(samples, pool)
    studied = {s.name: pool.reads[s.key] for s in samples if s.runs and s.role == "sample"}
    left = {step: sum(reads.steps[step] for reads in studied.values()) for step in ("raw", *STEPS)}
    log.info("reads left after each step:\n%s", account[_COLUMNS].to_string())
    paired = any(reads.paired for reads in studied.values())
    check_losses(left, min_kept, "pairs" if paired else planned["route"])

    clustered = partial(cluster, method=method, cutoff=cutoff, seed=seed, threads=threads)
    counts = totals(studied.values())
    with ThreadPoolExecutor(1) as aside:
        judged = aside.submit(_controls, samples, pool, mock, clustered)
        otus = clustered(counts)
    names = [f"Otu{number:0{len(str(len(otus)))}d}" for number in range(1, len(otus) + 1)]
    table = _table(studied, otus, names)
    naming = name_otus(otus, table, counts, pool.lineages, Namer.open(species))
    controls = judged.result()

    write_study(table, naming.taxonomy, folder, f"{cutoff:g}")
    write_tsv(naming.matches, folder / "species.tsv")
    with atomic(folder / "representatives.fasta") as draft:
        write_fasta(zip(names, (ungapped(otu[0]) for otu in otus), strict=True), draft)
    write_tsv(account, folder / "samples.tsv")
    write_tsv(controls, folder / "controls.tsv")
    notes = [*planned["notes"], *_notes(left, len(otus), studied, min_kept, controls)]
    notes += naming.notes
    facts = {"otus": len(otus), "sequences": len(counts), "reads": left, "notes": notes}
    write_json(facts, folder / "summary.json")


def _table(studied: Mapping[str, Reads], otus: Sequence[Sequence[str]], names: list[str]) -> Counts:
    otu_of = {sequence: number for number, otu in enumerate(otus) for sequence in otu}
    kept = {name: reads.counts for name, reads in studied.items() if reads.counts}
    rows = [row for row, counts in enumerate(kept.values()) for _ in counts]
    columns = [otu_of[sequence] for counts in kept.values() for sequence in counts]
    values = [count for counts in kept.values() for count in counts.values()]
    matrix = sparse.coo_array((values, (rows, columns)), (len(kept), len(otus)))
    return Counts.of(matrix, list(kept), names)


def _account(samples: Sequence[Sample], pool: Pool) -> pd.DataFrame:
    rows = []
    for sample in samples:
        left = pool.reads[sample.key].steps if sample.runs else dict.fromkeys(("raw", *STEPS), 0)
        lost = next((step for step, reads in left.items() if not reads), None)
        reason = sample.reason or REASONS.get(sample.role, "")
        if lost == "raw" and not reason:
            reason = "no read has its barcode" if sample.runs[0].barcode else "no reads in its file"
        elif lost and not reason:
            reason = f"all reads lost in {STEPS[lost]}"
        rows.append([sample.name, left["lineages"], sample.role, reason, *left.values()])
    table = pd.DataFrame(rows, columns=["sample", "reads", "role", "reason", *_COLUMNS])
    return table.set_index("sample")


def _controls(
    samples: Sequence[Sample], pool: Pool, mock: Path | None, clustered: Callable[..., list[Any]]
) -> pd.DataFrame:
    rows = []
    for sample in samples:
        if sample.runs and sample.role in REASONS:
            counts = pool.reads[sample.key].counts
            rate = error_rate(counts, mock) if counts and mock and sample.role == "mock" else None
            taxa = main_taxa(counts, pool.lineages)
            rows.append(
                [sample.name, sample.role, counts.total(), len(clustered(counts)), taxa, rate]
            )
    columns = ["sample", "role", "reads", "otus", "main_taxa", "error_rate"]
    return pd.DataFrame(rows, columns=columns).set_index("sample")


def _notes(
    left: Mapping[str, int],
    otus: int,
    studied: Mapping[str, Reads],
    min_kept: float,
    controls: pd.DataFrame,
) -> list[str]:
    notes = [f"Cleaning kept {left['lineages']:,} of {left['raw']:,} reads, in {otus:,} OTUs."]
    least = max(min_kept, left["lineages"] / left["raw"] / 2)
    poor = [name for name, r in studied.items() if r.counts.total() < least * r.steps["raw"]]
    if poor:
        notes.append(
            f"Samples that kept under {least:.0%} of their reads: {some(poor)}. "
            "samples.tsv shows in which step."
        )
    for name, control in controls.iterrows():
        note = f"The {REASONS[control['role']]} {name} has {control['reads']:,} reads"
        if pd.notna(control["error_rate"]):
            note += f" and an error rate of {control['error_rate']:.2g}"
        elif control["role"] == "mock":
            note += "; for its error rate, give its true sequences as reference.mock"
        notes.append(f"{note}.")
    return notes
