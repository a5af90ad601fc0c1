"""Evidence files as pages."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from factaudit.errors import InputError, describe_invalid
from factaudit.intake.documents import SUFFIXES, Warn, extract, ignore, load, printable
from factaudit.intake.encoding import decode
from factaudit.intake.limits import check_size
from factaudit.intake.metadata import with_metadata
from factaudit.intake.records import JSON_SUFFIXES, TABLE_SUFFIXES, Record, is_json, read_json, read_table
from factaudit.report import Document, Page
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.text.words import guess_language

_COLLECTIONS = (*JSON_SUFFIXES, *TABLE_SUFFIXES)
EVIDENCE_SUFFIXES = frozenset((*SUFFIXES, *_COLLECTIONS))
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


def page_of(document: Document, **fields: Any) -> Page:
    """`document` as evidence: its prose, so that a quote holds no markup or hard wrap. `fields` are `Page`'s."""
    prose = prose_of(document)
    known = with_metadata(prose).model_dump(include={"title", "url", "date"})
    return Page(**{"text": prose.text, **known, **fields})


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
    document = extract(content, settings, name=name, media_type=media_type, url=url, warn=warn)
    return page_of(document.model_copy(update={"language": guess_language(document.text)}), **fields)


def read_pages(path: Path, settings: Settings, warn: Warn = ignore) -> list[Page]:
    """One page for a document, and one for each record of JSON Lines or CSV. `warn` hears of records left out."""
    is_collection = path.suffix.lower() in _COLLECTIONS  # the size limit then holds for each record
    return parse_pages(load(path, None if is_collection else settings), settings, name=printable(path), warn=warn)


def parse_pages(content: bytes, settings: Settings, *, name: str, warn: Warn = ignore) -> list[Page]:
    """`read_pages`, for a file that was uploaded."""
    suffix = Path(name).suffix.lower()
    if suffix not in _COLLECTIONS:
        if suffix in SUFFIXES or not is_json(content[:100].decode("utf-8-sig", "replace")):
            return [read_page(content, settings, name=name, warn=warn, id=name)]
        check_size(len(content), name, settings)
    text = decode(content, name).text
    is_table = suffix in TABLE_SUFFIXES
    records = read_table(text, name, _FIELD_NAMES, {"text"}) if is_table else read_json(text, _FIELD_NAMES)
    faults: list[str] = []
    if is_table and records and not any("text" in record.fields for record in records):
        check_size(len(text), name, settings)
        pages = [Page(text="\n\n".join(_table_rows(records, faults)), id=name)]
    else:
        pages = [page for record in records if (page := _page(record, name, settings, faults))]
    if not any(page.text for page in pages):
        raise InputError(
            f"{name} holds no evidence: {faults[0] if faults else 'it is empty; add records with a `text`'}."
        )
    for fault in faults[:_SHOWN_FAULTS]:
        warn(f"In {name}, {fault}.")
    if len(faults) > _SHOWN_FAULTS:
        warn(f"In {name}, {len(faults) - _SHOWN_FAULTS:,} more lines have such faults.")
    return pages


def _page(record: Record, name: str, settings: Settings, faults: list[str]) -> Page | None:
    fields = {
        key: record.fields[key] for key in ("text", "title", "url", "id") if record.fields.get(key) not in (None, "")
    }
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


def _table_rows(records: list[Record], faults: list[str]) -> Iterator[str]:
    """A table of data has no column of text, so each row is spelled out with its columns' names."""
    for record in records:
        if record.fault:
            faults.append(f"line {record.line} was left out: {record.fault}")
        else:
            cells = (f"{column}: {cell}" if column else cell for column, cell in record.fields.items())
            yield " ".join("; ".join(cells).split()).removesuffix(".") + "."
