"""Download an input that is given as a URL, and verify its checksum."""

from twoway.fetch.download import download
from twoway.fetch.web import Web
from twoway.run import Run, download_path
from twoway.settings import Settings


def step(run: Run, settings: Settings, name: str) -> None:
    url = getattr(settings.input, name)
    checksum = getattr(settings.input.checksums, name, None)
    download(url, run.path(download_path(name, url)), checksum=checksum, web=Web.of(settings.fetch))
