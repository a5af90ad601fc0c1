"""The sheets of an OpenDocument workbook, which stores each cell's text as it is shown."""

import io
import re
from collections.abc import Iterator

from odfdo import Document, Element

from factaudit.intake.limits import check_size
from factaudit.intake.sheets import Sheet
from factaudit.settings import Settings

_ROWS = "table:table-row | */table:table-row | */*/table:table-row"
_HIDDEN_SHEETS = "//style:style[style:table-properties/@table:display='false']"
_STRUCK = "//style:style[style:text-properties/@style:text-line-through-style!='none']"
_LAST_COLUMN = 16_384


def read_ods(content: bytes, name: str, settings: Settings) -> Iterator[Sheet]:
    document = Document(io.BytesIO(content))
    hidden, struck = (
        {style.get_attribute_string("style:name") for style in document.body.get_elements(query)}
        for query in (_HIDDEN_SHEETS, _STRUCK)
    )
    cells_read = 0
    for table in document.body.get_elements("table:table"):
        sheet = Sheet(table.get_attribute_string("table:name") or "", is_hidden=_style(table) in hidden)
        for columns, column in _numbered(table.get_elements("descendant::table:table-column"), "columns"):
            if _is_hidden(column):
                sheet.hidden_columns.update(range(columns.start, min(columns.stop, _LAST_COLUMN)))
        for rows, row in _numbered(Element.get_elements(table, _ROWS), "rows"):
            cells = [
                (columns, cell, text)
                for columns, cell in _numbered(row.children, "columns")
                if (text := _text(cell)) and _style(cell) not in struck
            ]
            # One cell may stand for millions like it.
            cells_read += len(rows) * sum(len(columns) for columns, _, _ in cells)
            check_size(10 * cells_read, f"{name}, unpacked,", settings)
            for columns, cell, text in cells:
                _put(sheet, rows, columns, cell, text)
            sheet.hidden_rows.update(rows if cells and _is_hidden(row) else ())
        yield sheet


def _put(sheet: Sheet, rows: range, columns: range, cell: Element, text: str) -> None:
    for row in rows:
        for column in columns:
            sheet.put(row, column, text)
    down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if down * across > 1:
        sheet.merged.append((range(rows.start, rows.start + down), range(columns.start, columns.start + across)))


def _text(cell: Element) -> str:
    """A cell's text without its comment. A date in digits becomes YYYY-MM-DD. With no text, it is the stored value."""
    if cell.tag != "table:table-cell":
        return ""
    text = " ".join(part.inner_text for part in cell.children if part.tag == "text:p")
    if re.fullmatch(r"\d\d?[./-]\d\d?[./-]\d{2,4}|", text):
        return (cell.get_attribute_string("office:date-value") or "")[:10] or text or _value(cell)
    return text


def _value(cell: Element) -> str:
    return cell.get_attribute_string("office:value") or cell.get_attribute_string("office:string-value") or ""


def _numbered(elements: list[Element], direction: str) -> Iterator[tuple[range, Element]]:
    start = 0
    for element in elements:
        places = range(start, start + _count(element, f"{direction}-repeated"))
        yield places, element
        start = places.stop


def _count(element: Element, name: str) -> int:
    return int(element.get_attribute_string(f"table:number-{name}") or 1)


def _style(element: Element) -> str | None:
    return element.get_attribute_string("table:style-name")


def _is_hidden(element: Element) -> bool:
    return element.get_attribute_string("table:visibility") in ("collapse", "filter")
