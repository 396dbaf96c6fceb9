"""Western text in a PDF, at a fifth of the cost of matplotlib's.

Its backend shapes each string again and cuts the fonts anew for each file, which would be half
of the time of all figures. Its short cut, the core fonts, embeds none, and journals refuse that.
"""

import zlib
from functools import cache
from typing import Any

from matplotlib.backends.backend_pdf import Name, PdfFile, Reference, RendererPdf, Verbatim, pdfRepr

from twoway.figures.typeface import WESTERN, Run, western_font


class WesternFile(PdfFile):
    """Embeds all the Western letters, upright and italic, as TrueType fonts."""

    def writeFonts(self) -> None:
        self.writeObject(
            self.fontObject, {"upright": self._font(False), "italic": self._font(True)}
        )

    def _font(self, italic: bool) -> Reference:
        program, length, widths = _embedded(italic)
        stream, descriptor, font = (self.reserveObject() for _ in range(3))
        name = Name(f"TWOWAY+{western_font(italic).stem}")
        # Not outputStream, which would compress it again for each file.
        self.recordXref(stream.id)
        head = b"%d 0 obj\n<< /Length %d /Length1 %d /Filter /FlateDecode >>\nstream\n"
        self.write(head % (stream.id, len(program), length) + program + b"\nendstream\nendobj\n")
        shape = {"FontBBox": [-200, -240, 1400, 930], "ItalicAngle": -11 * italic, "StemV": 90}
        heights = {"Ascent": 929, "Descent": -236, "CapHeight": 729}
        about = {"Type": Name("FontDescriptor"), "FontName": name, "Flags": 32 + 64 * italic}
        self.writeObject(descriptor, about | shape | heights | {"FontFile2": stream})
        kind = {"Type": Name("Font"), "Subtype": Name("TrueType"), "BaseFont": name}
        letters = {"Encoding": Name("WinAnsiEncoding"), "FirstChar": 32, "LastChar": 255}
        self.writeObject(font, kind | letters | {"Widths": widths, "FontDescriptor": descriptor})
        return font


class WesternRenderer(RendererPdf):
    """Writes level or upright text into a `WesternFile`."""

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *_: Any
    ) -> None:
        self.check_gc(gc, gc.get_rgb())
        font = "italic" if prop.get_style() == "italic" else "upright"
        place = f"{'0 1 -1 0' if angle else '1 0 0 1'} {x:g} {y:g}"
        letters = s.encode("cp1252").hex()
        self.file.write(
            f"BT /{font} {prop.get_size():g} Tf {place} Tm <{letters}> Tj ET\n".encode()
        )


@cache
def _embedded(italic: bool) -> tuple[bytes, int, Verbatim]:
    """The compressed font, its length before that, and the widths of the codes 32 to 255."""
    program = western_font(italic).read_bytes()
    widths = [round(1000 * Run(WESTERN.get(code, " "), italic).width) for code in range(32, 256)]
    return zlib.compress(program), len(program), Verbatim(pdfRepr(widths))
