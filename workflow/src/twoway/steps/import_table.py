"""Read the user's table, and set its controls aside."""

from typing import Any

import pandas as pd

from twoway.errors import TwowayError
from twoway.importing.metadata import read_roles
from twoway.importing.read import read_abundances
from twoway.metadata.controls import REASONS, roles_in
from twoway.metadata.joining import join_metadata
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings, **frames: Any) -> None:
    """`frames` holds a table, taxonomy or metadata that is already in memory."""
    given = settings.input
    table: Any
    table, taxonomy, metadata = (
        frames.get(name, run.input(name, getattr(given, name)))
        for name in ("table", "taxonomy", "metadata")
    )
    study = read_abundances(table, given.samples_in, given.label, taxonomy, metadata, given.rank)
    counts = study.counts
    found = join_metadata(counts.samples, study.metadata)
    rows = dict(zip(found.index, found.to_numpy().tolist(), strict=True))
    stated = roles_in(list(found.columns), rows) | read_roles(metadata, counts.samples)
    roles = pd.Series(stated, dtype=str).reindex(counts.samples).fillna("sample")
    if (roles != "sample").all():
        raise TwowayError("every sample is marked as a control; check the role column")
    reads = counts.totals if counts.are_reads else None
    run.otus.save_table(counts.take((roles == "sample").to_numpy()), study.taxonomy)
    run.otus.samples = pd.DataFrame({"reads": reads, "role": roles, "reason": roles.map(REASONS)})
    run.metadata.save_found(found, study.notes)
