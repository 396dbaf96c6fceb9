"""Joining tables of metadata."""

import pandas as pd


def merge_rows(metadata: pd.DataFrame) -> pd.DataFrame:
    """One row for each sample in the index. Where its rows differ, their values are joined."""

    def joined(cells: pd.Series) -> str:
        return ";".join(filter(None, cells.unique()))

    several = metadata.index.duplicated(keep=False)
    merged = metadata[several].groupby(level=0).agg(joined)
    return pd.concat([metadata[~several], merged]).reindex(metadata.index.unique())


def join_metadata(samples: pd.Index, *tables: pd.DataFrame | None) -> pd.DataFrame:
    """A row for each of `samples`, with the columns of all tables. Earlier tables win."""

    columns: dict[str, pd.Series] = {}
    for table in tables:
        for name, cells in () if table is None else table.reindex(samples).fillna("").items():
            earlier = columns.get(str(name), cells)
            columns[str(name)] = earlier.mask(earlier == "", cells)
    return pd.DataFrame(columns, index=samples.rename("sample"), dtype=str)
