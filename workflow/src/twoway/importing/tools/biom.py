"""BIOM tables, as JSON (version 1) or HDF5 (version 2)."""

import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.errors import TwowayError
from twoway.importing.grid import tidy
from twoway.importing.limits import MAX_VALUES, check_limit, check_shape
from twoway.importing.numbers import Block
from twoway.importing.table import Table
from twoway.text import read_bytes, read_text


def read_biom(path: Path, *, is_hdf5: bool) -> Table:
    try:
        block, samples, features = _from_hdf5(path) if is_hdf5 else _from_json(path)
    except TwowayError:
        raise
    except (AttributeError, LookupError, OSError, TypeError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise TwowayError(f"{path}: not a whole BIOM table ({reason}); export it again") from None
    return Table(path, "a BIOM table", block, _as_text(samples), _as_text(features))


def _from_hdf5(path: Path) -> tuple[Block, Any, Any]:
    import biom
    import h5py
    from biom.exception import BiomException, TableException

    with h5py.File(path if h5py.is_hdf5(path) else io.BytesIO(read_bytes(path))) as file:
        check_shape(path, len(file["sample/ids"]), len(file["observation/ids"]))
        check_limit(path, len(file["sample/matrix/data"]), MAX_VALUES, "values that are not zero")
        try:
            table = biom.Table.from_hdf5(file)
        except (BiomException, TableException) as error:
            raise ValueError(error) from None
    block = Block.of(table.matrix_data.T, table.ids("sample"), table.ids("observation"))
    return block, table.metadata(axis="sample"), table.metadata(axis="observation")


def _from_json(path: Path) -> tuple[Block, Any, Any]:
    content = json.loads(read_text(path))
    samples, features = content["columns"], content["rows"]
    check_shape(path, len(samples), len(features))
    values: Any = np.array(content["data"], float)
    shape = (len(features), len(samples))
    if content["matrix_type"] == "dense":
        values = values.reshape(shape)
    else:
        rows, columns, cells = values.reshape(-1, 3).T
        values = sparse.coo_array((cells, (rows.astype(int), columns.astype(int))), shape)
    block = Block.of(values.T, (s["id"] for s in samples), (f["id"] for f in features))
    return block, [s.get("metadata") for s in samples], [f.get("metadata") for f in features]


def _as_text(records: Iterable[Any] | None) -> pd.DataFrame:
    def text(value: Any) -> str:
        if isinstance(value, list | tuple):
            return ";".join(map(text, value))
        return "" if value is None else tidy(str(value))

    # R's biomformat writes a lineage as a bare list.
    named = ({"taxonomy": r} if isinstance(r, list | str) else r or {} for r in records or ())
    rows = [{key: text(value) for key, value in record.items()} for record in named]
    return pd.DataFrame(rows, dtype=str).fillna("")
