"""The rows of an .xlsx workbook, as text."""

import io
import re
import warnings
import zlib
from collections.abc import Collection
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from twoway.errors import TwowayError
from twoway.text import read_bytes


def worksheet_rows(path: Path, wanted: str, titles: Collection[str]) -> list[tuple[int, list[str]]]:
    """The numbered rows of one of `titles`, of the only table, or of the one titled `wanted`."""
    import openpyxl

    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            sheets = list(filter(_has_table, book.worksheets))
            asked = [sheet for sheet in sheets if sheet.title in titles]
            if titles and not asked:  # a misspelt --sheet must not leave the choice to a guess
                wanted = ""
            named = [sheet for sheet in sheets if wanted and re.search(wanted, sheet.title, re.I)]
            both = [sheet for sheet in asked if sheet in named]
            choice = both or asked or named or sheets or book.worksheets[:1]
            if len(choice) > 1:
                found = ", ".join(repr(sheet.title) for sheet in choice)
                raise TwowayError(f"{path}: several sheets hold tables ({found}); give --sheet")
            return [(n, list(map(cell_text, row))) for n, row in enumerate(choice[0].values, 1)]
    except (BadZipFile, LookupError, SyntaxError, zlib.error) as error:  # bad XML is a SyntaxError
        raise TwowayError(f"{path}: the workbook is damaged ({error}); save it again") from None


def _has_table(sheet: Any) -> bool:
    sheet.reset_dimensions()  # some programs state them wrongly
    wide = [row for row in islice(sheet.values, 60) if sum(cell is not None for cell in row) > 1]
    return sheet.sheet_state == "visible" and len(wide) > 1


def cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
