"""The sheets of a workbook of Excel 97 to 2003."""

import datetime as dt
import io
from collections.abc import Iterator

import xlrd

from factaudit.intake.number_formats import shown
from factaudit.intake.sheets import Sheet


def read_xls(content: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    for worksheet in book.sheets():
        sheet = Sheet(
            worksheet.name,
            merged=[(range(top, bottom), range(left, right)) for top, bottom, left, right in worksheet.merged_cells],
            hidden_rows={number for number, row in worksheet.rowinfo_map.items() if row.hidden},
            hidden_columns={number for number, column in worksheet.colinfo_map.items() if column.hidden},
            is_hidden=bool(worksheet.visibility),
        )
        for row in range(worksheet.nrows):
            for column, cell in enumerate(worksheet.row(row)):
                sheet.put(row, column, _text(cell, book))
        yield sheet


def _text(cell: xlrd.sheet.Cell, book: xlrd.Book) -> str:
    style = book.xf_list[cell.xf_index or 0]
    if cell.value == "" or book.font_list[style.font_index].struck_out:
        return ""
    value: object = cell.value
    format = getattr(book.format_map.get(style.format_key), "format_str", None) or "General"
    if cell.ctype == xlrd.XL_CELL_DATE:
        days = float(cell.value)
        value = dt.timedelta(days) if "[h" in format.lower() else xlrd.xldate_as_datetime(days, book.datemode)
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code.get(int(cell.value))
    return shown(value, format)
