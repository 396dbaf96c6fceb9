"""Keeping the machine's folders and any credentials out of a file that gets mailed."""

import re
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import urlsplit

from twoway.settings import Settings, declared
from twoway.settings.fields import is_url
from twoway.settings.parsing import local_paths, locations

_LOCATION = re.compile(r"https?://\S*[^\s.,;:)]|(?<![^\s(='\"])/[^\s/]+/\S*[^\s.,;:)'\"]")


def file_name(location: str) -> str:
    """The last part of a path or URL. A URL's user, password and query may all be secrets."""
    return PurePath(urlsplit(location).path if is_url(location) else location).name


def without_locations(text: str, settings: Settings) -> str:
    """A message with each path and URL cut to its file's name."""
    paths = [Path(settings.output), *local_paths(settings)]
    # The run's own folders are matched whole, as they may hold spaces.
    folders = {str(path.parent) for path in paths if path.is_absolute() and len(path.parts) > 2}
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(folder, "/-")
    return _LOCATION.sub(lambda found: file_name(found[0]), text)


def public_settings(settings: Settings) -> dict[str, Any]:
    """The settings by their dotted names, with each path and URL cut to its file's name."""
    values = {name: settings.value(name) for name, _ in declared() if not name.endswith("_url")}
    for name in ("output", *locations()):
        if value := values[name]:
            values[name] = [*map(file_name, value)] if isinstance(value, list) else file_name(value)
    return values
