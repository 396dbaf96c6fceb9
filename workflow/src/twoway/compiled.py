"""numba's compiler, with its results kept in twoway's cache and never in the installation."""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba

from twoway.cache import cache_folder


def njit(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, always cached and by default without the GIL."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba takes the folder when it decorates, so the user's own choice can be put back.
        config: Any = numba.config
        chosen = config.CACHE_DIR
        version = _kernels_digest(Path(inspect.getfile(function)).parent)
        config.CACHE_DIR = str(Path(chosen or cache_folder() / "kernels", version))
        try:
            return numba.njit(**{"nogil": True, **options, "cache": True})(function)
        finally:
            config.CACHE_DIR = chosen

    return decorate(function) if function else decorate


def load_compiler() -> None:
    """Do now what numba does before a process's first kernel, even a cached one."""
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()


@cache
def _kernels_digest(package: Path) -> str:
    """numba notices a change in a kernel's own file, but not in another kernel that it calls."""
    sources = (file.read_bytes() for file in sorted(package.glob("*.py")))
    return f"{zlib.crc32(b''.join(s for s in sources if __name__.encode() in s)):08x}"
