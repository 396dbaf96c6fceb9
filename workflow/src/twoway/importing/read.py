"""Reading any table of counts or proportions."""

import logging
import os
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing import mothur_formats
from twoway.importing.grid import read_grid, read_records
from twoway.importing.metadata import read_metadata
from twoway.importing.orientation import samples_are_rows
from twoway.importing.spreadsheet import read_spreadsheet
from twoway.importing.stacked import take_one_rank
from twoway.importing.taxonomy import read_taxonomy
from twoway.importing.units import settle_units
from twoway.metadata.joining import join_metadata
from twoway.names import listed
from twoway.study import Study
from twoway.taxonomy.ranks import collapse, complete
from twoway.text import first_bytes

log = logging.getLogger(__name__)

Location = str | os.PathLike[str]

_NOT_ABUNDANCES = {  # by their first headings
    "representativesequence total$": "a count table with no samples; make it with a group file",
    r"(\w+ )?rankid ": "a tax.summary file, which stacks all ranks; give the .shared file, "
    "with the .cons.taxonomy file as the taxonomy",
    ".* newestreads": "Bracken's report on one sample; join the reports with "
    "combine_bracken_outputs.py",
    "perc totall ": "a Kraken report, which stacks all ranks; give a table from kraken-biom, "
    "combine_mpa.py or combine_bracken_outputs.py",
}


def read_table(
    path: Location,
    *,
    samples_in: str = "auto",
    label: str | float = "auto",
    taxonomy: Location | None = None,
    metadata: Location | None = None,
    rank: str | None = None,
) -> Study:
    """Read a table in any supported format, with its taxonomy and metadata if given.

    `samples_in` is rows or columns, for a table that does not show which. `label` picks among the
    tables of a .shared file. `rank` sums the features of each phylum, genus and so on.
    """
    study = read_abundances(Path(path), samples_in, str(label), taxonomy, metadata, rank)
    if metadata:
        given = read_metadata(Path(metadata), study.counts.samples)
        study.metadata = join_metadata(study.counts.samples, given, study.metadata)
    return study


def read_abundances(
    path: Path,
    samples_in: str,
    label: str,
    taxonomy: Location | None,
    metadata: Location | None,
    rank: str | None,
) -> Study:
    """As `read_table`, but the metadata only helps to tell samples from features."""
    if samples_in not in ("auto", "rows", "columns"):
        raise TwowayError(f"--samples-in must be rows or columns, not {samples_in!r}")
    if rank not in (None, *RANKS):
        raise TwowayError(f"the rank must be one of {', '.join(RANKS)}, not {rank!r}")
    study, is_spreadsheet = _read_format(path, samples_in, label, taxonomy, metadata)
    take_one_rank(path, study, rank)
    if is_spreadsheet:
        settle_units(path, study)
    features = study.counts.features
    if taxonomy:
        study.taxonomy = read_taxonomy(Path(taxonomy), features)
        if unknown := list(features.difference(study.taxonomy.index, sort=False)):
            study.notes.append(f"Features that the taxonomy lacks: {listed(unknown)}.")
    study.taxonomy = complete(study.taxonomy, features)
    if rank:
        if (study.taxonomy[rank] == "").all():
            raise TwowayError(f"{path}: no feature's {rank} is known; give a taxonomy that has it")
        study.counts, study.taxonomy = collapse(study.counts, study.taxonomy, rank)
    if (study.taxonomy == "").all(axis=None):
        study.taxonomy = None
    if study.metadata is not None:
        stated = study.metadata.loc[:, (study.metadata != "").any()]
        study.metadata = None if stated.empty else stated
    for note in study.notes:
        log.info("%s", note)
    return study


def read_centres(path: Location) -> Study:
    """A table of centres or sources, which are its rows unless its names show otherwise."""
    try:
        return read_table(path)
    except TwowayError:
        return read_table(path, samples_in="rows")


def read_counts(
    path: Location,
    *,
    samples_in: str = "auto",
    label: str | float = "auto",
    taxonomy: Location | None = None,
    metadata: Location | None = None,
    rank: str | None = None,
) -> pd.DataFrame:
    """The values of `read_table`, as a sparse DataFrame with samples in rows."""
    return read_table(
        path, samples_in=samples_in, label=label, taxonomy=taxonomy, metadata=metadata, rank=rank
    ).counts.to_frame()


def _read_format(
    path: Path, samples_in: str, label: str, taxonomy: Location | None, metadata: Location | None
) -> tuple[Study, bool]:
    """The table, and whether it is a spreadsheet, in which people mix other numbers with counts."""
    start = first_bytes(path)
    is_hdf5 = start.startswith(b"\x89HDF")
    if is_hdf5 or re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', start):
        from twoway.importing.biom_format import read_biom

        return read_biom(path, is_hdf5=is_hdf5), False
    if b"#Compressed Format" in start[:30]:
        return mothur_formats.read_compressed_count_table(path), False
    grid = read_grid(path, sheet="count|otu|asv|abund|feature")
    if mothur_formats.is_shared(grid):
        return mothur_formats.read_shared(grid, label), False
    for pattern, what in _NOT_ABUNDANCES.items():
        if re.match(pattern, " ".join(map(headings.plain, grid.header[:8]))):
            raise TwowayError(f"{path}: this is {what}")

    def orient(rows: Sequence[str], columns: Sequence[str], text: Sequence[str]) -> bool:
        if samples_in != "auto":
            return samples_in == "rows"
        return samples_are_rows(
            path, rows, columns, text, lambda: _names_in(metadata), lambda: _names_in(taxonomy)
        )

    return read_spreadsheet(grid, orient), True


def _names_in(path: Location | None) -> set[str]:
    """The names of the rows in a file of metadata or taxonomy."""
    if not path:
        return set()
    header, rows = read_records(Path(path), sheet="meta|sample|tax")
    key = headings.find(header, headings.SAMPLE, headings.FEATURE) or header[0]
    return {cells[header.index(key)] for _, cells in rows}
