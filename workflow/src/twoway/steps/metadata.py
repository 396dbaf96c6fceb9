"""Join the user's metadata to what came with the data, and find the study's design in it."""

import logging
from typing import Any

from twoway.importing.metadata import read_metadata_for
from twoway.metadata.design import check_question, find_design, with_distinct_subjects
from twoway.metadata.joining import join_metadata
from twoway.metadata.spellings import with_iso_dates, with_one_spelling
from twoway.names import listed
from twoway.run import Run
from twoway.settings import Settings

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings, **frames: Any) -> None:
    """`frames` holds the metadata if that is already in memory."""
    given = frames.get("metadata", run.input("metadata", settings.input.metadata))
    if settings.route == "archive":
        found, notes = run.fetch.metadata.fillna(""), list[str]()
    else:
        found, notes = run.metadata.load_found()
    samples = found.index
    metadata, lacking, spare = found, [], []
    if given is not None:
        table = read_metadata_for(given, found, settings.input.objects)
        metadata = join_metadata(samples, table, found)
        lacking = list(samples.difference(table.index, sort=False))
        spare = list(table.index.difference(samples, sort=False))
    metadata, spelling_notes = with_one_spelling(metadata)
    design = find_design(metadata, **dict(settings.design))
    metadata, subject_notes = with_distinct_subjects(metadata, design.subject)
    metadata, date_notes = with_iso_dates(metadata, design.subject)
    check_question(metadata, settings.statistics.outcome, settings.statistics.adjust)
    notes = [
        *notes,
        *subject_notes,
        *date_notes,
        *spelling_notes,
        *([f"Samples that the metadata lacks: {listed(lacking)}."] if lacking else []),
        *([f"Names in the metadata that match no sample: {listed(spare)}."] if spare else []),
    ]
    for note in notes:
        log.info("%s", note)
    summary = design._asdict()
    summary |= {"unmatched_samples": lacking, "unmatched_metadata": spare, "notes": notes}
    run.metadata.table = metadata
    run.metadata.summary = summary
