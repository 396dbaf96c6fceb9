"""A drawing as files and as a matplotlib figure."""

import io
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from twoway.figures.drawing import Drawing
from twoway.figures.labels import plain, taxon_label
from twoway.figures.palette import PALETTE, TAXON_PALETTE, rgb
from twoway.figures.strips import strip
from twoway.figures.typeface import runs_of

ODD_SETTINGS = {
    "font.family": "monospace",
    "font.size": 30,
    "font.weight": "bold",
    "text.usetex": True,
    "text.color": "red",
    "figure.facecolor": "black",
    "figure.constrained_layout.use": True,
    "axes.grid": True,
    "xtick.minor.visible": True,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "pdf.fonttype": 3,
    "svg.fonttype": "path",
    "path.sketch": (5, 50, 2),
}


def example(title="Sneathia amnii + Otu7"):
    drawing = Drawing(pd.DataFrame())
    panel = drawing.panel(0, 0, 120, 60, (10, 20), (5, -5))
    panel.bars(10, 14, 0, 4, PALETTE[0])
    panel.dots([16, 18], [1, -2], PALETTE[1], 9)
    panel.line([10, 20], [-4, -4], dashed=True)
    panel.x_axis("Days")
    panel.y_axis("Share")
    panel.title(taxon_label(title))
    drawing.legend({plain(title): PALETTE[0]})
    return drawing


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def difference(*pngs):
    """The mean difference in grey between two pictures, seen from afar."""
    grey = (Image.open(io.BytesIO(png)).convert("L") for png in pngs)
    first, second = (np.asarray(image.resize((40, 25), Image.Resampling.BOX)) for image in grey)
    return np.abs(first.astype(int) - second).mean()


def saved(figure):
    output = io.BytesIO()
    figure.savefig(output)
    return output.getvalue()


def test_importing_and_drawing_change_none_of_matplotlibs_settings():
    script = """
import matplotlib, matplotlib.font_manager as fonts, pandas
state = lambda: (dict(dict.items(matplotlib.rcParams)), list(fonts.fontManager.ttflist))
matplotlib.rcParams["font.size"] = 19
before = state()
from twoway.figures.catalogue import Drawing
drawing = Drawing(pandas.DataFrame())
drawing.panel(0, 0, 50, 50).x_axis("Ωμέγα")
drawing.png(), drawing.pdf(), drawing.svg(), drawing.figure()._repr_png_()
assert state() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_users_settings_change_no_byte():
    def files():
        drawing = example("Prevotella Ω")
        return drawing.png(), drawing.pdf(), drawing.svg(), saved(drawing.figure())

    usual = files()
    with matplotlib.rc_context(ODD_SETTINGS):
        assert files() == usual
        assert matplotlib.rcParams["font.size"] == 30


def test_the_matplotlib_figure_has_real_axes_and_looks_like_the_png():
    drawing = example()
    figure = drawing.figure()
    (axes,) = figure.axes
    assert (axes.get_xlabel(), axes.get_xlim(), axes.get_ylim()) == ("Days", (10, 20), (5, -5))
    assert axes.lines[0].get_xydata() == pytest.approx(np.array([(16, 1), (18, -2)]))
    assert difference(drawing.png(), saved(figure)) < 3


@pytest.mark.parametrize("name", ["Søren (€5) –", "Ωμέγα"])
def test_vector_files_hold_their_text_as_text_and_a_pdf_looks_like_the_png(need, tmp_path, name):
    need("pdftotext", "pdftoppm")
    drawing, file = example(f"Sneathia amnii + {name}"), tmp_path / "figure.pdf"
    file.write_bytes(drawing.pdf())
    text = subprocess.check_output(["pdftotext", file, "-"], text=True)
    assert f"Sneathia amnii + {name}" in text and "Days" in text
    shown = subprocess.run(["pdftoppm", "-png", "-r", "300", file], capture_output=True)
    assert shown.stderr == b"" and difference(shown.stdout, drawing.png()) < 1
    assert b"/FontFile2" in drawing.pdf() and b"/Type3" not in drawing.pdf()
    svg = ElementTree.fromstring(drawing.svg())
    styles = {node.text: node.get("style") for node in svg.iterfind(".//{*}text")}
    assert "italic" in styles["Sneathia amnii"] and "italic" not in styles["Days"]


@given(
    st.lists(st.sampled_from([*"$$\\{}^_%#<& \n\t\0样é😀", "Prevotella", "\\frac"])).map("".join)
)
def test_any_text_can_be_drawn(text):
    drawing = example(text)
    with warnings.catch_warnings(action="error"):
        assert drawing.png() and drawing.pdf() and ElementTree.fromstring(drawing.svg()) is not None
        assert drawing.figure()._repr_png_()


def test_names_that_the_font_lacks_or_that_are_long_stay_distinct():
    assert runs_of("样本1") != runs_of("对照1")
    assert plain("x" * 80 + "1") != plain("x" * 80 + "2")


def test_a_png_has_the_exact_colours_and_says_its_resolution():
    colours = [*PALETTE, *TAXON_PALETTE, "#F3F3F3", "#FFFFFF"]
    drawing = Drawing(pd.DataFrame())
    strip(drawing, (0, 0, 12 * len(colours), 12), np.eye(len(colours)), colours)
    png = drawing.png()
    middles = pixels(png)[40, 42::50][: len(colours)]
    assert middles.tolist() == [[round(255 * part) for part in rgb(c)] for c in colours]
    assert Image.open(io.BytesIO(png)).info["dpi"] == pytest.approx((300, 300), abs=0.01)


@pytest.mark.parametrize("n", [4, 20_000])
def test_a_strip_shows_each_share_where_its_samples_are(n):
    drawing = Drawing(pd.DataFrame())
    first = np.repeat([1, 0.25], n // 2)
    strip(drawing, (0, 0, 144, 72), np.column_stack([first, 1 - first]), ["#FF0000", "#0000FF"])
    red = pixels(drawing.png())[17:317, 17:617, 2] < 128
    assert red[:, [100, 500]].mean(axis=0) == pytest.approx([1, 0.25], abs=0.01)
    assert red[-20, 500] and not red[20, 500]
    assert len(drawing.svg()) < 2000
