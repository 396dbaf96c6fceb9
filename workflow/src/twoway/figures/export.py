"""A drawing as PNG, PDF and SVG, from matplotlib's backends. The bytes depend on it alone."""

import io
import pathlib
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from twoway.figures.drawing import Catalogue, Drawing
from twoway.figures.marks import DASHES, Box, Label, Shape
from twoway.figures.palette import INK, NOTE, rgb
from twoway.figures.pdf_text import WesternFile, WesternRenderer
from twoway.figures.typeface import SIZE, families
from twoway.files import atomic

DPI = 300


def house_style() -> AbstractContextManager[None]:
    """Our rcParams in place of all of the user's, until the block ends."""
    current = dict(dict.items(matplotlib.rcParams))  # as stored: a look-up would choose a backend
    # Setting a value validates it, which for all of them takes as long as drawing.
    return matplotlib.rc_context({k: v for k, v in _settings().items() if current.get(k) != v})


@cache
def _settings() -> dict[Any, Any]:
    ours = {
        "font.family": families(),
        "font.size": SIZE,
        "text.color": INK,
        "text.hinting": "none",
        "axes.edgecolor": INK,
        "axes.labelcolor": INK,
        "axes.linewidth": 0.5,
        "axes.titlelocation": "left",
        "axes.titlesize": SIZE,
        "savefig.dpi": DPI,
        "pdf.fonttype": 42,  # journals refuse the default, Type 3
        "svg.fonttype": "none",
    }
    session = ("backend", "backend_fallback", "interactive")
    return {k: v for k, v in dict.items(matplotlib.rcParamsDefault) if k not in session} | ours


def save_figures(figures: Catalogue, folder: pathlib.Path) -> None:
    for name, draw in figures.items():
        save(draw(), folder / name)


def save(drawing: Drawing, stem: pathlib.Path) -> None:
    """Write STEM.png and STEM.pdf."""
    for ending, content in (("png", to_png(drawing)), ("pdf", to_pdf(drawing))):
        with atomic(stem.with_name(f"{stem.name}.{ending}")) as draft:
            draft.write_bytes(content)


def to_png(drawing: Drawing) -> bytes:
    page = drawing.page
    size = round(page[2] * DPI / 72), round(page[3] * DPI / 72)
    with house_style():
        renderer = RendererAgg(*size, DPI)
        _draw(drawing, page, renderer)
    picture = Image.frombytes("RGB", size, renderer.buffer_rgba(), "raw", "RGBX")
    # With 256 colours the file is a quarter of the size, and five times as quick to write.
    picture = picture.quantize(palette=_palette(drawing), dither=Image.Dither.NONE)
    output = io.BytesIO()
    picture.save(output, "PNG", dpi=(DPI, DPI), compress_level=2)
    return output.getvalue()


def _palette(drawing: Drawing) -> Image.Image:
    """The drawing's own colours, and their tints for edges and for what shows through."""
    names = dict.fromkeys(["#FFFFFF", INK, NOTE, *(mark.colour for mark in drawing.marks)])
    own = 255 * np.array([rgb(name) for name in names])[:256]
    strengths = np.linspace(0, 1, min(256 // len(own), 8) + 1)[1:-1, None, None]
    tints = (255 - strengths * (255 - own)).reshape(-1, 3)
    # Pillow matches colours only roughly, so a tint close to one of our own would displace it.
    tints = tints[np.abs(tints[:, None] - own).max(axis=2).min(axis=1) > 8]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.vstack([own, tints]).round().astype(np.uint8).tobytes())
    return palette


def to_pdf(drawing: Drawing) -> bytes:
    runs = (run for mark in drawing.marks if isinstance(mark, Label) for run in mark.runs)
    is_western = all(run.is_western for run in runs)
    page, output = drawing.page, io.BytesIO()
    width, height = page[2] / 72, page[3] / 72
    with house_style():
        file = (WesternFile if is_western else PdfFile)(output, metadata={"CreationDate": None})
        file.newPage(width, height)
        renderer = (WesternRenderer if is_western else RendererPdf)(file, DPI, height, width)
        _draw(drawing, page, renderer)
        renderer.finalize()
        file.finalize()
    return output.getvalue()


def to_svg(drawing: Drawing) -> str:
    page, output = drawing.page, io.StringIO()
    with house_style():
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        renderer = RendererSVG(page[2], page[3], output, metadata=metadata)
        _draw(drawing, page, renderer)
        renderer.finalize()
    # For programs that lack our font: Verdana's letters are as wide.
    ours = "font-family: 'DejaVu Sans'"
    svg = output.getvalue().replace(ours, f"{ours}, Verdana, sans-serif")
    return svg[svg.index("<svg") :]


def _draw(drawing: Drawing, page: Box, renderer: RendererBase) -> None:
    """Straight on a renderer, as an Artist for each mark costs more than drawing it."""
    left, top, width, height = page
    scale = cast(float, renderer.points_to_pixels(1.0))
    to_page = Affine2D().translate(-left, -top - height).scale(scale, -scale)
    paper = Shape.rectangle((left - 1, top - 1, left + width + 1, top + height + 1), "#FFFFFF")
    for mark in (paper, *drawing.marks):
        pen = renderer.new_gc()
        if isinstance(mark, Label):
            _draw_label(renderer, pen, mark, to_page)
        else:
            _draw_shape(renderer, pen, mark, to_page)
        pen.restore()


def _draw_shape(renderer: RendererBase, pen: Any, shape: Shape, to_page: Affine2D) -> None:
    points, starts = shape.strokes()
    # Tenths of a point are finer than print, and halve the size of a vector file.
    path = Path(points.round(1), np.where(starts, Path.MOVETO, Path.LINETO))
    path.should_simplify = False
    colour = (*rgb(shape.colour), shape.alpha)
    pen.set_foreground(colour, isRGBA=True)
    pen.set_linewidth(shape.width)
    pen.set_capstyle("round" if shape.kind == "dots" else "butt")
    pen.set_snap(shape.kind == "fill")
    if shape.kind == "dashes":
        pen.set_dashes(0, DASHES)
    renderer.draw_path(pen, path, to_page, colour if shape.kind == "fill" else None)


def _draw_label(renderer: RendererBase, pen: Any, label: Label, to_page: Affine2D) -> None:
    pen.set_foreground((*rgb(label.colour), 1), isRGBA=True)
    pen.set_linewidth(0)
    pen.set_snap(False)
    cos, sin = (0, label.size) if label.upright else (label.size, 0)
    for run, x, y in label.placed_runs():
        placed = to_page.get_matrix() @ [[cos, -sin, x], [-sin, -cos, y], [0, 0, 1]]
        if isinstance(renderer, RendererAgg):
            # Filling an outline that is kept is far quicker than rendering each glyph anew.
            renderer.draw_path(pen, run.outline, Affine2D(placed), rgb(label.colour))
        else:
            x, y = placed[:2, 2].round(1)
            y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
            renderer.draw_text(pen, x, y, run.text, run.font(label.size), 90 * label.upright)
