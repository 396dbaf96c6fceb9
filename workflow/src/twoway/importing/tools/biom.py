"""BIOM tables, as JSON (version 1) or HDF5 (version 2)."""

import io
import json
import re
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
    import h5py

    def records(axis: str) -> list[dict[str, Any]]:
        columns = {
            name.replace("@@SLASH@@", "/"): (
                cells.asstr("utf-8") if cells.dtype.kind in "OS" else cells
            )[:]
            for name, cells in file.get(f"{axis}/metadata", {}).items()
        }
        if (
            ranks := file.get(f"{axis}/group-metadata/ranks")
        ) and "taxonomy" in columns:  # taxpasta
            names = re.split("[;,]", ranks.asstr()[0])
            columns |= dict(zip(names, columns.pop("taxonomy").T, strict=False))
        rows = zip(*(cells.tolist() for cells in columns.values()), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    with h5py.File(path if h5py.is_hdf5(path) else io.BytesIO(read_bytes(path))) as file:
        samples, features = file["sample/ids"], file["observation/ids"]
        check_shape(path, len(samples), len(features))
        check_limit(path, len(file["sample/matrix/data"]), MAX_VALUES, "values that are not zero")
        parts = tuple(file[f"sample/matrix/{part}"][:] for part in ("data", "indices", "indptr"))
        values = sparse.csr_array(parts, (len(samples), len(features)))
        values.check_format()
        block = Block.of(values, samples.asstr("utf-8")[:], features.asstr("utf-8")[:])
        return block, records("sample"), records("observation")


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
