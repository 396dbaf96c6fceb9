"""A rectangle of a drawing, with scales and axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from twoway.figures.marks import Align, Label, Mark, Shape
from twoway.figures.palette import INK
from twoway.figures.typeface import SIZE, text_width

TICK, PAD = 2.5, 2.0  # points


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: NDArray[np.float64]
    labels: Sequence[str]
    size: float
    line: bool
    upright: bool
    title_at: float  # points from the panel to the middle of the title


@dataclass
class Panel:
    """Its place is in points from the top left; `ylim` is the values at its bottom and top.

    Its methods take values, as arrays or single numbers. Nothing is clipped.
    """

    left: float
    top: float
    width: float
    height: float
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    marks: list[Mark] = field(default_factory=list)
    frame: list[Mark] = field(default_factory=list)  # its axes and title, drawn
    axes: dict[str, Axis] = field(default_factory=dict)
    heading: str = ""

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def place(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        """Where values lie on the page, with a last dimension for x and y."""
        (x0, x1), (y0, y1) = self.xlim, self.ylim
        across = self.left + (np.asarray(x, float) - x0) * (self.width / (x1 - x0))
        down = self.bottom - (np.asarray(y, float) - y0) * (self.height / (y1 - y0))
        points = np.empty((*np.broadcast(across, down).shape, 2))
        points[..., 0], points[..., 1] = across, down
        return points

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = INK,
        width: float = 1.0,
        *,
        alpha: float = 1.0,
        dashed: bool = False,
    ) -> None:
        """A line, or one for each row of two-dimensional values. A missing value breaks it."""
        self._add("dashes" if dashed else "line", self.place(x, y), colour, width, alpha)

    def polygon(self, x: ArrayLike, y: ArrayLike, colour: str, *, alpha: float = 1.0) -> None:
        """A filled polygon, or one for each row of two-dimensional values."""
        self._add("fill", self.place(x, y), colour, 0, alpha)

    def bars(
        self, left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str
    ) -> None:
        """Rectangles of one colour."""
        sides = np.array(np.broadcast_arrays(left, right, low, high), float).reshape(4, -1)
        sides = sides[:, (sides[0] != sides[1]) & (sides[2] != sides[3])]
        self.polygon(sides[[0, 1, 1, 0]].T, sides[[2, 2, 3, 3]].T, colour)

    def dots(
        self, x: ArrayLike, y: ArrayLike, colour: str = INK, size: float = 3.0, *, alpha: float = 1
    ) -> None:
        """Dots of one colour, `size` points across. Those of one call do not darken each other."""
        self._add("dots", self.place(x, y).reshape(-1, 1, 2), colour, size, alpha)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: Align = "center",
        *,
        dx: float = 0,
        dy: float = 0,
        size: float = SIZE,
        colour: str = INK,
        upright: bool = False,
    ) -> None:
        """A line of text, moved `dx` points to the right and `dy` down."""
        across, down = self.place(x, y).tolist()
        self.marks.append(Label(across + dx, down + dy, text, align, size, colour, upright))

    def title(self, text: str) -> None:
        self.heading = text
        self.frame.append(Label(self.left, self.top - 8, text))

    def x_axis(
        self,
        title: str = "",
        ticks: ArrayLike | None = None,
        labels: Iterable[str] | None = None,
        *,
        size: float = SIZE,
        line: bool = True,
        upright: bool = False,
    ) -> None:
        """The axis below. Without `ticks` it takes round values; without `line`, only text."""
        values, texts = _ticks(ticks, labels, self.xlim, self.width / 42)
        places, start = self.place(values, 0)[:, 0].tolist(), self.bottom + PAD + TICK * line
        if line:
            ends = [(x, self.bottom, x, self.bottom + TICK) for x in places]
            self.frame.append(
                Shape.segments([(self.left, self.bottom, self.right, self.bottom), *ends])
            )
        for x, text in zip(places, texts, strict=True):
            below = Label(x, start + size / 2, text, "center", size)
            self.frame.append(
                Label(x, start, text, "right", size, upright=True) if upright else below
            )
        end = start + max((text_width(t, size) if upright else size for t in texts), default=-PAD)
        self.frame.append(Label(self.left + self.width / 2, end + SIZE, title, "center"))
        self.axes["x"] = Axis(title, values, texts, size, line, upright, end + SIZE - self.bottom)

    def y_axis(
        self,
        title: str = "",
        ticks: ArrayLike | None = None,
        labels: Iterable[str] | None = None,
        *,
        size: float = SIZE,
        line: bool = True,
        title_at: float | None = None,
    ) -> None:
        """The axis on the left, likewise. Stacked panels align their titles by `title_at`."""
        values, texts = _ticks(ticks, labels, self.ylim, self.height / 24)
        places, start = self.place(0, values)[:, 1].tolist(), PAD + TICK * line
        if line:
            ends = [(self.left, y, self.left - TICK, y) for y in places]
            self.frame.append(
                Shape.segments([(self.left, self.top, self.left, self.bottom), *ends])
            )
        for y, text in zip(places, texts, strict=True):
            self.frame.append(Label(self.left - start, y, text, "right", size))
        title_at = title_at or start + max((text_width(t, size) for t in texts), default=0) + SIZE
        middle = self.top + self.height / 2
        self.frame.append(Label(self.left - title_at, middle, title, "center", upright=True))
        self.axes["y"] = Axis(title, values, texts, size, line, False, title_at)

    def _add(self, kind: Any, rows: NDArray[np.float64], colour: str, *style: float) -> None:
        present = np.asarray(np.isfinite(rows).all(axis=-1))
        starts = np.ones_like(present)
        starts[..., 1:] = ~present[..., :-1]
        if present.any():
            self.marks.append(Shape(kind, rows[present], starts[present], colour, *style))


def round_ticks(
    limits: Sequence[float], most: float, *, whole: bool = False
) -> NDArray[np.float64]:
    """Round values within the limits, with at most that many gaps between them."""
    low, high = sorted(limits)
    locator = MaxNLocator(max(2, int(most)), steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    values = np.round(locator.tick_values(low, high), 12)
    return values[(values >= low - 1e-12) & (values <= high + 1e-12)]


def padded(values: ArrayLike, margin: float = 0.05) -> tuple[float, float]:
    """Limits that hold the values with a margin, even if all are equal."""
    numbers = np.asarray(values, float)
    low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
    room = margin * ((high - low) or abs(high) or 1)
    return low - room, high + room


def tick_labels(values: NDArray[np.float64]) -> list[str]:
    """With the fewest decimals that show them all."""
    decimals = next((d for d in range(10) if np.abs(values.round(d) - values).sum() < 1e-11), 10)
    return [f"{value:z,.{decimals}f}".replace("-", "–") for value in values.tolist()]


def _ticks(
    ticks: ArrayLike | None, labels: Iterable[str] | None, limits: Sequence[float], most: float
) -> tuple[NDArray[np.float64], list[str]]:
    values = round_ticks(limits, most + 1) if ticks is None else np.asarray(ticks, float)
    return values, tick_labels(values) if labels is None else list(labels)
