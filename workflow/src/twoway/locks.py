"""Taking turns at an entry of the cache, so that runs which start together do its work once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(entry: Path) -> Iterator[None]:
    """Wait for other processes that hold `entry`. The lock ends with the process that has it.

    Some cluster file systems have no locks. So the work must be safe, if wasteful, without one.
    """
    entry.parent.mkdir(parents=True, exist_ok=True)
    with entry.with_name(f".{entry.name}.lock").open("a") as file:
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
