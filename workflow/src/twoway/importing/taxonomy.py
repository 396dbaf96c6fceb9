"""Reading features' lineages, and matching them to a table."""

import re
from collections.abc import Collection, Sequence

import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing.grid import R_SIGNATURES, check_names, is_missing, read_rows
from twoway.importing.mangling import respellings
from twoway.importing.sources import SHEETS, Source, open_grid, path_of
from twoway.importing.tools.classifiers import read_classified
from twoway.names import distinct
from twoway.taxonomy import lineages
from twoway.text import first_bytes

Paths = list[tuple[str, ...]]

_NUMBERED = re.compile(rf"{headings.NUMBERED_RANK.pattern}|[lv]\d")
# DADA2's addSpecies and nf-core/ampliseq give exact matches in a column of their own.
_EXACT_SPECIES = re.compile(r"species(exact|[12y])")
_STRAIN = re.compile("strain|subspecies|sgb")


def read_taxonomy(
    source: Source, features: Sequence[str] | pd.Index = (), objects: Collection[str] = ()
) -> pd.DataFrame:
    """A row for each feature and a column for each rank, with "" where the rank is unknown.

    Given `features`, the column that names most of them is the key, and one must name some.
    """
    known = set(features)
    path, table = read_taxonomy_text(source, known, objects)
    taxonomy = taxonomy_in(table)
    if taxonomy is None:
        raise TwowayError(
            f"{path}: no lineages; give a column named Taxonomy, or columns Kingdom to Species"
        )
    key = headings.find(table.columns, headings.FEATURE) or table.columns[0]
    if known:
        if respelt := respellings(table[key], known):
            table[key] = [respelt.get(name, name) for name in table[key]]
        if len(respelt) < min(len(known), len(table)):
            matches = table.isin(known).sum()
            key = str(matches.idxmax()) if matches.max() > len(respelt) else key
            if not matches.any():
                raise TwowayError(
                    f"{path}: no identifier matches the table's features ({table[key][0][:40]!r} "
                    f"here, {features[0][:40]!r} there); give the --taxonomy made with this table"
                )
    taxonomy = taxonomy[~taxonomy.assign(key=table[key]).duplicated()]
    names = table.loc[taxonomy.index, key]
    check_names(path, names, "feature")
    return taxonomy.set_axis(pd.Index(names, name="feature"))


def read_taxonomy_text(
    source: Source, features: Collection[str], objects: Collection[str]
) -> tuple[str, pd.DataFrame]:
    """The source's name, and its cells under their headings."""
    path = path_of(source)
    if path and not first_bytes(path).startswith(R_SIGNATURES):
        rows = (cells for _, cells in read_rows(path, SHEETS["taxonomy"], titles=objects))
        if classified := read_classified(rows):
            return str(path), pd.DataFrame(classified, columns=["", "taxonomy"], dtype=str)
    grid = open_grid(
        source,
        "taxonomy",
        objects,
        lambda frame: paths_in(
            frame.head(50).select_dtypes(exclude="number").astype(str).fillna("")
        ),
        lambda frame: set(features) <= set(frame.index.astype(str)),
    )
    header, found = grid.records(features)
    records = [cells for _, cells in found]
    if any(map(lineages.is_lineage, header)) or header[-1].count(";") > 1:  # no header
        records, header = [header, *records], [""] * len(header)
    return str(grid.path), pd.DataFrame(records, columns=distinct(header), dtype=str)


def taxonomy_in(table: pd.DataFrame) -> pd.DataFrame | None:
    """The lineages in a table of text: as paths, or else as the names of taxa."""
    if paths := paths_in(table):
        found = lineages.from_paths(paths)
    elif len(table) and (named := headings.find(table.columns, headings.LINEAGE)):
        found = lineages.from_names(list(table[named]))
    else:
        return None
    return pd.DataFrame(found, table.index, list(RANKS), dtype=str)


def paths_in(table: pd.DataFrame) -> Paths | None:
    """Each row's names from the highest rank down, from a column for each rank or from strings."""
    if table.empty:
        return None
    columns = [column for column in table.columns if isinstance(column, str)]
    first = {column: [cell for cell in table[column].head(50) if cell] for column in columns}
    strings = [c for c in columns if sum(map(_is_string, first[c])) > len(first[c]) / 3]
    named = [c for c in columns if headings.means(c, headings.RANK) and c not in strings]
    numbered = [
        column
        for column in columns
        if column not in strings
        and not headings.means(column, headings.FEATURE)
        and (headings.means(column, _NUMBERED) or any(map(lineages.is_lineage, first[column])))
    ]
    if len(named) > 1 or (named and not strings and len(numbered) < 2):
        return _ranked_paths(table, sorted(named, key=headings.level_of))
    if strings:
        split = {text: tuple(lineages.split_lineage(text)) for text in table[strings[0]].unique()}
        return [split[text] for text in table[strings[0]]]
    if len(numbered) > 1:
        return [_trimmed(row) for row in table[numbered].itertuples(index=False, name=None)]
    return None


def _ranked_paths(table: pd.DataFrame, named: list[str]) -> Paths:
    """Paths in which each name has its column's rank as a prefix."""
    ranks = [(RANKS[max(headings.level_of(column), 0)], column) for column in named]
    for rank, pattern in (("species", _EXACT_SPECIES), ("strain", _STRAIN)):
        ranks += [(rank, c) for c in table.columns if headings.means(str(c), pattern)]

    def prefixed(rank: str, cells: pd.Series) -> list[str]:
        names = {
            cell: "" if is_missing(name := lineages.without_prefix(cell)) else f"{rank}:{name}"
            for cell in cells.unique()
        }
        return [names[cell] for cell in cells.tolist()]

    columns = (prefixed(rank, table[column]) for rank, column in ranks)
    return [tuple(filter(None, row)) for row in zip(*columns, strict=True)]


def _trimmed(names: tuple[str, ...]) -> tuple[str, ...]:
    while names and is_missing(names[-1]):
        names = names[:-1]
    return names


def _is_string(cell: str) -> bool:
    return cell.count(";") > 1 or (
        lineages.is_lineage(cell) and len(lineages.split_lineage(cell)) > 1
    )
