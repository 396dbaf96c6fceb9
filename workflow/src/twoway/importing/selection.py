"""Choosing a table's abundances, by setting aside its totals, comments and measurements."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from twoway import headings
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.importing import measurements
from twoway.importing.companions import Companions
from twoway.importing.grid import check_names, is_missing
from twoway.importing.limits import check_shape
from twoway.importing.numbers import Block, Mask, mask_of
from twoway.importing.options import chosen, positions
from twoway.importing.spreadsheet import DISTANCES_NOT_COUNTS
from twoway.importing.summaries import summary_rows
from twoway.importing.table import Table
from twoway.names import distinct, listed
from twoway.settings.inputs import Input
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature_id

_COMMENT = re.compile(r"#(?!\d+$|CLASS)")  # samples may be named #1, #2 and so on
_MOST_READS = 2**53  # beyond this, floats skip whole numbers
_ASKED, _TOTAL, _REMARK = "as asked", "a total or a mean", "a subheading or a comment"


@dataclass
class Selection:
    """The abundances, the text on their samples and features, and the reason for the rest."""

    counts: Counts
    metadata: pd.DataFrame
    about_features: pd.DataFrame
    set_aside: dict[str, str]
    blanks: int


def select(table: Table, options: Input, known: Companions) -> Selection:
    block = table.block
    check_shape(table.path, len(block.rows), len(block.columns))
    _check_options(table, options)
    samples = _remarks(table, block, options) if table.samples_in == "rows" else {}
    samples |= dict.fromkeys(chosen(options.set_aside, block.rows), _ASKED)
    features = _features_aside(table, options, known, samples)
    is_feature = ~mask_of(features, block.columns)
    if table.samples_in and is_feature.any():
        samples = _samples_aside(table, options, samples, is_feature)
    is_sample = ~mask_of(samples, block.rows)
    kept = block.take(is_sample, is_feature)
    kept.check(table.path, table.blanks_are_zeros)
    counts = _checked(table, kept, options.keep)

    variables = [at for at, reason in sorted(features.items()) if reason != _REMARK]
    names = [*table.about_samples.columns, *(block.columns[at].lstrip("#") for at in variables)]
    cells = [cells.tolist() for _, cells in table.about_samples.items()]
    cells += [block.cells(at) for at in variables[: 1000 if table.samples_in else 0]]
    metadata = pd.DataFrame(dict(zip(distinct(names), cells, strict=False)), block.rows, dtype=str)
    about = table.about_features
    about = about[is_feature] if len(about) else pd.DataFrame(index=counts.features)
    if list(counts.features) != kept.columns:  # numbered, so their lineages are kept beside them
        about = about.assign(taxon=kept.columns)
    text = [
        *table.about_samples,
        *(c for c in about if not headings.means(str(c), *headings.OF_TAXON)),
    ]
    set_aside = {str(name): "labels" for name in text if name and table.samples_in}
    set_aside |= {block.columns[at]: reason for at, reason in sorted(features.items())}
    set_aside |= {block.rows[at]: reason for at, reason in sorted(samples.items())}
    return Selection(
        counts,
        metadata[is_sample].set_axis(counts.samples),
        about.set_axis(counts.features),
        set_aside,
        kept.unread.nnz,
    )


def _features_aside(
    table: Table, options: Input, known: Companions, samples: dict[int, str]
) -> dict[int, str]:
    block, names = table.block, table.block.columns
    taxa, kept = chosen(options.taxa, names), chosen(options.keep, names)
    found = dict.fromkeys(chosen(options.set_aside, names), _ASKED)
    if taxa:
        return found | dict.fromkeys(set(range(len(names))) - taxa - kept, "not among --taxa")
    if not table.samples_in:
        return found
    if table.samples_in == "columns":
        found = _remarks(table, block.transposed(), options) | found
    found |= {at: _TOTAL for at, name in enumerate(names) if headings.means(name, headings.TOTAL)}
    found = {at: reason for at, reason in found.items() if at not in kept}
    is_kept, every = mask_of(kept, names), np.ones(len(names), bool)
    found |= _totals(
        table, block.take(~mask_of(samples, block.rows), every).transposed(), found, is_kept
    )
    # A row of totals would make every column look unsteady.
    rows = ~mask_of(samples, block.rows) & [
        not headings.means(r, headings.TOTAL) for r in block.rows
    ]
    if table.is_free_form and rows.any():
        part = block.take(rows, every)
        found |= measurements.among_taxa(table, part, ~mask_of(found, names), is_kept, known)
    return found


def _remarks(table: Table, block: Block, options: Input) -> dict[int, str]:
    """The rows of the file that hold no numbers, or that are commented out as QIIME 2 allows."""
    found: dict[int, str] = {}
    for at in np.flatnonzero(np.diff(block.unread.indptr) == len(block.columns)).tolist():
        cells = [block.words[n].strip() for n in block.unread[[at]].data]
        if not all(map(is_missing, cells)):
            found |= {at: "text"} if table.samples_in == "columns" else {}
        elif not any(cells) and not is_feature_id(block.rows[at]) and not table.blanks_are_zeros:
            found[at] = _REMARK
    marked = [at for at, name in enumerate(block.rows) if _COMMENT.match(name)]
    if headings.QIIME_ID.fullmatch(table.name_column or "") and len(marked) < len(block.rows):
        found |= dict.fromkeys(marked, _REMARK)
    kept = chosen(options.keep, block.rows)
    return {at: reason for at, reason in found.items() if at not in kept}


def _samples_aside(
    table: Table, options: Input, found: dict[int, str], features: Mask
) -> dict[int, str]:
    """Adds the totals and, in a spreadsheet's columns, the features' annotations."""
    names = table.block.rows
    block = table.block.take(np.ones(len(names), bool), features)
    kept = mask_of(chosen(options.keep, names), names)
    are_columns = table.is_free_form and table.samples_in == "columns"
    if are_columns:
        found |= measurements.among_samples(table, block.transposed(), ~mask_of(found, names), kept)
    found |= _totals(table, block, found, kept)
    if are_columns and options.units == "auto":
        measurements.check_samples(table, block.transposed(), ~mask_of(found, names), kept)
    return found


def _totals(table: Table, block: Block, aside: dict[int, str], kept: Mask) -> dict[int, str]:
    """The rows that summarise the others, of those that are not yet set aside."""
    rest = np.flatnonzero(~mask_of(aside, kept)).tolist()
    if not rest or not block.columns:
        return {}
    marks = summary_rows(
        table.path, block.values[rest], [block.rows[at] for at in rest], kept[rest]
    )
    return dict.fromkeys(compress(rest, marks), _TOTAL)


def _check_options(table: Table, options: Input) -> None:
    """Refuse an option that names no row or column of the table."""
    block = table.block
    names = [*block.columns, *block.rows, *map(str, (*table.about_samples, *table.about_features))]
    for option, given, among in (
        ("--taxa", options.taxa, block.columns),
        ("--set-aside", options.set_aside, names),
        ("--keep", options.keep, [*names, "host", "unclassified"]),
    ):
        for entry in given:
            if not positions(entry, among):
                raise TwowayError(
                    f"{table.path}: {option} {entry!r} is not among the table's names "
                    f"({listed(block.columns, 3)})"
                )


def _checked(table: Table, block: Block, keep: list[str]) -> Counts:
    """The block as counts, if its names and values can be those of abundances."""
    path, matrix, samples, features = table.path, block.values, block.rows, block.columns
    if not samples or not features:
        raise TwowayError(f"{path}: the table has no {'features' if samples else 'samples'}")
    other = ", or give another --name-column"
    check_names(path, samples, "sample", other * (table.samples_in == "rows"))
    # Several OTUs may go by one lineage, but a name that repeats could be a slip.
    repeatable = [name for name in features if lineages.is_lineage(name) or name in keep]
    once = (Counter(features) - Counter(repeatable)).elements()
    check_names(path, once, "feature", ", or give it to --keep to count both")
    features = distinct(features)
    for place in np.flatnonzero(~((matrix.data >= 0) & (matrix.data < _MOST_READS)))[:1]:
        sample = samples[np.searchsorted(matrix.indptr, place, "right") - 1]
        raise TwowayError(
            f"{path}: sample {sample!r} has {matrix.data[place]:g} of "
            f"{features[matrix.indices[place]]!r}; give counts or proportions, which are not "
            "negative, missing or log-transformed, or give a column that is neither to "
            "--set-aside. Coordinates need twoway fit --model pcoa"
        )
    is_square = len(samples) > 2 and samples == features and table.is_free_form
    if is_square and matrix.nnz and not matrix.diagonal().any() and not (matrix != matrix.T).nnz:
        raise TwowayError(f"{path}: {DISTANCES_NOT_COUNTS}")
    return Counts.of(matrix, samples, features)
