"""A figure as a list of shapes and labels, from which every format is made.

A run has two figures for each pair of types, so hundreds in all. matplotlib's backends draw
such a list in a tenth of the time that its Axes, ticks and layout engines take.
"""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from twoway.figures.marks import Box, Label, Mark, Shape
from twoway.figures.palette import NOTE
from twoway.figures.panel import Panel
from twoway.figures.typeface import text_width

if TYPE_CHECKING:
    from matplotlib.figure import Figure

#: A journal's one and two columns, in points.
COLUMN, PAGE = 252.0, 518.0
LINE = 10.0  # from one line of text to the next
_MARGIN = 4.0

#: Gives the shapes of a legend's symbol around a point.
Symbol = Callable[[float, float], list[Shape]]
#: Figures by their path in a run's folder, without the ending. Each is drawn when it is called.
Catalogue = dict[str, Callable[[], "Drawing"]]


@dataclass
class Drawing:
    """Panels placed in points. The page is cut to fit whatever is drawn, labels included."""

    numbers: pd.DataFrame  # what it shows, with a named index
    panels: list[Panel] = field(default_factory=list)
    margins: list[Mark] = field(default_factory=list)  # legends and notes
    caption: str = ""

    def panel(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        xlim: tuple[float, float] = (0, 1),
        ylim: tuple[float, float] = (0, 1),
    ) -> Panel:
        self.panels.append(Panel(left, top, width, height, xlim, ylim))
        return self.panels[-1]

    def legend(self, symbols: Mapping[str, str | Symbol], *, above: bool = False) -> None:
        """Name each colour or symbol, in columns below or above all that is drawn so far."""
        if not symbols:
            return
        left, top, right, bottom = self.box
        widths = [text_width(name) + 20 for name in symbols]
        room = PAGE - 2 * _MARGIN - 1 if len(widths) > 14 else max(right - left, 0.7 * PAGE)
        for rows in sorted({-(-len(widths) // columns) for columns in range(1, len(widths) + 1)}):
            columns = [max(widths[start : start + rows]) for start in range(0, len(widths), rows)]
            if sum(columns) - 10 <= room:
                break
        first = top - LINE * rows if above else bottom + LINE
        for place, (name, symbol) in enumerate(symbols.items()):
            x, y = left + sum(columns[: place // rows]), first + LINE * (place % rows)
            if isinstance(symbol, str):
                self.margins.append(Shape.rectangle((x, y - 3.3, x + 6.6, y + 3.3), symbol))
            else:
                self.margins += symbol(x + 3.3, y)
            self.margins.append(Label(x + 10, y, name))

    def note(self, text: str) -> None:
        """Explain the marks, in lines below all that is drawn so far."""
        self.caption = f"{self.caption} {text}".strip()
        left, _, right, bottom = self.box
        lines, room, size = [""], 0.0, 6.5
        for word in text.split():
            width = text_width(f"{word} ", size)
            if room + width > max(right - left, COLUMN - 2 * _MARGIN):
                lines, room = [*lines, ""], 0.0
            lines[-1], room = f"{lines[-1]}{word} ", room + width
        for row, line in enumerate(lines):
            self.margins.append(
                Label(left, bottom + 9 * (row + 1), line.strip(), "left", size, NOTE)
            )

    @property
    def marks(self) -> list[Mark]:
        """Everything, in the order of drawing."""
        parts = [part for panel in self.panels for part in (panel.marks, panel.frame)]
        marks = itertools.chain(*parts, self.margins)
        return [mark for mark in marks if isinstance(mark, Shape) or mark.text]

    @property
    def box(self) -> Box:
        boxes = [(panel.left, panel.top, panel.right, panel.bottom) for panel in self.panels]
        left, top, right, bottom = zip(*boxes, *(m.box for m in self.marks), strict=True)
        return min(left), min(top), max(right), max(bottom)

    @property
    def page(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of the paper, in whole points."""
        left, top, right, bottom = np.round(self.box).tolist()
        return left - _MARGIN, top - _MARGIN, right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN

    def figure(self) -> "Figure":
        """A matplotlib figure with an Axes for each panel."""
        from twoway.figures.editable import to_figure

        return to_figure(self)

    def png(self) -> bytes:
        """At 300 dots an inch."""
        from twoway.figures.export import to_png

        return to_png(self)

    def pdf(self) -> bytes:
        """All vectors, with the text in an embedded TrueType font."""
        from twoway.figures.export import to_pdf

        return to_pdf(self)

    def svg(self) -> str:
        from twoway.figures.export import to_svg

        return to_svg(self)
