"""Figures and tables in the forms that the page holds."""

import base64
import gzip
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from urllib.parse import quote

import pandas as pd

from twoway.figures.drawing import Drawing

#: Screen pixels for a point of a figure, which makes 7-point labels nearly as large as the text.
PIXELS = 1.8


def pack(text: str) -> str:
    """gzip in base64, which a browser can unpack."""
    return base64.b64encode(gzip.compress(text.encode(), 4, mtime=0)).decode()


def pack_table(table: pd.DataFrame) -> str:
    """As JSON rows, the heading first. The index is a column if it has a name."""
    table = table.copy().reset_index(drop=not any(table.index.names), allow_duplicates=True)
    rows = table.to_json(orient="values", double_precision=5)
    heading = json.dumps([str(name) for name in table.columns])
    return pack(f"[{heading}{',' * (len(table) > 0)}{rows[1:]}")


@dataclass(frozen=True)
class Picture:
    svg: str
    width: int  # on the screen
    height: int
    caption: str
    numbers: str  # packed

    @classmethod
    def of(cls, drawing: Drawing) -> Self:
        width, height = (round(PIXELS * side) for side in drawing.page[2:])
        return cls(drawing.svg(), width, height, drawing.caption, pack_table(drawing.numbers))

    @property
    def address(self) -> str:
        """Shows without scripts, as in a mail program's preview."""
        return "data:image/svg+xml," + quote(self.svg, safe=" =:/;,()")

    @cached_property
    def packed(self) -> str:
        return pack(self.svg)
