"""The `twoway` command."""

import atexit
import gc
import logging
import os
import sys

from twoway.errors import TwowayError


def main() -> None:
    # The libraries make so many objects on import that collecting shows. Reading a table makes
    # no cycles, and loading the libraries is most of its time.
    gc.set_threshold(0 if sys.argv[1:2] == ["import"] else 50_000)
    atexit.register(gc.freeze)  # nor is it worth a last collection before the process ends
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # finding them opens every package

    from twoway.cli.program import app

    log = logging.getLogger("twoway")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="twoway")
    except TwowayError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    log.error("error: %s", problem)
    sys.exit(2)
