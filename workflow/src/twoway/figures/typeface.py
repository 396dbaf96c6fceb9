"""The figures' font, DejaVu Sans, and the size of text in it."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font, get_font_names
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path

from twoway.cache import cache_folder
from twoway.figures.labels import TaxonLabel, latin_runs
from twoway.files import atomic

SIZE = 7.0  # points
_EAST_ASIAN = ("WenQuanYi Micro Hei", "Noto Sans CJK JP", "Noto Sans CJK SC", "Arial Unicode MS")
#: Western letters and punctuation, by their code in Windows-1252.
WESTERN = {
    code: letter
    for code in range(32, 256)
    if (letter := bytes([code]).decode("cp1252", "ignore")) and letter.isprintable()
}
_LETTERS = frozenset(WESTERN.values())


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style. Its width and outline are for a size of 1."""

    text: str
    italic: bool

    @property
    def is_western(self) -> bool:
        return _LETTERS.issuperset(self.text)

    def with_text(self, text: str) -> "Run":
        return _run(text, self.italic)

    def font(self, size: float) -> FontProperties:
        return _font(self.is_western, self.italic, size)

    @cached_property
    def width(self) -> float:
        if self.is_western:
            return sum(_advance(letter, self.italic) for letter in self.text)
        return text_to_path.get_text_width_height_descent(self.text, self.font(1), False)[0]

    @cached_property
    def outline(self) -> Outline:
        if self.is_western and len(self.text) > 1:
            letters = [_run(letter, self.italic) for letter in self.text]
            parts = [letter.outline for letter in letters]
            starts = np.cumsum([0, *(letter.width for letter in letters[:-1])])
            joined = Outline.make_compound_path(*parts)
            shifts = np.repeat(starts, [len(part) for part in parts])
            return Outline(np.add(joined.vertices, np.outer(shifts, (1, 0))), joined.codes)
        vertices, codes = text_to_path.get_text_path(self.font(1), self.text)
        return Outline(np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE, codes or None)


def runs_of(text: str) -> list[Run]:
    pieces = latin_runs(text) if isinstance(text, TaxonLabel) else [(text, False)]
    return [_run(piece, italic) for piece, italic in pieces if piece]


def text_width(text: str, size: float = SIZE) -> float:
    """In points."""
    return size * sum(run.width for run in runs_of(text))


@cache
def families() -> list[str]:
    """DejaVu Sans, then the installed fonts that have the East Asian characters it lacks."""
    return ["DejaVu Sans", *(name for name in _EAST_ASIAN if name in get_font_names())]


@lru_cache(maxsize=4096)
def _run(text: str, italic: bool) -> Run:
    """A character that no font has is shown by its code point, so that names stay distinct."""
    shown = (c if c in _LETTERS or _is_in_a_font(c) else f"[{ord(c):04X}]" for c in text)
    return Run("".join(shown), italic)


@cache
def _is_in_a_font(letter: str) -> bool:
    files = (findfont(FontProperties(family=[family], style="normal")) for family in families())
    return any(get_font(file).get_char_index(ord(letter)) for file in files)


@cache
def _advance(letter: str, italic: bool) -> float:
    font = get_font(western_font(italic))
    font.set_size(1000, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 1000


@cache
def _font(western: bool, italic: bool, size: float) -> FontProperties:
    return FontProperties(
        family=families()[:1] if western else families(),
        style="italic" if italic else "normal",
        variant="normal",
        weight="normal",
        stretch="normal",
        size=size,
        fname=western_font(italic) if western else None,
    )


@cache
def western_font(italic: bool) -> Path:
    """DejaVu Sans cut down to the Western letters, so that it is small enough to embed whole."""
    name = "DejaVuSans-Oblique.ttf" if italic else "DejaVuSans.ttf"
    path = cache_folder() / f"western-fonts-{matplotlib.__version__}" / name
    if not path.exists():
        from fontTools import subset

        options = subset.Options(hinting=False, notdef_outline=True)
        options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "MATH", "kern"]
        whole = str(Path(matplotlib.get_data_path(), "fonts", "ttf", name))
        with subset.load_font(whole, options) as font, atomic(path) as draft:
            cutter = subset.Subsetter(options)
            cutter.populate(text="".join(_LETTERS))
            cutter.subset(font)
            font.save(draft)
    return path
