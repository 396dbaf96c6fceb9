"""References in the user's cache: each is downloaded once, and prepared once for its content."""

import logging
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from twoway.cache import cache_folder
from twoway.checksums import digest, short_digest
from twoway.errors import TwowayError
from twoway.fetch.download import cached_download
from twoway.fetch.web import Refused, Web, shown
from twoway.files import atomic
from twoway.locks import locked
from twoway.references.packaged import packaged_file
from twoway.settings.fields import is_url

log = logging.getLogger(__name__)

#: Raise this with any change to what is prepared from the same files.
VERSION = 1


def obtain(name: str, location: str, web: Web, checksum: str | None = None) -> Path:
    """The file that `location` stands for as the setting reference.`name`."""
    if not is_url(location):
        return Path(packaged_file(name, location) or location)
    path = cached_download(location, checksum, web=web)
    with path.open("rb") as file:
        start = file.read(100).lstrip()
    # Proxies and NCBI send these with a status of success. Kept, one would spoil every later run.
    if not start or start.startswith((b"<", b"{", b"Error")):
        path.unlink(missing_ok=True)
        raise Refused(f"{shown(location)}: the server sent a web page or an error, not the file")
    return path


def prepared(name: str, build: Callable[..., None], *files: Path) -> Path:
    """The file or folder `name` that `build(*files, output)` makes, built only the first time."""
    for file in files:
        if not file.is_file():
            raise TwowayError(f"{file}: not a file; name the reference file itself, or its archive")
    key = short_digest(repr([VERSION, name, *map(digest, files)]), 16)
    entry = cache_folder() / "references" / key
    with locked(entry):
        if not (entry / name).exists():
            log.info("preparing %s in %s", name, entry)
            shutil.rmtree(entry, ignore_errors=True)  # what a cleaner of old files left
            with tempfile.TemporaryDirectory(dir=entry.parent, prefix=".partial-") as scratch:
                (draft := Path(scratch, key)).mkdir()
                build(*files, draft / name)
                try:
                    draft.rename(entry)
                except OSError:
                    if not (entry / name).exists():  # or else another run was first
                        raise
    return entry / name


def copy_out(cached: Path, path: Path) -> None:
    """Give a run its own copy: its jobs may run on machines that do not see this cache."""
    with atomic(path) as draft:
        if cached.is_dir():
            shutil.copytree(cached, draft)  # with their times, by which mothur trusts its caches
        else:
            shutil.copyfile(cached, draft)
