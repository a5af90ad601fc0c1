"""Evidence files as pages."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from factaudit.errors import InputError, describe_invalid
from factaudit.intake.archives import OLD_OFFICE_MARK, ZIP_MARK
from factaudit.intake.documents import SUFFIXES, Warn, extract, ignore, load, printable
from factaudit.intake.encoding import decode
from factaudit.intake.header_rows import has_figures
from factaudit.intake.limits import check_size
from factaudit.intake.metadata import with_metadata
from factaudit.intake.own_output import is_own_output
from factaudit.intake.records import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    TOO_MANY_CELLS,
    Record,
    Rows,
    is_json,
    read_json,
    read_rows,
    records_of,
)
from factaudit.intake.sheets import Sheet, sheet_text
from factaudit.report import Document, Page, PlaceMark
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.text.words import guess_language
from factaudit.text.wraps import is_finished

_COLLECTIONS = (*JSON_SUFFIXES, *TABLE_SUFFIXES)
_WORKBOOKS, _TRANSCRIPTS = (".xlsx", ".xlsm", ".xls", ".ods"), (".vtt", ".srt")
EVIDENCE_SUFFIXES = frozenset((*SUFFIXES, *_COLLECTIONS, *_WORKBOOKS, *_TRANSCRIPTS, ".eml"))
_TRANSCRIPT_START = re.compile(r"WEBVTT\b|\d+\s+[\d:]+,\d+ --> ")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_NESTED_MAILS = 5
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


def page_of(document: Document, marks: Sequence[PlaceMark] = (), **fields: Any) -> Page:
    """`document` as evidence: its prose, so that a quote holds no markup or hard wrap. `fields` are `Page`'s."""
    prose = prose_of(document)
    known = with_metadata(prose).model_dump(include={"title", "url", "date"})
    if document.format in ("text", "markdown"):
        marks = [PlaceMark(line.start(), f"line {n}") for n, line in enumerate(_LINE.finditer(document.text), 1)]
    # Of the lines that hold only markup and the next one with words, all begin at one place, and the last counts.
    in_prose = {prose.from_source((mark.start, mark.start))[0]: mark.name for mark in marks}
    return Page(**{"text": prose.text, "place_marks": tuple(starmap(PlaceMark, in_prose.items())), **known, **fields})


def read_page(
    content: bytes,
    settings: Settings,
    *,
    name: str,
    media_type: str | None = None,
    url: str | None = None,
    warn: Warn = ignore,
    **fields: Any,
) -> Page:
    """A file or a fetched page as evidence. Unlike the text under check, it may have any number of characters."""
    document, marks = extract(content, settings, name=name, media_type=media_type, url=url, warn=warn)
    return page_of(document.model_copy(update={"language": guess_language(document.text)}), marks, **fields)


def read_pages(path: Path, settings: Settings, warn: Warn = ignore) -> list[Page]:
    """A page for a document, and for each record, sheet or attachment. `warn` hears of what was left out."""
    is_collection = path.suffix.lower() in _COLLECTIONS  # the size limit then holds for each record
    return parse_pages(load(path, None if is_collection else settings), settings, name=printable(path), warn=warn)


def parse_pages(content: bytes, settings: Settings, *, name: str, warn: Warn = ignore) -> list[Page]:
    """`read_pages`, for a file that was uploaded."""
    return _pages(content, settings, name, warn, _NESTED_MAILS)


def _pages(content: bytes, settings: Settings, name: str, warn: Warn, nested_mails: int) -> list[Page]:
    kind = _kind_of(content, name)
    if Path(name).suffix.lower() not in _COLLECTIONS:
        check_size(len(content), name, settings)
    if not content.strip():
        raise InputError(f"{name} is empty. Check that it was saved.")
    if kind != "mail" and is_own_output(content, name, settings):
        raise InputError(f"{name} is a report or a batch of factaudit's, which repeats the claims. Give their sources.")
    if kind == "workbook":
        from factaudit.intake.workbooks import read_workbook

        return read_workbook(content, name, settings, warn)
    if kind == "transcript":
        from factaudit.intake.transcripts import read_transcript

        return [read_transcript(decode(content, name).text, name, warn)]
    if kind == "mail":
        return _mail_pages(content, settings, name, warn, nested_mails)
    if kind == "document":
        return [read_page(content, settings, name=name, warn=warn, id=name)]
    return _collection(decode(content, name).text, settings, name, warn, is_table=kind == "table")


def _kind_of(content: bytes, name: str) -> Literal["workbook", "transcript", "mail", "table", "json", "document"]:
    """Many programs export a web page or a CSV file under the name of a workbook."""
    suffix, opening = Path(name).suffix.lower(), content[:200].decode("utf-8-sig", "replace")
    if content.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        is_workbook = suffix in (*_WORKBOOKS, *TABLE_SUFFIXES) or (not suffix and b"xl/workbook.xml" in content)
        return "workbook" if is_workbook else "document"
    if suffix == ".xls":
        return "document" if opening.lstrip().startswith("<") else "table"
    if suffix in _TRANSCRIPTS or _TRANSCRIPT_START.match(opening):
        return "transcript"
    if suffix in _WORKBOOKS or suffix == ".eml":
        return "mail" if suffix == ".eml" else "workbook"
    if suffix in TABLE_SUFFIXES:
        return "table"
    looks_like_json = suffix not in SUFFIXES and is_json(opening) and not opening.startswith("{\\rtf")
    return "json" if suffix in JSON_SUFFIXES or looks_like_json else "document"


def _mail_pages(content: bytes, settings: Settings, name: str, warn: Warn, nested_mails: int) -> list[Page]:
    from factaudit.intake.mail import read_mail

    if not nested_mails:
        raise InputError(f"{name} lies inside too many other e-mails. Save it as a file of its own.")
    page, attachments = read_mail(content, name)
    pages, size = [page], len(page.text)
    for attachment in attachments:
        place = f"{name}:{attachment.name}"
        try:
            if Path(attachment.name).suffix.lower() not in EVIDENCE_SUFFIXES:
                raise InputError(f"{place} is of another format. Save it as PDF or text.")
            attached = _pages(attachment.content, settings, place, warn, nested_mails - 1)
        except InputError as error:
            warn(f"An attachment was left out. {error}")
        else:
            check_size(size := size + sum(len(one.text) for one in attached), f"{name}, unpacked,", settings)
            pages += attached
    return pages


def _collection(text: str, settings: Settings, name: str, warn: Warn, *, is_table: bool) -> list[Page]:
    rows = read_rows(text, name) if is_table else []
    records = records_of(rows, _FIELD_NAMES, {"text"}) if is_table else read_json(text, _FIELD_NAMES)
    faults: list[str] = []
    if sum(bool("".join(cells).strip()) for _, cells in rows) > 1 and not _holds_passages(records, rows):
        check_size(len(text), name, settings)
        shown, marks = sheet_text(_sheet(rows, faults), name, settings)
        lines = tuple(PlaceMark(mark.start, f"line {rows[mark.row - 1][0]}") for mark in marks)
        pages = [Page(text=shown, id=name, place_marks=lines)]
    else:
        unit = "record" if not is_table and text.lstrip().startswith("[") else "line"
        pages = [page for record in records if (page := _page(record, unit, name, settings, faults))]
    if not any(page.text for page in pages):
        raise InputError(
            f"{name} holds no evidence: {faults[0] if faults else 'it is empty; add records with a `text`'}."
        )
    for fault in faults[:_SHOWN_FAULTS]:
        warn(f"In {name}, {fault}.")
    if len(faults) > _SHOWN_FAULTS:
        warn(f"In {name}, {len(faults) - _SHOWN_FAULTS:,} more lines have such faults.")
    return pages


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
