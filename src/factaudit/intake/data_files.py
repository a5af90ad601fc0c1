"""JSON and CSV files as evidence: a page for each record, or one page for a table of data."""

from collections import Counter

from pydantic import ValidationError

from factaudit.errors import InputError, describe_invalid
from factaudit.intake.encoding import decode
from factaudit.intake.formats import Warn
from factaudit.intake.header_rows import has_figures
from factaudit.intake.limits import check_size
from factaudit.intake.records import (
    TOO_MANY_CELLS,
    Record,
    Rows,
    read_json,
    read_rows,
    records_of,
)
from factaudit.intake.sheets import Sheet, sheet_text
from factaudit.report import Page, PlaceMark
from factaudit.settings import Settings
from factaudit.text.wraps import is_finished

_FIELD_NAMES = {
    **dict.fromkeys(("content", "contents", "body", "passage", "abstract"), "text"),
    "headline": "title",
    "titel": "title",
    "link": "url",
    "published": "date",
    "datum": "date",
    "_id": "id",
}
_SHOWN_FAULTS = 3


def read_json_pages(content: bytes, name: str, settings: Settings, warn: Warn) -> list[Page]:
    text, faults = decode(content, name).text, list[str]()
    unit = "record" if text.lstrip().startswith("[") else "line"
    pages = [page for record in read_json(text, _FIELD_NAMES) if (page := _page(record, unit, name, settings, faults))]
    _report_faults(faults, pages, name, warn)
    return pages


def read_table_pages(content: bytes, name: str, settings: Settings, warn: Warn) -> list[Page]:
    text, faults = decode(content, name).text, list[str]()
    rows = read_rows(text, name)
    records = records_of(rows, _FIELD_NAMES, {"text"})
    if sum(bool("".join(cells).strip()) for _, cells in rows) > 1 and not _holds_passages(records, rows):
        check_size(len(text), name, settings)
        shown, marks = sheet_text(_sheet(rows, faults), name, settings)
        lines = tuple(PlaceMark(mark.start, f"line {rows[mark.row - 1][0]}") for mark in marks)
        pages = [Page(text=shown, id=name, place_marks=lines)]
    else:
        pages = [page for record in records if (page := _page(record, "line", name, settings, faults))]
    _report_faults(faults, pages, name, warn)
    return pages


def _report_faults(faults: list[str], pages: list[Page], name: str, warn: Warn) -> None:
    if not any(page.text for page in pages):
        raise InputError(
            f"{name} holds no evidence: {faults[0] if faults else 'it is empty; add records with a `text`'}."
        )
    for fault in faults[:_SHOWN_FAULTS]:
        warn(f"In {name}, {fault}.")
    if len(faults) > _SHOWN_FAULTS:
        warn(f"In {name}, {len(faults) - _SHOWN_FAULTS:,} more lines have such faults.")


def _holds_passages(records: list[Record], rows: Rows) -> bool:
    """In a table of data, a column called "Body" or "Passage" holds names or figures."""
    texts = [record.fields["text"] for record in records[:100] if "text" in record.fields]
    if not texts:
        return False
    others = {column for record in records[:100] for column in record.fields} - {
        "text",
        "public",
        *_FIELD_NAMES.values(),
    }
    is_named = any(
        cell.strip().lower() == "text" for line, cells in rows[:20] if line < records[0].line for cell in cells
    )
    sentences = sum(len(text.encode()) > 70 or (is_finished(text) and len(text.encode()) > 10) for text in texts)
    has_data = bool(others) or has_figures(texts)
    return is_named or not has_data or 2 * sentences >= len(texts)


def _sheet(rows: Rows, faults: list[str]) -> Sheet:
    """A row with a cell too many, as from an unquoted "1,200", would put its figures in the wrong columns."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    usual = max(widths, key=lambda width: widths[width], default=1)
    sheet, header = Sheet(), 0
    for number, (line, cells) in enumerate(rows):
        if has_figures(cells) and header and "".join(cells[max(usual, header) :]).strip():
            faults.append(f"line {line} was left out: {TOO_MANY_CELLS}")
            continue
        if len(cells) > 1 and not has_figures(cells):
            header = len(cells)
        for column, cell in enumerate(cells):
            sheet.put(number, column, cell)
    return sheet


def _page(record: Record, unit: str, name: str, settings: Settings, faults: list[str]) -> Page | None:
    known = ("text", "title", "url", "id", "public")
    fields = {key: record.fields[key] for key in known if record.fields.get(key) not in (None, "")}
    fields["place_marks"] = (PlaceMark(0, f"{unit} {record.line}"),)
    try:
        page = Page(**{"id": f"{name}:{record.line}", **fields}) if not record.fault else None
    except ValidationError as error:
        page, record.fault = None, describe_invalid(error)
    if page is None:
        faults.append(f"line {record.line} was left out: {record.fault}")
        return None
    check_size(len(page.text), f"Line {record.line} of {name}", settings)
    try:
        return page.model_copy(update={"date": date}) if (date := record.date()) else page
    except ValueError as error:
        faults.append(f"line {record.line} was left undated: {error}")
        return page
