"""Keeping the machine's folders and any credentials out of a file that gets mailed."""

import re
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from twoway.settings.fields import is_url
from twoway.settings.parsing import local_paths, parse_settings

_LOCATION = re.compile(r"https?://\S*[^\s.,;:)]|(?<![^\s(='\"])/[^\s/]+/\S*[^\s.,;:)'\"]")


def file_name(location: str) -> str:
    """The last part of a path or URL. A URL's user, password and query may all be secrets."""
    return PurePath(urlsplit(location).path if is_url(location) else location).name


def without_locations(text: str, settings: dict[str, Any]) -> str:
    """A message with each path and URL cut to its file's name."""
    given = local_paths(parse_settings(settings))
    paths = [PurePath(path) for path in (settings["output"], *given) if path]
    # The run's own folders are matched whole, as they may hold spaces.
    folders = {str(path.parent) for path in paths if path.is_absolute() and len(path.parts) > 2}
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(folder, "/-")
    return _LOCATION.sub(lambda found: file_name(found[0]), text)


def public(settings: Any) -> Any:
    """The settings, with each path and URL cut to its file's name."""
    if isinstance(settings, dict):
        return {key: public(value) for key, value in settings.items() if not key.endswith("_url")}
    if isinstance(settings, str) and (is_url(settings) or PurePath(settings).is_absolute()):
        return file_name(settings)
    return settings
