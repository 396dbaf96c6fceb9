"""`python -m twoway.settings` writes config/config.yaml and the schema from the declarations."""

import inspect
from collections.abc import Iterator

import yaml

from twoway.bundle import WORKFLOW_ROOT
from twoway.settings import DEFAULTS
from twoway.settings.fields import Section

_GENERATED = "# Written by `python -m twoway.settings` from the declarations in that package.\n"


def documents() -> dict[str, str]:
    """The text of each generated file, by its path in the workflow."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= DEFAULTS.model_json_schema()
    config = [*_comment(DEFAULTS, ""), "", *_lines(DEFAULTS, "")]
    return {
        "config/config.yaml": _GENERATED + "\n".join(config) + "\n",
        "workflow/schemas/config.schema.yaml": _GENERATED
        + yaml.safe_dump(schema, sort_keys=False, default_flow_style=None, width=100),
    }


def _lines(section: Section, indent: str) -> Iterator[str]:
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, Section):
            yield from [""] * (not indent) + _comment(value, indent) + [f"{indent}{name}:"]
            yield from _lines(value, indent + "  ")
        else:
            flow = yaml.safe_dump([value], default_flow_style=True, width=10**4).strip()[1:-1]
            line, help_text = f"{indent}{name}: {flow}", " ".join((field.description or "").split())
            yield f"{line:<22}  # {help_text}" if help_text else line


def _comment(section: Section, indent: str) -> list[str]:
    return [f"{indent}# {line}" for line in inspect.cleandoc(section.__doc__ or "").splitlines()]


if __name__ == "__main__":
    for path, text in documents().items():
        (WORKFLOW_ROOT / path).write_text(text, encoding="utf-8")
