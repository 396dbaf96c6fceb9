"""The workflow's first steps on the table route, and the metadata step of every route."""

import logging
from pathlib import Path

import pandas as pd

from twoway.errors import TwowayError
from twoway.files import read_json, write_json, write_tsv
from twoway.formats.counts import write_study
from twoway.importing.metadata import read_metadata
from twoway.metadata.controls import REASONS, roles_in
from twoway.metadata.design import find_design
from twoway.metadata.joining import join_metadata
from twoway.metadata.spellings import near_duplicates, with_iso_dates
from twoway.names import listed
from twoway.study import Study

log = logging.getLogger(__name__)


def write_found(facts: pd.DataFrame, notes: list[str], path: Path) -> None:
    """Keep what an input says of its samples, and the notes on it, for `write_metadata`."""
    write_json({"samples": list(facts.index), "facts": facts.to_dict("list"), "notes": notes}, path)


def write_table_route(study: Study, stated: dict[str, str], folder: Path, found: Path) -> None:
    """Write the study without its controls, and samples.tsv with them."""
    counts = study.counts
    facts = join_metadata(counts.samples, study.metadata)
    own = roles_in(
        list(facts.columns), dict(zip(facts.index, facts.to_numpy().tolist(), strict=True))
    )
    roles = pd.Series(own | stated, dtype=str).reindex(counts.samples).fillna("sample")
    if (roles != "sample").all():
        raise TwowayError("every sample is marked as a control; check the role column")
    reads = counts.totals if counts.are_reads else None
    samples = pd.DataFrame({"reads": reads, "role": roles, "reason": roles.map(REASONS)})
    write_study(counts.take((roles == "sample").to_numpy()), study.taxonomy, folder)
    write_tsv(samples, folder / "samples.tsv")
    write_found(facts, study.notes, found)


def write_metadata(
    found: pd.DataFrame,
    notes: list[str],
    given: Path | None,
    design: dict[str, str | None],
    folder: Path,
) -> None:
    """Join the user's metadata to what came with the data, and report names that match nothing."""
    samples = found.index
    metadata, lacking, spare = found, [], []
    if given:
        table = _read_given(given, found)
        metadata = join_metadata(samples, table, found)
        lacking = list(samples.difference(table.index, sort=False))
        spare = list(table.index.difference(samples, sort=False))
    metadata, date_notes = with_iso_dates(metadata)
    notes = [
        *notes,
        *date_notes,
        *near_duplicates(metadata),
        *([f"Samples that the metadata lacks: {listed(lacking)}."] if lacking else []),
        *([f"Names in the metadata that match no sample: {listed(spare)}."] if spare else []),
    ]
    for note in notes:
        log.info("%s", note)
    summary = find_design(metadata, **design)._asdict()
    summary |= {"unmatched_samples": lacking, "unmatched_metadata": spare, "notes": notes}
    write_tsv(metadata, folder / "metadata.tsv")
    write_json(summary, folder / "summary.json")


def read_found(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """What `write_found` kept, or the archive's table of facts about its samples."""
    if path.suffix == ".tsv":
        return read_metadata(path), []
    found = read_json(path)
    samples = pd.Index(found["samples"], name="sample", dtype=str)
    return pd.DataFrame(found["facts"], samples, dtype=str), found["notes"]


def _read_given(path: Path, found: pd.DataFrame) -> pd.DataFrame:
    """The user's metadata, which may name samples as a column of `found` does: by run, say."""
    try:
        return read_metadata(path, found.index)
    except TwowayError:
        table = read_metadata(path)
        for _, column in found.items():
            aliases = column.str.split(";").explode()  # a merged sample has several runs
            aliases = aliases[aliases.isin(table.index)]
            if aliases.is_unique and len(aliases) > min(len(found), len(table)) / 2:
                named = table.rename(index=dict(zip(aliases, aliases.index, strict=True)))
                return named[~named.index.duplicated()]
        raise
