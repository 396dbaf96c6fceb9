"""Reading features' lineages, and matching them to a table."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing.grid import check_names, read_records
from twoway.importing.mangling import respellings
from twoway.names import distinct
from twoway.taxonomy import lineages


def read_taxonomy(path: Path, features: Sequence[str] | pd.Index = ()) -> pd.DataFrame:
    """A row for each feature and a column for each rank, with "" where the rank is unknown.

    Given `features`, the column that names most of them is the key, and one must name some.
    """
    header, rows = read_records(Path(path), sheet="tax")
    records = [cells for _, cells in rows]
    if any(map(lineages.is_lineage, header)) or header[-1].count(";") > 1:  # no header
        records, header = [header, *records], [""] * len(header)
    table = pd.DataFrame(records, columns=distinct(header), dtype=str)
    taxonomy = taxonomy_in(table)
    if taxonomy is None:
        raise TwowayError(
            f"{path}: no lineages; give a column named Taxonomy, or columns Kingdom to Species"
        )
    key = headings.find(table.columns, headings.FEATURE) or table.columns[0]
    if len(features):
        known = set(features)
        if respelt := respellings(table[key], known):
            table[key] = [respelt.get(name, name) for name in table[key]]
        elif (matches := table.isin(known).sum()).any():
            key = str(matches.idxmax())
        else:
            raise TwowayError(
                f"{path}: no identifier matches the table's features ({records[0][0][:40]!r} "
                f"here, {features[0][:40]!r} there); give the taxonomy made with this table"
            )
    taxonomy = taxonomy[~taxonomy.assign(key=table[key]).duplicated()]
    names = table.loc[taxonomy.index, key]
    check_names(path, names, "feature")
    return taxonomy.set_axis(pd.Index(names, name="feature"))


def taxonomy_in(table: pd.DataFrame) -> pd.DataFrame | None:
    """The lineages in a table of text, from a column of strings or from a column for each rank."""
    if table.empty:
        return None
    columns: dict[str, str] = {}
    for column in table.columns:
        if match := headings.RANK.fullmatch(headings.plain(column)):
            columns.setdefault(match["rank"] if match["rank"] in RANKS else "kingdom", column)
    strings = [c for c in table.columns if table[c].head(50).map(_is_string).mean() >= 0.5]
    if len(columns) > 1 or (columns and not strings):
        ranks = table.reindex(columns=[columns.get(rank) for rank in RANKS], fill_value="")
        if exact := headings.find(table.columns, re.compile("speciesexact")):  # nf-core/ampliseq
            ranks.iloc[:, -1] = ranks.iloc[:, -1].mask(ranks.iloc[:, -1] == "", table[exact])
        found = list(map(cache(lineages.from_parts), ranks.itertuples(index=False, name=None)))
    elif strings:
        found = list(map(cache(lineages.parse_lineage), table[strings[0]]))
    elif named := headings.find(table.columns, headings.LINEAGE):
        found = lineages.from_names(list(table[named]))
    else:
        return None
    return pd.DataFrame(found, table.index, list(RANKS), dtype=str)


def _is_string(cell: str) -> bool:
    return cell.count(";") > 1 or (lineages.is_lineage(cell) and bool(re.search("[;|,]", cell)))
