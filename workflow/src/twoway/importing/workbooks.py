"""The rows of an .xlsx workbook, as text."""

import io
import re
import warnings
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from twoway.errors import TwowayError
from twoway.text import read_bytes


def worksheet_rows(path: Path, wanted: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of the one sheet with a table, or of the one whose title has `wanted`."""
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        return iter(list(_rows(path, wanted)))


def _rows(path: Path, wanted: str) -> Iterator[tuple[int, list[str]]]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(read_bytes(path)), read_only=True, data_only=True)
        sheets = list(filter(_has_table, book.worksheets))
        named = [sheet for sheet in sheets if wanted and re.search(wanted, sheet.title, re.I)]
        choice = named or sheets or book.worksheets[:1]
        if len(choice) > 1:
            titles = ", ".join(repr(sheet.title) for sheet in choice)
            raise TwowayError(f"{path}: several sheets hold tables ({titles}); save one on its own")
        for line, values in enumerate(choice[0].values, 1):
            yield line, [_text(value) for value in values]
    except (BadZipFile, LookupError, ParseError, zlib.error) as error:
        raise TwowayError(f"{path}: the workbook is damaged ({error}); save it again") from None


def _has_table(sheet: Any) -> bool:
    sheet.reset_dimensions()  # some programs state them wrongly
    wide = [row for row in islice(sheet.values, 60) if sum(cell is not None for cell in row) > 1]
    return sheet.sheet_state == "visible" and len(wide) > 1


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
