"""Tables of abundances as people, R and pipelines write them, in either orientation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from twoway import headings
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.importing.checks import checked_counts
from twoway.importing.grid import Grid, Row, tidy
from twoway.importing.layout import Layout, Orient, find_layout
from twoway.importing.limits import check_shape
from twoway.importing.numbers import is_missing, is_number, read_block
from twoway.importing.orientation import DISTANCES_NOT_COUNTS
from twoway.importing.summaries import summary_rows
from twoway.importing.taxonomy import taxonomy_in
from twoway.importing.units import check_points
from twoway.names import distinct, listed
from twoway.study import Study
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature_id

_AMOUNT = re.compile(r"(relative|rel|read)?(abundance|count|read|value|freq|frequency)s?|n")
_READS = re.compile(r"[ _.(]+(num|counts?|reads)\)?$", re.I)
_SHARES = re.compile(r"[ _.(]+(frac|ratio|proportion|percent|%)\)?$", re.I)
_NOT_TAXA = (headings.TOTAL, headings.SAMPLE_FACT)
_LOWEST_RANK_FIRST = [re.compile(rank) for rank in reversed(headings.RANKS)]


def read_spreadsheet(grid: Grid, orient: Orient) -> Study:
    if (amount := headings.find(grid.header, _AMOUNT)) and (
        (sample := headings.find(grid.header, headings.SAMPLE))
        and (feature := _feature_column(grid.header))
    ):
        return _read_long(grid, sample, feature, amount)
    return _read_wide(*_without_twins(grid, find_layout(grid, orient)))


def _without_twins(grid: Grid, layout: Layout) -> tuple[Grid, Layout]:
    """Bracken and EzBioCloud give each sample a column of reads and one of shares."""
    stems = {_READS.sub("", heading) for heading in grid.header}
    twins = {
        at: stem
        for at, heading in enumerate(grid.header)
        if (stem := _SHARES.sub("", heading)) != heading and stem in stems
    }
    if len(twins) < (len(grid.header) - len(layout.text)) / 4:
        return grid, layout
    header = [_READS.sub("", heading) for heading in grid.header]
    return replace(grid, header=header), layout._replace(skipped=[*layout.skipped, *twins])


def _read_wide(grid: Grid, layout: Layout) -> Study:
    path, facts = grid.path, dict[str, list[str]]()
    rows = _data_rows(grid, layout, facts)
    block = read_block(replace(grid, rows=rows), layout.key, layout.text, layout.skipped)
    wide = ~summary_rows(path, block.values.T, block.columns)
    tall = ~summary_rows(path, block.values[:, wide], block.names)
    values, text = block.values[tall][:, wide], block.text[tall]
    names, columns = list(compress(block.names, tall)), list(compress(block.columns, wide))
    if layout.samples_are_rows:
        counts = checked_counts(path, values, names, columns)
        study = Study(counts, metadata=text.set_axis(counts.samples))
    else:
        _check_one_rank(grid, text)
        features, text = _feature_names(names, text, grid.header[layout.key])
        counts = checked_counts(path, values.T, columns, features)
        metadata = pd.DataFrame(facts, block.columns, dtype=str)[wide]
        study = Study(counts, taxonomy_in(text.set_axis(counts.features)), metadata)
    study.notes += block.notes
    expected = (headings.LINEAGE, headings.RANK, headings.SEQUENCE)
    aside = [
        heading
        for heading in block.text.columns
        if heading and not headings.means(heading, *expected)
    ]
    if aside := [*aside, *compress(block.columns, ~wide), *compress(block.names, ~tall), *facts]:
        study.notes.append(f"Not read as abundances: {listed(aside)}.")
    _check_not_distances(path, counts)
    return replace(study, has_percent_signs=block.has_percent_signs)


def _data_rows(grid: Grid, layout: Layout, facts: dict[str, list[str]]) -> Iterator[Row]:
    """The rows of abundances. If the samples are columns, rows about them go to `facts`."""
    aside = {layout.key, *layout.text, *layout.skipped}
    numeric = [at for at in range(len(grid.header)) if at not in aside]
    first = [row[at] for _, row in grid.head for at in numeric[:200] if at < len(row)]
    check_points(grid.path, first)
    in_columns = at_top = not layout.samples_are_rows
    for count, (line, cells) in enumerate(grid.fitted()):
        check_shape(grid.path, *((len(numeric), count) if in_columns else (count, len(numeric))))
        name = tidy(cells[layout.key]) or cells[0]
        at_top = at_top and not any(is_number(cells[at]) or is_missing(cells[at]) for at in numeric)
        is_blank = not any(cells[at] for at in numeric)
        is_subheading = is_blank and not is_feature_id(name)
        if in_columns and (at_top or is_subheading or headings.means(name, *_NOT_TAXA)):
            facts[name.lstrip("#")] = [tidy(cells[at]) for at in numeric]
            continue
        if not (in_columns or is_blank) and all(is_missing(cells[at]) for at in numeric):
            for at in numeric:  # the shares of a sample without reads are 0/0
                cells[at] = "0"
        yield line, cells


def _check_one_rank(grid: Grid, text: pd.DataFrame) -> None:
    """Refuse rows of several ranks, unless they are taxpasta's, which count each read once."""
    level = headings.find(text.columns, headings.LEVEL)
    ranks = set(text[level].str.lower()) if level and grid.header[0] != "taxonomy_id" else set()
    if any(pair <= ranks for pair in ({"genus", "species"}, {"phylum", "genus"}, {"g", "s"})):
        raise TwowayError(f"{grid.path}: column {level!r} stacks several ranks; keep one's rows")


def _feature_names(
    names: list[str], text: pd.DataFrame, heading: str
) -> tuple[list[str], pd.DataFrame]:
    """Rows may be named by taxon, and those names may repeat or be empty, unlike identifiers."""
    if headings.means(heading, headings.RANK, headings.LINEAGE):
        text = text.assign(**{heading: names})
        if headings.means(heading, headings.RANK):
            ranks = [c for rank in _LOWEST_RANK_FIRST if (c := headings.find(text.columns, rank))]
            rows = text[[*ranks, heading]].itertuples(index=False, name=None)
            names = [next((name for name in row if not is_missing(name)), "") for row in rows]
            if "species" in map(headings.plain, ranks) and ranks[1:]:  # epithets lack the genus
                species = taxonomy_in(text)["species"]  # type: ignore[index]
                names = [full or name for full, name in zip(species, names, strict=True)]
        return distinct(name or "unclassified" for name in names), text
    if names.count("") == 1 and any(map(lineages.is_lineage, names)):  # the empty lineage
        return [name or "unclassified" for name in names], text
    return names, text


def _check_not_distances(path: Path, counts: Counts) -> None:
    matrix = counts.matrix
    is_square = len(counts.samples) > 2 and counts.samples.equals(counts.features)
    if is_square and matrix.nnz and not matrix.diagonal().any() and not (matrix != matrix.T).nnz:
        raise TwowayError(f"{path}: {DISTANCES_NOT_COUNTS}")


def _feature_column(header: list[str]) -> str | None:
    return headings.find(header, headings.FEATURE, headings.LINEAGE, *_LOWEST_RANK_FIRST)


def _read_long(grid: Grid, sample: str, feature: str, amount: str) -> Study:
    """A table with a row for each sample and feature, as phyloseq's psmelt makes."""
    others = [at for at, heading in enumerate(grid.header) if heading != amount]
    block = read_block(grid, grid.header.index(sample), others)
    rows, samples = pd.factorize(pd.Index(block.names))
    columns, features = pd.factorize(block.text[feature])
    for at in np.flatnonzero(pd.MultiIndex.from_arrays([rows, columns]).duplicated())[:1]:
        raise TwowayError(
            f"{grid.path}: sample {samples[rows[at]]!r} has two rows for "
            f"{features[columns[at]]!r}; sum them, or add a column of OTU identifiers"
        )
    values = sparse.coo_array((block.values.toarray()[:, 0], (rows, columns)))
    counts = checked_counts(grid.path, values, list(samples), list(features))
    taxonomy = taxonomy_in(block.text.groupby(columns).first().set_axis(counts.features))
    by_sample = block.text.groupby(rows)
    constant = block.text.columns[by_sample.nunique().max() == 1]
    facts = [c for c in constant if c != feature and not headings.means(c, headings.RANK)]
    metadata = by_sample.first()[facts].set_axis(counts.samples)
    return Study(counts, taxonomy, metadata, has_percent_signs=block.has_percent_signs)
