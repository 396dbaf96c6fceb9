"""Reading any table of counts or proportions: its format's reader, then the same checks for all."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from twoway import headings
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing import frames
from twoway.importing.companions import Companions
from twoway.importing.grid import R_SIGNATURES, Grid, read_grid
from twoway.importing.metadata import read_metadata
from twoway.importing.numbers import Block
from twoway.importing.selection import select
from twoway.importing.sources import SHEETS, Source, path_of
from twoway.importing.spreadsheet import read_spreadsheet
from twoway.importing.table import Orientation, Table
from twoway.importing.taxa import check_rank, one_rank, without_host
from twoway.importing.taxonomy import read_taxonomy, taxonomy_in
from twoway.importing.tools import exports, mothur, profilers
from twoway.importing.units import in_units
from twoway.metadata.joining import join_metadata
from twoway.names import listed
from twoway.settings.inputs import Input
from twoway.settings.parsing import parse_settings
from twoway.study import Layout, Study
from twoway.taxonomy.ranks import collapse, complete
from twoway.text import first_bytes

log = logging.getLogger(__name__)

#: Each returns None for a grid that is not in its format.
_READERS = (
    mothur.read_shared,
    mothur.read_count_table,
    profilers.read_clades,
    profilers.read_emu,
    profilers.read_taxpasta,
    profilers.read_bracken,
    exports.read_bar_plot,
    exports.read_long,
)
_NOT_ABUNDANCES = {  # by their first headings
    r"(\w+ )?rankid ": "a tax.summary file, which stacks all ranks; give the .shared file, "
    "with the .cons.taxonomy file as --taxonomy",
    ".* newestreads": "Bracken's report on one sample; join the reports with "
    "combine_bracken_outputs.py",
    r"cladename (\w+ )?relativeabundance": "MetaPhlAn's profile of one sample; join the profiles "
    "with merge_metaphlan_tables.py",
    "perc totall ": "a Kraken report, which stacks all ranks; give a table from kraken-biom, "
    "combine_mpa.py or combine_bracken_outputs.py",
}


def read_table(
    table: Source,
    *,
    taxonomy: "Source | None" = None,
    metadata: "Source | None" = None,
    **options: Any,
) -> Study:
    """Read a table in any supported format, with its taxonomy and metadata if given.

    Each of the three is a path or a DataFrame. `options` are the `input` settings on layout.
    """
    given = parse_settings({"input": options}, origin="the options").input
    study = read_abundances(table, taxonomy, metadata, given)
    if metadata is not None:
        described = read_metadata(metadata, study.counts.samples, given.objects)
        study.metadata = join_metadata(study.counts.samples, described, study.metadata)
    assert study.layout
    log.info("%s", "\n".join([*study.layout.lines(), *study.notes]))
    return study


def read_counts(
    path: Source,
    *,
    taxonomy: "Source | None" = None,
    metadata: "Source | None" = None,
    **options: Any,
) -> pd.DataFrame:
    """A table in any supported format, as a sparse DataFrame with samples in rows.

    The options are those of `twoway import`, such as `samples_in`, `rank` and `set_aside`.
    """
    return read_table(path, taxonomy=taxonomy, metadata=metadata, **options).counts.to_frame()


def read_centres(source: Source) -> Study:
    """A table of centres or sources, which are its rows unless its names show otherwise."""
    return read_abundances(source, None, None, Input(), usual="rows")


def read_abundances(
    source: Source,
    taxonomy: "Source | None",
    metadata: "Source | None",
    options: Input,
    usual: Orientation | None = None,
    namer: Callable[[Counts, pd.DataFrame, pd.Series | None], pd.DataFrame] | None = None,
) -> Study:
    """As `read_table`, but the metadata only helps to understand the table, and is not joined.

    `usual` is for tables that have no options: the orientation to assume.
    `namer` completes the lineages from the features' sequences, before any are summed by rank.
    """
    known = Companions(taxonomy, metadata, options.objects)
    table = _read_format(source, options, known, usual)
    table.may_ask = usual is None
    found = select(table, options, known)
    rank = one_rank(table, found, options)
    notes = [*table.notes, *([f"Empty cells read as 0: {found.blanks:,}."] if found.blanks else [])]
    found.counts = in_units(table, found.counts, options.units)

    lineages = taxonomy_in(found.about_features)
    if taxonomy is not None:
        lineages = read_taxonomy(taxonomy, found.counts.features, known.objects)
        if unknown := list(found.counts.features.difference(lineages.index, sort=False)):
            notes.append(f"Features that the taxonomy lacks: {listed(unknown)}.")
    lineages = complete(lineages, found.counts.features)
    if "host" not in options.keep:
        lineages = lineages[without_host(table, found, lineages, options)]
    counts = found.counts
    column = headings.find(found.about_features.columns, headings.SEQUENCE)
    sequences = found.about_features[column] if column else None
    if namer:
        lineages = namer(counts, lineages, sequences)
    taxa = tuple(counts.features)
    if options.rank in RANKS:
        share = check_rank(table, counts, lineages, options)
        (counts, lineages), sequences = collapse(counts, lineages, options.rank), None
        rank = (
            f"summed into {len(counts.features):,} by {options.rank}; {share:.0%} is unnamed there"
        )

    units: Any = "reads" if counts.are_reads else "proportions"
    shape = (table.samples_in, table.name_column, len(counts.samples), taxa)
    layout = Layout(table.format, *shape, found.set_aside, units, rank)
    stated = found.metadata.loc[:, (found.metadata != "").any()]
    return Study(
        counts,
        taxonomy=None if (lineages == "").all(axis=None) else lineages,
        metadata=None if stated.empty else stated,
        notes=notes,
        sequences=sequences,
        layout=layout,
    )


def _read_format(
    source: Source, options: Input, known: Companions, usual: Orientation | None
) -> Table:
    if isinstance(source, pd.DataFrame):
        return _read_grid(frames.grid_of(source, "the table"), options, known, "rows")
    path = path_of(source)
    if path is None:
        raise TwowayError(f"the table must be a path or a DataFrame, not {type(source).__name__}")
    start = first_bytes(path)
    if start.startswith(R_SIGNATURES):
        return _read_r(path, options, known, usual)
    is_hdf5 = start.startswith(b"\x89HDF")
    if is_hdf5 or re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', start):
        from twoway.importing.tools.biom import read_biom

        return read_biom(path, is_hdf5=is_hdf5)
    if b"#Compressed Format" in start[:30]:
        return mothur.read_compressed_count_table(path)
    grid = read_grid(path, SHEETS["counts"], known.objects, options.name_column)
    return _read_grid(grid, options, known, usual)


def _read_grid(grid: Grid, options: Input, known: Companions, usual: Orientation | None) -> Table:
    for pattern, what in _NOT_ABUNDANCES.items():
        if re.match(pattern, " ".join(map(headings.plain, grid.header[:8]))):
            raise TwowayError(f"{grid.path}: this is {what}")
    for reader in () if options.name_column else _READERS:
        table = reader(grid, options)
        if table and (not table.samples_in or options.samples_in in ("auto", table.samples_in)):
            return table
    return read_spreadsheet(grid, options, known, usual)


def _read_r(path: Path, options: Input, known: Companions, usual: Orientation | None) -> Table:
    def is_numeric(frame: pd.DataFrame) -> bool:
        return sum(kind.kind in "iuf" for kind in frame.dtypes) > max(frame.shape[1] / 2, 1)

    name, parts = frames.r_object(path, "counts", known.objects, is_numeric)
    counts: Any = parts.counts
    kind = f"{parts.kind} ({name})" if name else parts.kind
    if parts.is_plain:
        return replace(_read_grid(frames.grid_of(counts, path), options, known, usual), format=kind)
    block = Block.of(counts.to_numpy(float), counts.index, counts.columns)
    about = frames.as_text(parts.taxonomy, counts.columns)
    if parts.sequences is not None:
        about["sequence"] = parts.sequences.reindex(counts.columns).fillna("").tolist()
    return Table(path, kind, block, frames.as_text(parts.metadata, counts.index), about)
