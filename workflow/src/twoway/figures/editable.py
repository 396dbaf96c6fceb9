"""A drawing as an ordinary matplotlib figure, for users to show, change and save."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from twoway.figures.drawing import Drawing
from twoway.figures.export import house_style
from twoway.figures.marks import DASHES, Label, Mark
from twoway.figures.palette import INK
from twoway.figures.panel import PAD, TICK, Panel
from twoway.figures.typeface import runs_of


class StyledFigure(Figure):
    """A figure that is drawn and saved in its own style, whatever the rcParams are by then."""

    def draw(self, renderer: Any) -> None:
        with house_style():
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with house_style():
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        """For a notebook in which pyplot has not been started."""
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=self.dpi)
        return picture.getvalue()


def to_figure(drawing: Drawing) -> Figure:
    left, top, width, height = drawing.page
    to_fraction = Affine2D().translate(-left, -top - height).scale(1 / width, -1 / height)
    with house_style():
        figure = StyledFigure((width / 72, height / 72), dpi=130)
        for panel in drawing.panels:
            x, y = to_fraction.transform((panel.left, panel.bottom))
            axes = figure.add_axes((x, y, panel.width / width, panel.height / height))
            _frame(axes, panel)
            origin, unit = panel.place([0, 1], [0, 1])
            to_values = Affine2D().translate(*-origin).scale(*1 / (unit - origin))
            for order, mark in enumerate(panel.marks):
                artist = _artist(mark, to_values, axes.transData)
                axes.add_artist(artist).set(clip_on=False, zorder=1 + order / len(panel.marks))
        for mark in drawing.margins:
            figure.add_artist(_artist(mark, to_fraction, figure.transFigure))
    return figure


def _frame(axes: Axes, panel: Panel) -> None:
    axes.spines[:].set_visible(False)
    axes.set(xticks=[], yticks=[], facecolor="none", title=_markup(panel.heading))
    for name, ours in panel.axes.items():
        axis = axes.xaxis if name == "x" else axes.yaxis
        axes.spines["bottom" if name == "x" else "left"].set_visible(ours.line)
        axis.set_ticks(ours.ticks, [_markup(label) for label in ours.labels])
        axis.set_tick_params(length=TICK * ours.line, width=0.5, pad=PAD, colors=INK)
        axis.set_tick_params(labelsize=ours.size, labelrotation=90 * ours.upright)
        axis.set_label_text(_markup(ours.title), va="center")
        out = -ours.title_at / (panel.height if name == "x" else panel.width)
        axis.set_label_coords(*((0.5, out) if name == "x" else (out, 0.5)))
    axes.set(xlim=panel.xlim, ylim=panel.ylim)


def _artist(mark: Mark, convert: Affine2D, transform: Transform) -> Any:
    if isinstance(mark, Label):
        x, y = convert.transform(mark.baseline(0))
        style: dict[str, Any] = {"ha": mark.align, "va": "baseline", "size": mark.size}
        style |= {"rotation": 90 * mark.upright, "rotation_mode": "anchor", "color": mark.colour}
        return Text(x, y, _markup(mark.text), transform=transform, **style)
    points = convert.transform(mark.points)
    style = {"color": mark.colour, "alpha": mark.alpha, "transform": transform}
    if mark.kind == "dots":
        return Line2D(*points.T, marker="o", ms=mark.width, mew=0, linestyle="none", **style)
    if mark.kind == "dashes":
        style["linestyle"] = (0, tuple(length / mark.width for length in DASHES))
    path = Path(points, np.where(mark.starts, Path.MOVETO, Path.LINETO))
    return PathPatch(path, fill=mark.kind == "fill", lw=mark.width, joinstyle="round", **style)


def _markup(text: str) -> str:
    """Text that matplotlib shows as it stands, with mathtext only for the italics."""
    runs = runs_of(text)
    if not all(run.is_western and "\\" not in run.text for run in runs):
        return "".join(run.text for run in runs).replace("$", r"\$")
    return "".join(
        r"$\mathit{" + run.text.replace(" ", r"\ ") + "}$"
        if run.italic
        else run.text.replace("$", r"\$")
        for run in runs
    )
