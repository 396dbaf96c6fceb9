"""Check that the analysis can work, settle the depth, and account for every sample."""

import logging

from twoway.distances.depth import subsample_table
from twoway.distances.stage import select
from twoway.feasibility import check_feasible
from twoway.run import Run
from twoway.settings import Settings

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings) -> None:
    counts = run.otus.counts
    selection = select(counts, settings.distances)
    least = None if selection.shallow else selection.depth
    check_feasible(selection.kept.totals, k=settings.model.k, depth=least)
    log.info("%s", selection)

    samples = run.otus.samples.convert_dtypes()
    reason = samples.pop("reason").astype("str").fillna(selection.dropped)
    samples.insert(1, "kept", samples.index.isin(selection.kept.samples))
    samples.insert(2, "reason", reason)
    run.samples = samples
    run.otus.subsampled = subsample_table(selection, settings.seed)
    run.distances.summary = {
        "engine": settings.distances.engine,
        "depth": selection.depth,
        "iterations": selection.iterations,
        "depth_chosen": settings.distances.depth == "auto" and counts.are_reads,
        "proportions": not counts.are_reads,
        "kept": len(selection.kept.samples),
        "shallow": selection.shallow,
        "failed_below": selection.failed_below,
        "dropped": len(selection.dropped),
        "notes": [selection.note],
    }
