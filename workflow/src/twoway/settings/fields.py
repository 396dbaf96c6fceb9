"""The types of settings. Each takes its value as people type it, and says what it must be."""

import ast
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WrapValidator,
    model_validator,
)


class Section(BaseModel):
    """A group of settings. The docstring under each one is its help and its comment."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """As pydantic's use_attribute_docstrings, which would add 0.02 s to every command."""
        source = ast.parse(Path(sys.modules[cls.__module__].__file__ or "").read_bytes())
        classes = {node.name: node for node in source.body if isinstance(node, ast.ClassDef)}
        for line, below in pairwise(classes[cls.__name__].body):
            match line, below:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    cls.model_fields[name].description = inspect.cleandoc(text)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: Any) -> Any:
        """An empty section changes nothing, and a choice may be typed in any case."""
        if not isinstance(given, dict):
            return {} if given is None else given
        choices = {n for n, f in cls.model_fields.items() if get_origin(f.annotation) is Literal}
        return {k: _number_or_word(v) if k in choices else v for k, v in given.items()}


@dataclass(frozen=True)
class Option:
    """Marks a setting as an option of `twoway run`, by default under its own name."""

    metavar: str = ""
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Location:
    """Marks a setting as a path or a URL, or a list of them. Its `keywords` are neither."""

    keywords: tuple[str, ...] = ()


def must_be(wanted: str) -> WrapValidator:
    """Replace pydantic's complaints about a value by the end of "... must be"."""

    def validate(value: Any, handler: Callable[[Any], Any]) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(wanted) from None

    return WrapValidator(validate)


def _number_or_word(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    # 5.000 is five in one country and five thousand in another.
    if re.fullmatch(r"[1-9]\d{0,2}\.000", word):
        return None
    if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", word):
        return int(number) if (number := float(word)).is_integer() else number
    return word


def _text(value: Any) -> Any:
    if hasattr(value, "__fspath__"):
        return value.__fspath__()
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _items(value: Any) -> Any:
    if value is None:
        return []
    value = _text(value)
    return [item.strip() for item in value.split(",")] if isinstance(value, str) else value


#: Reads `010`, `5e3` and `Auto` as 10, 5000 and auto.
AS_TYPED = BeforeValidator(_number_or_word)
#: Reads `a,b` as a list.
AS_LIST = BeforeValidator(_items)


Auto = Literal["auto"]
Text = Annotated[str, Field(min_length=1), BeforeValidator(_text), must_be("text")]
Texts = Annotated[list[Text], AS_LIST, must_be("a list of names")]
File = Annotated[Text | None, Location()]
Flag = Annotated[bool, must_be("true or false")]
Count = Annotated[int, Field(ge=1), AS_TYPED, must_be("a whole number from 1")]
CountOrZero = Annotated[int, Field(ge=0), AS_TYPED, must_be("a whole number from 0")]
CountOrAuto = Annotated[Count | Auto, AS_TYPED, must_be("a whole number from 1, or auto")]
CountZeroOrAuto = Annotated[CountOrZero | Auto, AS_TYPED, must_be("a whole number from 0, or auto")]
Share = Annotated[float, Field(ge=0, le=1), must_be("a share from 0 to 1")]
Seconds = Annotated[float, Field(ge=0), must_be("a number of seconds")]
Address = Annotated[str, Field(pattern="^https?://"), must_be("an address starting with http")]
Checksum = Annotated[
    Annotated[str, Field(pattern="^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$")] | None,
    must_be("sha256:HEX or md5:HEX"),
]
Accessions = Annotated[
    list[Annotated[str, Field(pattern="^[A-Za-z]+[0-9]+$")]],
    AS_LIST,
    must_be("a list of accessions, such as [SRP002462]"),
]


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))
