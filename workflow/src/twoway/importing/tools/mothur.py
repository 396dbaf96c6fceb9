"""mothur's .shared and .count_table files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path

from scipy import sparse

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import Grid, Row, tidy
from twoway.importing.numbers import Block, read_block, text_columns
from twoway.importing.table import Table, read_wide
from twoway.settings.inputs import Input
from twoway.text import open_text

_USUAL_LABEL = "0.03"
_SHARED = [re.compile(word) for word in ("label", "group", "num[a-z]+s")]


def read_shared(grid: Grid, options: Input) -> Table | None:
    """The table of one label. `auto` takes the only one, or else 0.03."""
    path, header = grid.path, grid.header
    found = [headings.find(header[:3] + header[-3:], word) for word in _SHARED]
    if not all(found):
        return None
    at_label, at_sample, at_size = (header.index(heading or "") for heading in found)
    labels: dict[str, None] = {}
    samples: dict[str, int] = {}

    def rows_of(chosen: str) -> Iterator[Row]:
        for line, cells in grid.fitted():
            labels[cells[at_label].strip()] = None
            samples[tidy(cells[at_sample])] = line
            if _same_label(cells[at_label].strip(), chosen):
                yield line, cells

    wanted = _USUAL_LABEL if options.label == "auto" else options.label
    rows = rows_of(wanted)
    top = next(rows, None)
    if top is None and options.label == "auto" and len(labels) == 1:
        (wanted,) = labels
        rows = rows_of(wanted)
        top = next(rows)
    if not labels:
        raise TwowayError(f"{path}: the table has no samples")
    if top is None:
        raise TwowayError(f"{path}: no label {wanted}; give --label one of {', '.join(labels)}")
    # The header is that of the first label, and later labels have fewer OTUs.
    size = top[1][at_size].strip()
    if len(labels) > 1 and size.isdecimal():
        header = header[: 3 + int(size)]
    of_label = replace(grid, header=header, rows=lambda: chain([top], rows))
    block, _ = read_block(of_label, at_sample, [at_label, at_size, *text_columns(of_label)])
    for sample in samples.keys() - set(block.rows):
        raise TwowayError(
            f"{path}, line {samples[sample]}: {sample!r} has no row for label {wanted}; "
            "give another --label"
        )
    notes = [f"Took label {wanted}, of {', '.join(labels)}."] if len(labels) > 1 else []
    return Table(path, "mothur's shared file", block, notes=notes)


def read_count_table(grid: Grid, _: Input) -> Table | None:
    if list(map(headings.plain, grid.header[:2])) != ["representativesequence", "total"]:
        return None
    if len(grid.header) == 2:
        raise TwowayError(f"{grid.path}: a count table with no samples; make it with a group file")
    return read_wide(grid, "mothur's count table", "columns", 0, skipped=[1])


def _same_label(one: str, other: str) -> bool:
    try:
        return float(one) == float(other)
    except ValueError:
        return one == other


def read_compressed_count_table(path: Path) -> Table:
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
    return Table(path, "mothur's count table", Block.of(values, samples, features))
