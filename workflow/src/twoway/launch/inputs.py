"""Where rules find the files that the settings name."""

import re
from hashlib import file_digest
from pathlib import Path

from twoway.checksums import short_digest
from twoway.run import download_path
from twoway.settings import Settings
from twoway.settings.fields import is_url

HASHED_UP_TO = 64 * 2**20  # bytes; a larger file would slow a run that has nothing to do


def rule_input(settings: Settings, name: str) -> str | list[str]:
    """The file of a setting such as input.table, for a URL its download, or [] if it is not set."""
    location = settings.value(name)
    if location and is_url(location):
        return download_path(name.rpartition(".")[2], location)
    return without_braces(settings, location) if location else []


def input_stamp(settings: Settings, *names: str) -> str:
    """A param that changes with these inputs. Snakemake misses a swap for an older file."""
    marks: list[object] = []
    values = map(settings.value, names)
    for location in (one for v in values for one in (v if isinstance(v, list) else [v])):
        if location and not is_url(location) and (path := Path(location)).exists():
            if (state := path.stat()).st_size > HASHED_UP_TO or not path.is_file():
                marks.append((state.st_size, state.st_mtime_ns))
            else:
                with path.open("rb") as file:
                    marks.append(file_digest(file, "sha256").digest())
    return short_digest(repr(marks))


def without_braces(settings: Settings, location: str) -> str:
    """A path with braces is reached through a link, as Snakemake would read them as wildcards."""
    if not re.search("[{}]", location):
        return location
    name = Path(".links", short_digest(location))
    if not (link := settings.output / name).is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(location)
    return str(name)
