"""What each format's reader gives, before anything is set aside."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd

from twoway import headings
from twoway.importing.grid import Grid, is_missing
from twoway.importing.numbers import Block, read_block
from twoway.importing.taxonomy import taxonomy_in
from twoway.names import distinct
from twoway.taxonomy import lineages

Orientation = Literal["rows", "columns"]
_RANKS = (headings.RANK, headings.NUMBERED_RANK)


@dataclass
class Table:
    """Numbers with samples in rows, and the text that came with them, in the same order."""

    path: Path | str
    format: str
    block: Block
    about_samples: pd.DataFrame = field(default_factory=pd.DataFrame)
    about_features: pd.DataFrame = field(default_factory=pd.DataFrame)
    samples_in: Orientation | None = None  # None for formats that people do not edit
    name_column: str | None = None
    is_free_form: bool = False
    may_ask: bool = True  # false where no option could answer, so that doubtful columns count
    is_stacked: bool = False  # by its format, each clade includes its members
    blanks_are_zeros: bool = False
    text_before: Sequence[int] = ()  # for each column of text, how many of numbers precede it
    notes: list[str] = field(default_factory=list)


def read_wide(
    grid: Grid,
    format: str,
    samples_in: Orientation,
    key: int,
    text: Sequence[int] = (),
    skipped: Sequence[int] = (),
) -> Table:
    """A grid in which column `key` names the rows, `text` describes them, and the rest count."""
    block, about = read_block(grid, key, text, skipped)
    heading = grid.header[key]
    table = Table(grid.path, format, block, samples_in=samples_in, name_column=heading)
    if samples_in == "rows":
        others = sorted({key, *text, *skipped})
        table.about_samples = about
        table.text_before = [at - others.index(at) for at in text if grid.header[at] and at != key]
    else:
        if headings.means(heading, *_RANKS, headings.LINEAGE):
            about.insert(0, heading, list(block.rows))
        block.rows[:] = _feature_names(block.rows, about, heading)
        table.block, table.about_features = block.transposed(), about
    return table


def _feature_names(names: list[str], about: pd.DataFrame, heading: str) -> list[str]:
    """Distinct names for rows that are named by taxon, since taxa may repeat or be empty."""
    if headings.means(heading, *_RANKS):
        # A row such as Total has no lineage, and stands in whichever column is first.
        ranks = [c for c in about.columns[::-1] if headings.means(c, *_RANKS)]
        ranks.sort(key=lambda column: -headings.level_of(column))
        rows = about[ranks].itertuples(index=False, name=None)
        names = [next((name for name in row if not is_missing(name)), "") for row in rows]
        if ranks[1:] and (taxonomy := taxonomy_in(about)) is not None:  # epithets lack the genus
            names = [full or name for full, name in zip(taxonomy["species"], names, strict=True)]
    elif not headings.means(heading, headings.LINEAGE) and not (
        names.count("") == 1 and any(map(lineages.is_lineage, names))  # the empty lineage
    ):
        return names
    return distinct(name or "unclassified" for name in names)
