"""Digests of the code that a step runs, so that an upgrade redoes what it affects."""

import hashlib
import re
from functools import cache
from pathlib import Path

_SOURCE = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^ *from (twoway[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Settings reach a rule as values, and `run` only says where results lie, for all steps alike.
_NOT_FOLLOWED = re.compile(r"twoway(\.(run|settings)(\..*)?)?")


def code_digest(module: str) -> str:
    """A digest of a module, all that it imports from twoway, and the data files beside them."""
    files = {_file(name) for name in imported(module)}
    files |= {data for folder in {file.parent for file in files} for data in _data_files(folder)}
    return hashlib.sha256(b"".join(map(_digest, sorted(files)))).hexdigest()[:12]


def imported(module: str) -> set[str]:
    """The module, and those of twoway that it imports directly or through others."""
    found, waiting = set(), {module}
    while waiting:
        found.add(name := waiting.pop())
        waiting |= _imports(name) - found
    return found


@cache
def _imports(module: str) -> set[str]:
    names = set()
    for source, items in _IMPORT.findall(_file(module).read_bytes()):
        for item in re.findall(r"(\w+)(?: as \w+)?", items.decode()):
            inner = f"{source.decode()}.{item}"
            names.add(inner if _file(inner).is_file() else source.decode())
    return {name for name in names if not _NOT_FOLLOWED.fullmatch(name)}


@cache
def _file(module: str) -> Path:
    place = _SOURCE.joinpath(*module.split("."))
    return place / "__init__.py" if place.is_dir() else place.with_suffix(".py")


@cache
def _data_files(package: Path) -> list[Path]:
    if package.name == "twoway":  # its only data is the bundled workflow
        return []
    inside = (file for file in package.rglob("*") if "__pycache__" not in file.parts)
    return [file for file in inside if file.is_file() and file.suffix != ".py"]


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
