"""A user's config file. Values stay text until their setting's type reads them."""

from pathlib import Path
from typing import Any

import yaml

from twoway.errors import TwowayError
from twoway.text import read_text


def read_config(path: Path) -> dict[str, Any]:
    """The settings in a YAML or JSON file."""
    settings = parse_yaml(read_text(path), str(path))
    if not isinstance(settings, dict | None):
        raise TwowayError(f"{path}: expected settings such as `seed: 1`, one a line")
    return settings or {}


def parse_yaml(text: str, origin: str) -> Any:
    """YAML without its own types, which read 010 as 8 and NO as false. Keys may not repeat."""
    # YAML forbids the tabs that editors insert, and ignores the spaces that web pages use.
    text = text.replace("\N{NO-BREAK SPACE}", " ").expandtabs()
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        return _value(root, origin) if root else None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise TwowayError(
            f"{origin}{line}: {error.problem}. Write settings as `name: value`, indent those of a "
            "section alike, and put single quotes round a value with a colon or a backslash"
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise TwowayError(f"{origin}: not readable; save the settings as plain YAML") from None


def _value(node: yaml.Node, origin: str) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, origin) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        section = {}
        for key, value in node.value:
            name = str(key.value)
            if name in section:
                line = key.start_mark.line + 1
                raise TwowayError(f"{origin}, line {line}: {name} is given twice; join the two")
            section[name] = _value(value, origin)
        return section
    return None if node.tag.endswith(":null") else node.value
