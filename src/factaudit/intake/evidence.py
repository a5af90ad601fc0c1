"""Evidence files as pages."""

import re
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from factaudit.errors import InputError
from factaudit.intake.archives import empty
from factaudit.intake.documents import extract, ignore, load, printable
from factaudit.intake.formats import DOCUMENTS, EVIDENCE_ONLY, Warn, by_opening, by_suffix
from factaudit.intake.limits import check_size
from factaudit.intake.metadata import with_metadata
from factaudit.intake.own_output import is_own_output
from factaudit.intake.records import (
    is_json,
)
from factaudit.report import Document, Page, PlaceMark
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.text.words import guess_language

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")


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
    return parse_pages(
        load(path, None if _is_limited_by_record(path.name) else settings), settings, name=printable(path), warn=warn
    )


def parse_pages(content: bytes, settings: Settings, *, name: str, warn: Warn = ignore) -> list[Page]:
    """`read_pages`, for a file that was uploaded or attached."""
    format = _format_of(content, name)
    if not _is_limited_by_record(name):
        check_size(len(content), name, settings)
    if not content.strip():
        raise empty(name)
    if format != "mail" and is_own_output(content, name, settings):
        raise InputError(f"{name} is a report or a batch of factaudit's, which repeats the claims. Give their sources.")
    if format and (reader := EVIDENCE_ONLY[format].reader):
        pages: list[Page] = resolve_name(reader)(content, name, settings, warn)
        return pages
    return [read_page(content, settings, name=name, warn=warn, id=name)]


def _is_limited_by_record(name: str) -> bool:
    """The size limit then holds for each record, and not for the file."""
    return by_suffix(name, EVIDENCE_ONLY) in ("json", "table")


def _format_of(content: bytes, name: str) -> str | None:
    """None for a document."""
    named, recognised = by_suffix(name, EVIDENCE_ONLY), by_opening(content, name, EVIDENCE_ONLY)
    suffix, opening = Path(name).suffix.lower(), content[:200].decode("utf-8-sig", "replace")
    if recognised == "workbook":  # Word files begin with the same bytes
        is_workbook = named in ("workbook", "table") or (not suffix and b"xl/workbook.xml" in content)
        return recognised if is_workbook else None
    if suffix == ".xls":  # many programs export a web page or a CSV file under this name
        return None if opening.lstrip().startswith("<") else "table"
    looks_like_json = not by_suffix(name, DOCUMENTS) and is_json(opening) and not opening.startswith("{\\rtf")
    return recognised or named or ("json" if looks_like_json else None)
