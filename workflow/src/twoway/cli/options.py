"""Options that several commands share."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from twoway.settings import declared
from twoway.settings.fields import AS_LIST, Option
from twoway.settings.parsing import parse_settings

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Table = Annotated[Path, typer.Argument(metavar="TABLE", help="Counts or proportions, any format.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]
Threads = Annotated[int, typer.Option(min=1, help="Threads; the result is the same with any.")]
Taxonomy = Annotated[Path | None, typer.Option(help="Lineages of the table's features.")]


#: The settings that are options of `twoway run`.
RUN_OPTIONS = [n for n, f in declared() if any(isinstance(mark, Option) for mark in f.metadata)]


def takes_settings(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command an option for each of these settings, and the result as its `settings`.

    The options win over the file in the command's `config`, if it has that parameter.
    """
    fields = dict(declared())
    flags = {name: _flags(name, fields[name]) for name in names}
    keywords = {name.replace(".", "__"): name for name in names}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_settings(**given: Any) -> None:
            typed = {name: given.pop(keyword) for keyword, name in keywords.items()}
            options = {
                name: ",".join(word) if isinstance(word, list) else word
                for name, word in typed.items()
                if word is not None
            }
            from_file = {}
            if config := given.get("config"):
                from twoway.settings.config_file import read_config  # loads a YAML parser

                from_file = read_config(config)
            settings = parse_settings(
                from_file,
                options=options,
                labels={name: flags[name][0] for name in names},
                origin=" or ".join([str(config)] * bool(config) + ["the options"] * bool(options)),
            )
            command(settings=settings, **given)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "settings"]
        added = [_parameter(key, fields[name], flags[name]) for key, name in keywords.items()]
        own = [p.replace(kind=p.KEYWORD_ONLY) for p in own]
        required = [p for p in own if p.default is p.empty]
        parameters = [*required, *added, *(p for p in own if p not in required)]
        with_settings.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_settings.__annotations__ = {p.name: p.annotation for p in parameters}
        return with_settings

    return decorate


def _marker(field: FieldInfo) -> Option:
    return next((mark for mark in field.metadata if isinstance(mark, Option)), Option())


def _flags(name: str, field: FieldInfo) -> tuple[str, ...]:
    return _marker(field).flags or (f"--{name.rpartition('.')[2].replace('_', '-')}",)


def _parameter(keyword: str, field: FieldInfo, flags: tuple[str, ...]) -> inspect.Parameter:
    """An option that is None unless given, so that a config file's value holds."""
    default = f"  [default: {field.default}]" if field.default else ""
    choices = "|".join(map(str, get_args(field.annotation)))
    metavar = _marker(field).metavar or (
        choices if get_origin(field.annotation) is Literal else "N"
    )
    help_text = " ".join((field.description or "").split()) + default
    option = typer.Option(*flags, metavar=metavar, help=help_text)
    kind: Any = list[str] | None if AS_LIST in field.metadata else str | None
    return inspect.Parameter(
        keyword, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )
