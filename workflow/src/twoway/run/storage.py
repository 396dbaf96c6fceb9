"""How a run keeps its results: as files in its folder, or in memory.

Planning the workflow imports this, so numerical libraries load only when a result does.
"""

import io
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from twoway import files
from twoway.errors import TwowayError
from twoway.ownership import Manifest

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

#: Costly work that later runs may use again, and that is never removed as out of date.
KEPT_FOLDERS = ("downloads/", "inputs/", "reference/", "clean/")


@dataclass(frozen=True)
class Format(Generic[T]):
    read: Callable[[Path], T]
    write: Callable[[T, Path], None]
    #: What writing and reading back would give, so that a run in memory sees the same values.
    as_stored: Callable[[T], T] = lambda value: value


def lazy_format(read: str, write: str) -> Format[Any]:
    """A format from the names of its functions, such as "twoway.models.result:Fit.read"."""
    return Format(
        lambda path: resolve_name(read)(path), lambda v, path: resolve_name(write)(v, path)
    )


def table(*text: str, index: bool = True, all_text: bool = False) -> "Format[pd.DataFrame]":
    """Tab-separated, indexed by its first column unless `index` is false.

    The index and the columns named in `text` stay text. Empty cells are read as missing.
    """

    def read(source: Any) -> "pd.DataFrame":
        return files.read_tsv(source, text=text, index=index, all_text=all_text)

    def as_stored(frame: "pd.DataFrame") -> "pd.DataFrame":
        return read(io.StringIO(files.as_tsv(frame, index=index)))

    return Format(read, lambda frame, path: files.write_tsv(frame, path, index=index), as_stored)


JSON: Format[Any] = Format(files.read_json, files.write_json, lambda v: json.loads(json.dumps(v)))
TEXT: Format[str] = Format(lambda path: path.read_text("utf-8"), files.write_text)


@dataclass
class Store:
    """The results by their relative paths. Without a folder, they are only held here."""

    folder: Path | None
    values: dict[str, Any] = field(default_factory=dict)
    formats: dict[str, Format[Any]] = field(default_factory=dict)

    def holds(self, path: str) -> bool:
        return path in self.values or (self.folder is not None and (self.folder / path).exists())

    def load(self, path: str, format: Format[T]) -> T:
        if path not in self.values:
            if self.folder is None or not self.holds(path):
                raise TwowayError(f"{Path(self.folder or '', path)}: this run has no such result")
            self.values[path] = format.read(self.folder / path)
        return self.values[path]

    def save(self, path: str, format: Format[T], value: T | None) -> None:
        """Keep a result. None is no result."""
        self.values.pop(path, None)
        if value is None:
            return
        if self.folder is None:
            self.values[path], self.formats[path] = format.as_stored(value), format
        else:
            format.write(value, self.folder / path)

    def write_to(self, folder: Path) -> None:
        """Write the results that are held in memory, or copy those that twoway wrote."""
        if self.folder is None:
            for path, value in self.values.items():
                self.formats[path].write(value, folder / path)
            return
        for name in {name for m in Manifest.all_in(self.folder) for name, _ in m.entries()}:
            if (self.folder / name).is_file() and not name.startswith(KEPT_FOLDERS):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.folder / name, folder / name)


class Folder:
    """A folder of results, each an attribute. Without a store, they give their paths."""

    def __init__(self, store: Store | None, prefix: str = "") -> None:
        self.store, self.prefix = store, prefix

    def relative(self, name: str) -> str:
        return f"{self.prefix}/{name}".strip("/")

    def result_files(self) -> list[str]:
        """The paths of the single files that the folder declares."""
        members = (getattr(type(self), name) for name in dir(type(self)))
        names = (member.name for member in members if isinstance(member, Result | Place))
        return [self.relative(name) for name in names if Path(name).suffix]

    def tables(self) -> "dict[str, pd.DataFrame]":
        """The tab-separated results that this run has in the folder, by attribute."""
        members = {name: getattr(type(self), name) for name in dir(type(self))}
        names = [n for n, m in members.items() if isinstance(m, Result) and m.name.endswith(".tsv")]
        return {name: table for name in names if (table := getattr(self, name)) is not None}

    def place(self, name: str) -> Path:
        """As a `Place`, for a file whose name varies."""
        return Place(name).__get__(self, type(self))

    def path(self, name: str = "") -> Path:
        """Where a file of this folder lies, for outside programs and for streaming."""
        if self.store is None or self.store.folder is None:
            raise ValueError(f"{self.relative(name)} has no path in a run without a folder")
        return self.store.folder / self.relative(name)


class Result(Generic[T]):
    """A file of a `Folder`. Reading the attribute loads it once, and assigning saves it.

    `name` is empty for a format that reads and writes several files of the folder. A loaded value
    is shared, so copy it before changing it.
    """

    def __init__(self, name: str, format: Format[Any]) -> None:
        self.name, self.format = name, format

    @overload
    def __get__(self, folder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, folder: Folder, owner: type) -> T: ...
    def __get__(self, folder: Folder | None, owner: type) -> Any:
        if folder is None:
            return self
        path = folder.relative(self.name)
        return path if folder.store is None else self.load(folder.store, path)

    def __set__(self, folder: Folder, value: T) -> None:
        assert folder.store is not None
        folder.store.save(folder.relative(self.name), self.format, value)

    def load(self, store: Store, path: str) -> Any:
        return store.load(path, self.format)


class OptionalResult(Result[T | None]):
    """A result that only some runs have. It is None in the others."""

    def load(self, store: Store, path: str) -> Any:
        return store.load(path, self.format) if store.holds(path) else None


class Place:
    """A file or folder that a step reads or writes itself. The attribute is its path."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, folder: Folder, owner: type) -> Path:
        if folder is None or folder.store is None:
            return folder.relative(self.name) if folder else self  # type: ignore[return-value]
        return folder.path(self.name)
