"""The command that fills the cache of references ahead of a run."""

from pathlib import Path
from typing import Annotated

import typer

from twoway.cache import cache_folder
from twoway.cli.options import takes_settings
from twoway.errors import TwowayError
from twoway.settings import Settings
from twoway.settings.parsing import with_absolute_paths

commands = typer.Typer()


@commands.command()
@takes_settings()
def references(
    settings: Settings,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings in YAML, for other references.")
    ] = None,
) -> None:
    """Download and prepare the references that name sequences, for later runs without a network."""
    from twoway.fetch.web import Web
    from twoway.references.preparing import prepare_naming

    reference = with_absolute_paths(Settings(reference=settings.reference)).reference
    files = prepare_naming(reference, Web.of(settings.fetch))
    if files.unreachable:
        raise TwowayError(next(iter(files.unreachable.values())))
    print(f"The references are ready in {cache_folder()}")
