"""Finding a table of known centres."""

from pathlib import Path

from twoway.fetch.download import cached_download
from twoway.settings.fields import is_url
from twoway.settings.known import VALENCIA_CHECKSUM, Known


def centres_file(location: str, settings: Known) -> Path:
    """The file for a path, a URL or `valencia`. Downloads are kept in the user's cache."""
    if location == "valencia":
        return cached_download(settings.valencia_url, VALENCIA_CHECKSUM)
    return cached_download(location) if is_url(location) else Path(location)
