"""The user's cache, for compiled kernels and prepared references."""

import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


def cache_folder() -> Path:
    """twoway's folder in the user's cache, or a temporary one if that cannot be written to."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folder = Path(home, "twoway")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    (folder := _temporary() / "twoway").mkdir(0o700, exist_ok=True)
    return folder


@cache
def _temporary() -> Path:
    folder = Path(tempfile.gettempdir(), f"twoway-{os.getuid()}")
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    # Compiled code is loaded from here, so it must be a folder that nobody else can write to.
    state = folder.lstat()
    if state.st_uid == os.getuid() and state.st_mode == stat.S_IFDIR | 0o700:
        return folder
    return Path(tempfile.mkdtemp(prefix="twoway-"))
