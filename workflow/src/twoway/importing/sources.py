"""A table of text from wherever it is: a file, a sheet, an R object or a DataFrame."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from twoway.importing.grid import R_SIGNATURES, Grid, read_grid
from twoway.text import first_bytes

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"

#: How the worksheet that holds each part is commonly titled.
SHEETS = {
    "counts": "count|otu|asv|abund|feature",
    "taxonomy": "tax",
    "metadata": "meta|sample|map|design",
}


def path_of(source: Source) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


def open_grid(
    source: Source, part: str, objects: Collection[str], *tests: Callable[["pd.DataFrame"], Any]
) -> Grid:
    """The taxonomy or metadata in a source. `objects` and `tests` choose among several."""
    path = path_of(source)
    if path and not first_bytes(path).startswith(R_SIGNATURES):
        return read_grid(path, SHEETS[part], objects)
    # Planning the workflow reads metadata, and should not wait for pandas unless it must.
    from twoway.importing.frames import grid_of, r_object

    if path:
        return grid_of(getattr(r_object(path, part, objects, *tests)[1], part), path)
    return grid_of(source, f"the {part} DataFrame")  # type: ignore[arg-type]
