"""The merged tables of programs that classify reads one by one."""

import re
from dataclasses import replace

from twoway import headings
from twoway.importing.grid import Grid
from twoway.importing.numbers import text_columns
from twoway.importing.table import Table, read_wide
from twoway.settings.inputs import Input
from twoway.taxonomy import lineages

_READS = re.compile(r"[ _.(]+(num|counts?|reads)\)?$", re.I)
_SHARES = re.compile(r"[ _.(]+(frac|ratio|proportion|percent|%)\)?$", re.I)


def read_clades(grid: Grid, _: Input) -> Table | None:
    """MetaPhlAn's table, or Kraken's in the same style: a row for every clade of every rank."""
    if headings.plain(grid.header[0]) not in ("cladename", "classification") or not any(
        "|" in name and lineages.is_lineage(name) for name in grid.column(0)
    ):
        return None
    table = read_wide(grid, "a MetaPhlAn or Kraken table", "columns", 0, _describing(grid))
    return replace(table, is_stacked=True)


def read_bracken(grid: Grid, _: Input) -> Table | None:
    """Bracken and EzBioCloud give each sample a column of reads and one of shares."""
    stems = [_READS.sub("", heading) for heading in grid.header]
    known = set(stems)
    shares = [
        at
        for at, heading in enumerate(grid.header)
        if (stem := _SHARES.sub("", heading)) != heading and stem in known
    ]
    if not shares or len(shares) < (len(grid.header) - len(text := _describing(grid))) / 4:
        return None
    name = headings.find((grid.header[at] for at in text), re.compile("(taxon)?name"))
    key = grid.header.index(name) if name else 0
    grid = replace(grid, header=stems)
    return read_wide(grid, "a table of reads beside shares", "columns", key, text, shares)


def read_emu(grid: Grid, _: Input) -> Table | None:
    """Emu's combined tables list ranks from the lowest up, and leave absent taxa blank."""
    words = list(map(headings.plain, grid.header[:9]))
    ranks = list(filter(headings.RANK.fullmatch, words))
    if ranks[-2:] != ["phylum", "superkingdom"] or words[0] not in ("taxid", ranks[0]):
        return None
    table = read_wide(grid, "Emu's table", "columns", 0, _describing(grid))
    return replace(table, blanks_are_zeros=True)


def read_taxpasta(grid: Grid, _: Input) -> Table | None:
    """Rows of all ranks, in which each read is counted once."""
    if grid.header[0] != "taxonomy_id" or "sample" in grid.header:
        return None
    own = ("rank", "id_lineage", "rank_lineage")
    skipped = [at for at, heading in enumerate(grid.header) if heading in own]
    text = [at for at in _describing(grid) if at not in skipped]
    return read_wide(grid, "taxpasta's table", "columns", 0, text, skipped)


def _describing(grid: Grid) -> list[int]:
    named = (headings.TAXON_ID, headings.RANK, re.compile("subspecies|species(sub)?group|clade"))
    annotations = (at for at, heading in enumerate(grid.header) if headings.means(heading, *named))
    return sorted({*text_columns(grid), *annotations})
