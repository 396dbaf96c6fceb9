"""Finding a table of known centres."""

from pathlib import Path

from twoway.errors import TwowayError
from twoway.fetch.download import cached_download
from twoway.fetch.web import Web
from twoway.settings import Settings
from twoway.settings.fields import is_url
from twoway.settings.known import VALENCIA_CHECKSUM


def centres_file(location: str, settings: Settings) -> Path:
    """The file for a path, a URL or `valencia`. Downloads are kept in the user's cache."""
    if location != "valencia":
        return (
            cached_download(location, web=Web.of(settings.fetch))
            if is_url(location)
            else Path(location)
        )
    try:
        return cached_download(
            settings.known.valencia_url, VALENCIA_CHECKSUM, web=Web.of(settings.fetch)
        )
    except TwowayError as error:
        raise TwowayError(
            f"{error}; or save the centroids, and give that file for valencia"
        ) from None
