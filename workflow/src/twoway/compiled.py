"""numba's compiler, with its results kept in twoway's cache and never in the installation."""

from collections.abc import Callable
from typing import Any

import numba

from twoway.cache import cache_folder


def njit(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, always cached and by default without the GIL."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba takes the folder when it decorates, so the user's own choice can be put back.
        config: Any = numba.config
        chosen = config.CACHE_DIR
        config.CACHE_DIR = chosen or str(cache_folder() / "kernels")
        try:
            return numba.njit(**{"nogil": True, **options, "cache": True})(function)
        finally:
            config.CACHE_DIR = chosen

    return decorate(function) if function else decorate
