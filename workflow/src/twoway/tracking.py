"""Source tracking, from the user's table and metadata to its files."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from twoway.files import write_tsv
from twoway.importing.metadata import read_metadata
from twoway.importing.read import read_table
from twoway.importing.sources import Source
from twoway.metadata.design import find_design
from twoway.metadata.sources import find_sources
from twoway.metadata.spellings import with_iso_dates
from twoway.models.sources import Tracked, track_sources
from twoway.names import listed
from twoway.outputs import output_folder
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from twoway.figures.drawing import Drawing

log = logging.getLogger(__name__)

_TABLES = ("shares", "intervals", "taxa", "sources", "samples")
FILES = [f"{name}.tsv" for name in _TABLES]


@dataclass(frozen=True, repr=False)
class SourceShares(Tracked):
    """What `twoway.sources` finds."""

    time: pd.Series | None = None
    subject: pd.Series | None = None

    def __repr__(self) -> str:
        return repr(self.shares.round(3))

    def figure(self) -> "Figure":
        """The shares as stacked bars, over time if the metadata has it."""
        return self._drawing().figure()

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write what `twoway sources` writes."""
        with output_folder(Path(folder), expected=FILES) as draft:
            self.write(draft)

    def write(self, folder: Path) -> None:
        from twoway.figures.export import save

        for name in _TABLES:
            write_tsv(getattr(self, name), folder / f"{name}.tsv")
        save(self._drawing(), folder / "shares")

    def _drawing(self) -> "Drawing":
        from twoway.figures.sources import source_shares

        return source_shares(self.shares, self.time, self.subject)


def sources(
    table: Source,
    metadata: Source,
    *,
    taxonomy: "Source | None" = None,
    role: str | None = None,
    sources: str | Sequence[str] = (),
    sinks: str | Sequence[str] = (),
    env: str | None = None,
    id: str | None = None,
    time: str | None = "auto",
    subject: str | None = "auto",
    **options: Any,
) -> SourceShares:
    """Each sink's shares of known sources, and of `other`, with 90% intervals.

    Parameters
    ----------
    table, metadata, taxonomy : paths or DataFrames.
    role : the column that tells sources from sinks; by default `SourceSink`.
    sources, sinks : its values for each; by default "source" and "sink".
    env : the column that names a sample's source; by default `Env`.
    id : the column that ties sinks to their own sources; by default `id`.
    time, subject : the columns that order the figure.
    options : how to read the table, as for `read_counts`.
    """
    study = read_table(table, taxonomy=taxonomy, metadata=metadata, **options)
    counts, described = study.counts, study.metadata
    assert described is not None
    design = find_sources(
        described, role=role, sources=_values(sources), sinks=_values(sinks), env=env, id=id
    )
    stated = read_metadata(metadata, counts.samples).index
    if absent := list(stated.difference(counts.samples, sort=False)):
        design.notes.append(f"Names in the metadata that match no sample: {listed(absent)}.")
    names = readable_names(counts, complete(study.taxonomy, counts.features))
    found = track_sources(counts, design, names)
    for note in found.notes:
        log.warning("%s", note)

    sunk = with_iso_dates(described.loc[found.shares.index])[0]
    columns = find_design(sunk, subject=subject, time=time, batch=None)
    people = sunk[columns.subject] if columns.subject else None
    if people is None and subject == "auto":
        people = found.samples["id"]
    return SourceShares(
        **vars(found), time=sunk[columns.time] if columns.time else None, subject=people
    )


def _values(given: str | Sequence[str]) -> list[str]:
    return [
        str(value)
        for value in (given.split(",") if isinstance(given, str) else given)
        if value != ""
    ]
