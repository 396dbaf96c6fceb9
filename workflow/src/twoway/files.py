"""Writing results whole or not at all, and reading them back."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from twoway.errors import TwowayError

if TYPE_CHECKING:
    import pandas as pd


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same name, and move it to `path` if the block succeeds.

    The block may make a file or a folder there. A folder replaces the whole of an older one.
    A link is written through, and a device is never replaced.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise TwowayError(f"{path}: not a regular file; give the name of a file to write")
    path = path.resolve() if path.is_symlink() else path
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        if draft.is_dir() and path.is_dir():
            shutil.rmtree(path)
        draft.replace(path)


def write_tsv(table: "pd.DataFrame", path: Path, *, index: bool = True) -> None:
    """Write a result table: UTF-8, tabs, a header, and booleans as true and false."""
    write_text(as_tsv(table, index=index), path)


def as_tsv(table: "pd.DataFrame", *, index: bool = True) -> str:
    flags = table.select_dtypes("bool").columns
    if len(flags):
        table = table.copy()
        table[flags] = table[flags].map(lambda flag: str(flag).lower(), na_action="ignore")
    return table.to_csv(sep="\t", index=index, float_format="%.10g", lineterminator="\n")


def read_tsv(
    source: "Path | IO[str]",
    *,
    text: tuple[str, ...] = (),
    index: bool = True,
    all_text: bool = False,
) -> "pd.DataFrame":
    """Read a table that `write_tsv` wrote, by default indexed by its first column.

    The index and the columns in `text` stay text: `001` and `NA` are names. Empty cells are NaN.
    """
    import pandas as pd

    kinds: Any = str if all_text else dict.fromkeys((0, *text) if index else text, str)
    table = pd.read_csv(source, sep="\t", dtype=kinds, keep_default_na=False, na_values=[""])
    return table.set_index(table.columns[0]) if index else table


def write_text(text: str, path: Path) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_json(content: Any, path: Path) -> None:
    write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", path)


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes())
