"""Read the user's table, and set its controls aside."""

import logging
from typing import Any

import pandas as pd

from twoway.errors import TwowayError
from twoway.importing.metadata import read_metadata_rows
from twoway.importing.read import read_abundances
from twoway.metadata.controls import REASONS, roles_in
from twoway.metadata.joining import join_metadata
from twoway.references.tables import TableNamer
from twoway.run import Run
from twoway.settings import Settings

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings, **frames: Any) -> None:
    """`frames` holds a table, taxonomy or metadata that is already in memory."""
    given = settings.input
    table: Any
    table, taxonomy, metadata = (
        frames.get(name, run.input(name, getattr(given, name)))
        for name in ("table", "taxonomy", "metadata")
    )
    namer = TableNamer(settings)
    study = read_abundances(table, taxonomy, metadata, given, namer=namer)
    assert study.layout
    layout = study.layout.lines()
    log.info("%s", "\n".join(layout))
    counts = study.counts
    found = join_metadata(counts.samples, study.metadata)
    rows = dict(zip(found.index, found.to_numpy().tolist(), strict=True))
    columns, by_sample = (
        ([], {})
        if metadata is None
        else read_metadata_rows(metadata, counts.samples, given.objects)
    )
    stated = roles_in(list(found.columns), rows) | roles_in(columns, by_sample)
    roles = pd.Series(stated, dtype=str).reindex(counts.samples).fillna("sample")
    if (roles != "sample").all():
        raise TwowayError("every sample is marked as a control; check the role column")
    reads = counts.totals if counts.are_reads else None
    run.otus.save_table(counts.take((roles == "sample").to_numpy()), study.taxonomy)
    run.otus.species, run.provenance.unreachable = namer.matches, namer.unreachable or None
    run.otus.samples = pd.DataFrame({"reads": reads, "role": roles, "reason": roles.map(REASONS)})
    aside = [f"Not read as abundances: {study.layout.left_out()}."] * bool(study.layout.set_aside)
    run.metadata.save_found(found, [*aside, *study.notes, *namer.notes], layout)
