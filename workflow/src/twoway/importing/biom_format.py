"""BIOM tables, as JSON or HDF5."""

import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import biom
import h5py
import pandas as pd
from biom.exception import BiomException, TableException

from twoway.errors import TwowayError
from twoway.importing.checks import checked_counts
from twoway.importing.grid import check_names, tidy
from twoway.importing.limits import MAX_VALUES, check_limit, check_shape
from twoway.importing.taxonomy import taxonomy_in
from twoway.study import Study
from twoway.text import read_bytes, read_text


def read_biom(path: Path, *, is_hdf5: bool) -> Study:
    try:
        table = _from_hdf5(path) if is_hdf5 else _from_json(path)
    except TwowayError:
        raise
    except (BiomException, TableException, LookupError, OSError, TypeError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise TwowayError(f"{path}: not a whole BIOM table ({reason}); export it again") from None
    samples, features = ([tidy(str(i)) for i in table.ids(a)] for a in ("sample", "observation"))
    counts = checked_counts(path, table.matrix_data.T, samples, features)
    about_features = _as_text(table.metadata(axis="observation"), counts.features)
    metadata = _as_text(table.metadata(axis="sample"), counts.samples)
    return Study(counts, taxonomy_in(about_features), None if metadata.empty else metadata)


def _from_hdf5(path: Path) -> biom.Table:
    with h5py.File(path if h5py.is_hdf5(path) else io.BytesIO(read_bytes(path))) as file:
        check_shape(path, len(file["sample/ids"]), len(file["observation/ids"]))
        check_limit(path, len(file["sample/matrix/data"]), MAX_VALUES, "values that are not zero")
        return biom.Table.from_hdf5(file)


def _from_json(path: Path) -> biom.Table:
    content = json.loads(read_text(path))
    check_shape(path, len(content["columns"]), len(content["rows"]))
    check_names(path, (str(column["id"]) for column in content["columns"]), "sample")
    check_names(path, (str(row["id"]) for row in content["rows"]), "feature")
    return biom.Table.from_json(content)


def _as_text(records: Iterable[dict[str, Any] | None] | None, names: pd.Index) -> pd.DataFrame:
    def text(value: Any) -> str:
        if isinstance(value, list | tuple):
            return ";".join(map(text, value))
        return "" if value is None else tidy(str(value))

    rows = [{key: text(value) for key, value in (record or {}).items()} for record in records or ()]
    return pd.DataFrame(rows or None, index=names, dtype=str).fillna("")
