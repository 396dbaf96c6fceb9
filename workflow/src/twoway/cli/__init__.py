"""The `twoway` command. Each module adds one stage's subcommands and imports late."""

import atexit
import gc
import logging
import sys
from typing import Annotated

import typer

import twoway
from twoway.cli import (
    analysis,
    assign,
    clean,
    models,
    paper,
    references,
    run,
    sources,
    step,
    tables,
)
from twoway.errors import TwowayError

app = typer.Typer(
    help="Microbiome samples as mixtures of two community types. Start with `twoway run`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for stage in (run, tables, analysis, models, assign, sources, clean, references, paper, step):
    app.add_typer(stage.commands)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"twoway {twoway.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(50_000)  # the libraries make so many objects on import that collecting shows
    atexit.register(gc.freeze)  # nor is it worth a last collection before the process ends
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
