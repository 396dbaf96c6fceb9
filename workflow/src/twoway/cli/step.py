"""The one command that the workflow's rules call."""

import gc
import json
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from twoway.errors import TwowayError
from twoway.settings.parsing import from_excerpts

commands = typer.Typer()


@commands.command(hidden=True)
def step(
    name: str,
    wildcards: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    settings: Annotated[list[str] | None, typer.Option(help="Settings, as JSON.")] = None,
    route: str | None = None,
    threads: int = 1,
) -> None:
    """Run one step of the workflow in the current folder, as the first line of its log shows."""
    from twoway.files import recorded
    from twoway.ownership import Manifest
    from twoway.run import Run
    from twoway.run.storage import KEPT_FOLDERS

    module = f"twoway.steps.{name}"
    found = name.isidentifier() and find_spec(module) and import_module(module)
    if not hasattr(found, "step"):
        raise TwowayError(f"there is no step {name!r}")
    passed = from_excerpts(route, *map(json.loads, settings or []))  # type: ignore[arg-type]
    arguments = dict(word.split("=", 1) for word in wildcards or [])
    gc.freeze()  # or each collection would go through the libraries
    with recorded(Manifest.of_step(Path(), name, wildcards or []), KEPT_FOLDERS):
        import_module(module).step(Run.at(Path(), threads), passed, **arguments)
