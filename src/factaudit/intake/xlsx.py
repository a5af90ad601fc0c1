"""The sheets of an Excel workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries

from factaudit.intake.number_formats import shown
from factaudit.intake.sheets import Sheet

# openpyxl speaks of each feature that it would lose in saving the file, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s[^<>]*?ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)(\s[^<>]*?hidden=["'](?:1|true)[^<>]*)""")
_NUMBER = re.compile(rb"""\s(r|min|max)=["'](\d+)""")
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_EMPTY_RESULT = re.compile(rb't="str"[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>')
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384


def read_xlsx(content: bytes) -> Iterator[Sheet]:
    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    for worksheet in workbook.worksheets:
        sheet = Sheet(worksheet.title, is_hidden=worksheet.sheet_state != "visible", first=1)
        worksheet.reset_dimensions()  # other programs than Excel often state them wrongly
        styles: dict[int, tuple[str, bool]] = {}
        for _, row in zip(range(_LAST_ROW), worksheet.iter_rows(), strict=False):
            for cell in row:
                if cell.value is not None:
                    format, is_struck = _style(cell, styles)
                    sheet.put(cell.row, cell.column, "" if is_struck else shown(cell.value, format))
        with worksheet._get_source() as source:
            _add_layout(sheet, source.read())
        yield sheet


def _style(cell: Any, known: dict[int, tuple[str, bool]]) -> tuple[str, bool]:
    if cell._style_id not in known:
        known[cell._style_id] = cell.number_format, bool(cell.font.strike)
    return known[cell._style_id]


def _add_layout(sheet: Sheet, source: bytes) -> None:
    """openpyxl gives this only where it holds every cell in memory, the empty ones of a merged range too."""
    for merged in _MERGED.findall(source):
        left, top, right, bottom = range_boundaries(merged.decode())
        sheet.merged.append((range(top, bottom + 1), range(left, right + 1)))
    for kind, attributes in _HIDDEN.findall(source) if b"hidden=" in source else ():
        numbers = {name: int(number) for name, number in _NUMBER.findall(attributes)}
        if kind == b"row":
            sheet.hidden_rows.add(numbers.get(b"r", 0))
        else:
            sheet.hidden_columns.update(range(numbers[b"min"], min(numbers[b"max"], _LAST_COLUMN) + 1))
    sheet.uncomputed = len(_UNCOMPUTED.findall(source)) - len(_EMPTY_RESULT.findall(source))
