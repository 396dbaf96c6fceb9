"""mothur's .shared and .count_table files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path

from scipy import sparse

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.checks import checked_counts
from twoway.importing.grid import Grid, Row, read_grid, tidy
from twoway.importing.numbers import read_block, text_columns
from twoway.study import Study
from twoway.text import open_text

_USUAL_LABEL = "0.03"
_SHARED = [re.compile(word) for word in ("label", "group", "num[a-z]+s")]


def is_shared(grid: Grid) -> bool:
    return all(headings.find(grid.header[:3] + grid.header[-3:], word) for word in _SHARED)


def read_shared(grid: Grid, label: str) -> Study:
    """The table of one label. `auto` takes the only one, or else 0.03."""
    path, header = grid.path, grid.header
    at_label, at_sample, at_size = (header.index(headings.find(header, w) or "") for w in _SHARED)
    labels: dict[str, None] = {}
    samples: dict[str, int] = {}

    def rows_of(source: Grid, chosen: str) -> Iterator[Row]:
        for line, cells in source.fitted():
            labels[cells[at_label].strip()] = None
            samples[tidy(cells[at_sample])] = line
            if _same_label(cells[at_label].strip(), chosen):
                yield line, cells

    wanted = _USUAL_LABEL if label == "auto" else label
    rows = rows_of(grid, wanted)
    top = next(rows, None)
    if top is None and label == "auto" and len(labels) == 1:
        (wanted,) = labels
        rows = rows_of(read_grid(path), wanted)
        top = next(rows)
    if not labels:
        raise TwowayError(f"{path}: the table has no samples")
    if top is None:
        raise TwowayError(f"{path}: no label {wanted}; set the label to one of {', '.join(labels)}")
    # The header is that of the first label, and later labels have fewer OTUs.
    size = top[1][at_size].strip()
    if len(labels) > 1 and size.isdecimal():
        header = header[: 3 + int(size)]
    table = replace(grid, header=header, rows=chain([top], rows))
    block = read_block(table, at_sample, [at_label, at_size, *text_columns(table)])
    for sample in samples.keys() - set(block.names):
        raise TwowayError(
            f"{path}, line {samples[sample]}: {sample!r} has no row for label {wanted}"
        )
    notes = [f"Took label {wanted}, of {', '.join(labels)}."] if len(labels) > 1 else []
    counts = checked_counts(path, block.values, block.names, block.columns)
    return Study(counts, notes=notes + block.notes)


def _same_label(one: str, other: str) -> bool:
    try:
        return float(one) == float(other)
    except ValueError:
        return one == other


def read_compressed_count_table(path: Path) -> Study:
    """The layout in which each sequence's row has `sample number,count` pairs."""
    with open_text(path) as text:
        lines = dropwhile(lambda row: row[1].startswith("#"), enumerate(text, 1))
        samples = [tidy(name) for name in next(lines, (0, ""))[1].split()[2:]]
        features: list[str] = []
        rows, columns, reads = [], [], []
        for line, (feature, *cells) in ((n, row.split()) for n, row in lines if row.strip()):
            try:
                pairs = [(int(at) - 1, int(n)) for at, n in (c.split(",") for c in cells[1:])]
                is_whole = sum(n for _, n in pairs) == int(cells[0])
            except (ValueError, IndexError):
                is_whole = False
            if not is_whole or not all(0 <= at < len(samples) for at, _ in pairs):
                raise TwowayError(
                    f"{path}, line {line}: the counts of {feature!r} are damaged or do not add "
                    "up to its total; write the file again with mothur"
                )
            rows += [at for at, _ in pairs]
            reads += [n for _, n in pairs]
            columns += [len(features)] * len(pairs)
            features.append(feature)
    values = sparse.coo_array((reads, (rows, columns)), shape=(len(samples), len(features)))
    return Study(checked_counts(path, values, samples, features))
