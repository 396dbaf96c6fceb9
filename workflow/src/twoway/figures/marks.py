"""The two things that a drawing is made of. Places are in points, with y running down the page."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twoway.figures.palette import INK
from twoway.figures.typeface import SIZE, Run, runs_of, text_width

Box = tuple[float, float, float, float]  # left, top, right, bottom
Align = Literal["left", "center", "right"]
DASHES = (2.5, 2.0)  # on and off, in points


@dataclass(frozen=True)
class Shape:
    """Polygons, lines or dots of one colour."""

    kind: Literal["fill", "line", "dashes", "dots"]
    points: NDArray[np.float64]
    starts: NDArray[np.bool_]  # the points at which the pen is put down
    colour: str  # as #RRGGBB
    width: float = 0.0  # of a line or a dot
    alpha: float = 1.0

    @cached_property
    def box(self) -> Box:
        left, top = self.points.min(axis=0) - self.width / 2
        right, bottom = self.points.max(axis=0) + self.width / 2
        return left, top, right, bottom

    def strokes(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Its points and starts, with each dot as the shortest line, to be given round ends."""
        if self.kind != "dots":
            return self.points, self.starts
        ends = self.points[:, None] + [(0, 0), (0.1, 0)]
        return ends.reshape(-1, 2), np.tile([True, False], len(ends))

    @classmethod
    def rectangle(cls, box: Box, colour: str) -> Self:
        corners = np.array(box, float)[[[0, 1], [2, 1], [2, 3], [0, 3]]]
        return cls("fill", corners, np.arange(4) == 0, colour)

    @classmethod
    def segments(cls, ends: ArrayLike, colour: str = INK, width: float = 0.5) -> Self:
        """Straight lines, each given as two points."""
        points = np.reshape(np.asarray(ends, float), (-1, 2))
        return cls("line", points, np.arange(len(points)) % 2 == 0, colour, width)


@dataclass(frozen=True)
class Label:
    """A line of text, placed by the middle of its height. Upright text reads from the bottom."""

    x: float
    y: float
    text: str
    align: Align = "left"
    size: float = SIZE
    colour: str = INK
    upright: bool = False

    @cached_property
    def runs(self) -> list[Run]:
        return runs_of(self.text)

    @cached_property
    def width(self) -> float:
        return self.size * sum(run.width for run in self.runs)

    def baseline(self, along: float) -> tuple[float, float]:
        """The point on the baseline that lies this far past the anchor."""
        drop = 0.35 * self.size
        return (self.x + drop, self.y - along) if self.upright else (self.x + along, self.y + drop)

    def placed_runs(self) -> list[tuple[Run, float, float]]:
        """Each run that shows, with the point at which it starts."""
        along, placed = self._start, []
        for run in self.runs:
            # Some programs drop the spaces with which an SVG's text starts.
            bare = run.text.lstrip()
            if bare:
                indent = text_width(run.text.removesuffix(bare), self.size)
                placed.append((run.with_text(bare), *self.baseline(along + indent)))
            along += self.size * run.width
        return placed

    @cached_property
    def box(self) -> Box:
        start, end, half = self._start, self._start + self.width, 0.55 * self.size
        if self.upright:
            return self.x - half, self.y - end, self.x + half, self.y - start
        return self.x + start, self.y - half, self.x + end, self.y + half

    @property
    def _start(self) -> float:
        return -self.width * {"left": 0, "center": 0.5, "right": 1}[self.align]


Mark = Shape | Label
