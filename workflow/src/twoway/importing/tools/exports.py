"""Tables that analysis programs export."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import Grid, is_number
from twoway.importing.numbers import Block, read_block
from twoway.importing.table import Table, read_wide
from twoway.settings.inputs import Input
from twoway.taxonomy import lineages

_AMOUNT = re.compile(r"(relative|rel|read)?(abundance|count|read|value|freq|frequency)s?|n")
_FEATURES = (headings.FEATURE, headings.LINEAGE, *map(re.compile, reversed(headings.RANKS)))


def read_bar_plot(grid: Grid, _: Input) -> Table | None:
    """The CSV of a QIIME 2 bar plot: `index`, lineages of one length, and then the metadata."""
    header = grid.header
    if header[0] != "index" or not any(map(lineages.is_lineage, header[1:4])):
        return None
    depth = header[1].count(";")

    def is_taxon(heading: str) -> bool:
        is_named = depth or lineages.is_lineage(heading) or heading == "Unassigned"
        return bool(is_named and heading.count(";") == depth)

    end = next((at for at in range(1, len(header)) if not is_taxon(header[at])), len(header))
    if end == 1 or any(lineages.is_lineage(heading) for heading in header[end:]):
        return None
    return read_wide(grid, "a QIIME 2 bar plot's table", "rows", 0, range(end, len(header)))


def read_long(grid: Grid, _: Input) -> Table | None:
    """A row for each sample and feature, as phyloseq's psmelt makes."""
    header = grid.header
    amount, sample = headings.find(header, _AMOUNT), headings.find(header, headings.SAMPLE)
    feature = amount and sample and headings.find(header, *_FEATURES)
    if not (amount and sample and feature):
        return None
    if all(map(is_number, grid.column(header.index(sample)))):
        names = [cells[header.index(feature)] for _, cells in grid.fitted()]
        if len(set(names)) == len(names):  # a row for each feature: Sample and N are two samples
            return None
    others = [at for at, heading in enumerate(header) if heading != amount]
    block, text = read_block(grid, header.index(sample), others)
    block.check(grid.path)
    rows, samples = pd.factorize(pd.Index(block.rows))
    columns, features = pd.factorize(text[feature])
    for at in np.flatnonzero(pd.MultiIndex.from_arrays([rows, columns]).duplicated())[:1]:
        raise TwowayError(
            f"{grid.path}: sample {samples[rows[at]]!r} has two rows for "
            f"{features[columns[at]]!r}; sum them, add a column of OTU identifiers, or give "
            "--name-column if this is no long table"
        )
    values = sparse.coo_array((block.values.toarray()[:, 0], (rows, columns)))
    wide = Block.of(values, samples, features)
    wide = replace(wide, has_percent_signs=block.has_percent_signs, first_cells=block.first_cells)
    constant = text.columns[text.groupby(rows).nunique().max() == 1]
    variables = [c for c in constant if c != feature and not headings.means(c, headings.RANK)]
    about_samples = text[variables].groupby(rows).first()
    about_features = text.loc[:, text.groupby(columns).nunique().max() == 1]
    return Table(
        grid.path, "a long table", wide, about_samples, about_features.groupby(columns).first()
    )
