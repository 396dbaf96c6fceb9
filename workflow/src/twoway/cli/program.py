"""The subcommands. Each module adds those of one stage, and imports its libraries late."""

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
