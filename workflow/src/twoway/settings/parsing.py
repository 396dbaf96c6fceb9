"""The one way from config files, options and keywords to checked settings."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from twoway.errors import TwowayError
from twoway.settings import DEFAULTS, Route, Settings, declared, within
from twoway.settings.fields import Location, Section, is_url
from twoway.settings.inputs import SOURCES

#: An option for one of a group replaces whichever of the group the config file has.
_RIVALS = {"input": SOURCES, "clean": ("region", "primers")}


def parse_settings(
    *configs: Mapping[str, Any],
    options: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    origin: str = "config",
) -> Settings:
    """The defaults, overlaid by each config and then by `options`, which have dotted names.

    A mistake is reported under `origin`, or for an option under its entry in `labels`.
    """
    given: dict[str, Any] = {}
    for config in configs:
        given = _merged(given, config)
    changes = nested(options or {})
    for section, rivals in _RIVALS.items():
        if isinstance(given.get(section), dict) and changes.get(section, {}).keys() & rivals:
            given[section] = {k: v for k, v in given[section].items() if k not in rivals}
    try:
        return Settings.model_validate(_merged(given, changes))
    except ValidationError as refusal:
        typed = {name: label for name, label in (labels or {}).items() if name in (options or {})}
        raise TwowayError(_explain(refusal.errors()[0], origin, typed)) from None


def with_absolute_paths(settings: Settings) -> Settings:
    """The settings with every path taken from the current folder. Inputs must exist."""
    changes: dict[str, Any] = {"output": str(Path(settings.output).expanduser().absolute())}
    for name, marker in locations().items():
        if isinstance(value := settings.value(name), list):
            changes[name] = [_absolute(location, name, marker) for location in value]
        elif value:
            changes[name] = _absolute(value, name, marker)
    return parse_settings(settings.model_dump(), nested(changes))


def locations() -> dict[str, Location]:
    """The settings that hold paths or URLs."""
    return {n: m for n, field in declared() for m in field.metadata if isinstance(m, Location)}


def local_paths(settings: Settings) -> list[Path]:
    """The user's own files and folders that the settings name."""
    paths = []
    for name, marker in locations().items():
        value = settings.value(name)
        for location in value if isinstance(value, list) else [value]:
            if location and not is_url(location) and location not in marker.keywords:
                paths.append(Path(location))
    return paths


def excerpt(
    settings: Settings, names: Iterable[str], without: Iterable[str] = ()
) -> dict[str, Any]:
    """These settings and sections as nested plain values, for `from_excerpts`."""
    names, without = list(names), list(without)
    for name in names + without:
        settings.value(name)  # a misspelt name must fail, or its rule would never be redone
    chosen = (n for n, _ in declared() if within(n, *names) and not within(n, *without))
    return nested({name: settings.value(name) for name in chosen})


def from_excerpts(route: Route | None, *excerpts: Mapping[str, Any]) -> Settings:
    """Settings that hold only what was passed, so that a step cannot take a default unawares."""

    def passed(section: Any) -> Any:
        values = {name: value for name, value in section if name in section.model_fields_set}
        part = section.model_copy()
        vars(part).clear()
        vars(part).update(
            {n: passed(v) if isinstance(v, Section) else v for n, v in values.items()}
        )
        return part

    settings = passed(parse_settings(*excerpts, origin="--settings"))
    vars(settings)["route"] = route
    return settings


def nested(dotted: Mapping[str, Any]) -> dict[str, Any]:
    """{"model.k": 3} as {"model": {"k": 3}}."""
    sections: dict[str, Any] = {}
    for name, value in dotted.items():
        for key in reversed(name.split(".")):
            value = {key: value}
        sections = _merged(sections, value)
    return sections


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping | None):
            value = _merged(merged[key], value or {})
        merged[key] = value
    return merged


def _absolute(location: str, name: str, marker: Location) -> str:
    if is_url(location) or location in marker.keywords:
        return location
    path = Path(location).expanduser().absolute()
    if not path.exists():
        raise TwowayError(f"{location}: no such file or folder ({name})")
    return str(path)


def _explain(error: Mapping[str, Any], origin: str, labels: Mapping[str, str]) -> str:
    name = ".".join(map(str, error["loc"]))
    if error["type"] in ("extra_forbidden", "invalid_key"):
        section, _, key = name.rpartition(".")
        known = list(type(DEFAULTS.value(section) if section else DEFAULTS).model_fields)
        near = [n for n, _ in declared() if n.endswith(f".{key}")]
        near = near or get_close_matches(key.lower(), known, n=1)
        advice = f"did you mean {near[0]}?" if near else f"known here: {', '.join(known)}"
        return f"{origin}: unknown setting {name}; {advice}"
    context, default = error.get("ctx", {}), DEFAULTS.value(name) if name else DEFAULTS
    if isinstance(default, Section) and "error" in context:
        return f"{origin}: {context['error']}"
    if isinstance(default, Section):
        wanted = f"a section with {', '.join(type(default).model_fields)}"
    elif "expected" in context:
        choices = context["expected"].replace("'", "").removesuffix(" or None")
        wanted = f"one of {choices.replace(' or ', ', ')}"
    else:
        wanted = context.get("error", error["msg"])
    value = error["input"]
    shown = value if isinstance(value, str) and value.isalnum() else repr(value)
    return f"{labels.get(name, f'{origin}: {name}')} must be {wanted}, not {shown}"
