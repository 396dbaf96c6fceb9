"""Downloading one file: whole and verified, or not at all."""

import os
import re
import shutil
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from twoway.cache import cache_folder
from twoway.checksums import digest, short_digest
from twoway.errors import TwowayError
from twoway.fetch.web import Refused, TransientError, Web, shown
from twoway.files import atomic, move_into_place
from twoway.locks import locked

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class WrongChecksum(TransientError):
    """The bytes arrived, but they are not the ones expected."""


def download(url: str, path: Path, *, checksum: str | None = None, web: Web | None = None) -> None:
    """Save `url` as `path`. With a checksum, a cut or killed download goes on where it stopped."""
    checksum = checksum and checksum.lower()
    if checksum and not re.fullmatch(r"sha256:[0-9a-f]{64}|md5:[0-9a-f]{32}", checksum):
        raise TwowayError(f"the checksum of {shown(url)} must be sha256:HEX or md5:HEX")
    web = web or Web()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")

    def attempt() -> None:
        # Without a checksum, nothing would show that two halves came from different files.
        _transfer(web, url, partial, resume=bool(checksum))
        if checksum and (found := digest(partial, checksum.split(":")[0])) != checksum:
            partial.unlink()
            raise WrongChecksum(f"{shown(url)}: wrong checksum, {found} in place of {checksum}")

    try:
        web.with_retries(attempt)
    except TwowayError:
        partial.unlink(missing_ok=True)
        raise
    move_into_place(partial, path)


def cached_download(url: str, checksum: str | None = None, *, web: Web | None = None) -> Path:
    """The file at `url` in the user's cache. It is downloaded unless it is there and matches."""
    address = urlsplit(url)
    name = re.sub(r"[^\w.-]|^\.", "_", PurePosixPath(address.path).name)[-100:] or "download"
    path = cache_folder() / "downloads" / short_digest(url, 16) / name

    def is_held() -> bool:
        return path.exists() and (
            not checksum or digest(path, checksum.lower().split(":")[0]) == checksum.lower()
        )

    if is_held():
        return path
    if os.environ.get("TWOWAY_OFFLINE") == "1" and address.hostname not in _LOOPBACK:
        raise Refused(f"{shown(url)}: not downloaded, as TWOWAY_OFFLINE is set")
    with locked(path.parent):
        if not is_held():
            with atomic(path) as draft:
                download(url, draft, checksum=checksum, web=web)
    return path


def _transfer(web: Web, url: str, partial: Path, *, resume: bool) -> None:
    held = partial.stat().st_size if resume and partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    try:
        with (
            web.open(url, headers=headers) as reply,
            partial.open("ab" if reply.status_code == 206 else "wb") as stream,
        ):
            shutil.copyfileobj(reply.raw, stream, 1 << 16)
    except Refused as refusal:
        if not (held and refusal.status == 416):  # 416: there is nothing after the bytes held
            raise
