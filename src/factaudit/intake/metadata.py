"""A document's title, date and language, from its front matter and its first lines."""

import datetime as dt
import re
import tomllib
from contextlib import suppress
from typing import Any

from factaudit.intake.field_dates import read_date
from factaudit.intake.language import detect_language
from factaudit.report import Document
from factaudit.text.dates import find_dates
from factaudit.text.front_matter import FIELD, FRONT_MATTER, TITLES
from factaudit.text.prose import Prose, prose_of
from factaudit.text.words import guess_language
from factaudit.text.wraps import is_finished

_OPENING = 30_000  # characters, which are enough to tell all three
_LONGEST_HEADLINE = 160  # bytes


def describe(document: Document) -> Document:
    """`document` with what it did not know yet filled in."""
    opening = document.model_copy(update={"text": document.text[:_OPENING], "language": guess_language(document.text)})
    prose = prose_of(opening)
    described = with_metadata(prose)
    return described.model_copy(update={"text": document.text, "language": detect_language(prose.text)})


def with_headline(document: Document) -> Document:
    """A story that was copied from a page or an editor has its headline as a bare first line."""
    prose = prose_of(document.model_copy(update={"text": document.text[:_OPENING]}))
    if document.title or len(prose.blocks) < 2 or prose.blocks[0].kind != "paragraph":
        return document
    line = prose.text[slice(*prose.blocks[0].span)]
    is_headline = len(line.encode()) <= _LONGEST_HEADLINE and not re.search(r"[.。:：,，;；][\"'”’)]*$", line)
    return document.model_copy(update={"title": line}) if is_headline and not _dateline(prose, 1) else document


def with_metadata(prose: Prose) -> Document:
    """The document with its title, date and address."""
    document = prose.document
    fields = _front_matter(document.text)
    address = _first(fields, "url", "canonical", "canonical_url", "source") or ""
    return document.model_copy(
        update={
            "title": document.title or _first(fields, *TITLES) or _heading(prose),
            "date": document.date or _stated_date(fields) or _dateline(prose),
            "url": document.url or (address if address.startswith(("http://", "https://")) else None),
        }
    )


def _front_matter(text: str) -> dict[str, Any]:
    """Each field is parsed alone, so that a malformed one costs only itself."""
    if not (front := FRONT_MATTER.match(text)):
        return {}
    import yaml

    fields = {}
    for field in FIELD.finditer(front["fields"]):
        with suppress(yaml.YAMLError, ValueError, KeyError, RecursionError):
            parsed = tomllib.loads(field[0]) if front["fence"] == "+++" else yaml.load(field[0], yaml.BaseLoader)
            fields[field["name"].lower()] = parsed[field["name"]] if isinstance(parsed, dict) else field["value"]
    return fields


def _first(fields: dict[str, Any], *names: str) -> str | None:
    values = (str(fields[name]) for name in names if isinstance(fields.get(name), str | dt.date))
    return next((" ".join(value.split()) for value in values if value.strip()), None)


def _stated_date(fields: dict[str, Any]) -> dt.date | None:
    for name in ("date", "published", "pubdate", "publishdate", "datum"):
        with suppress(ValueError):
            if date := read_date(_first(fields, name) or ""):
                return date
    return None


def _heading(prose: Prose) -> str | None:
    first = prose.blocks[0] if prose.blocks else None
    return prose.text[slice(*first.span)] if first and first.kind == "heading" and not first.in_references else None


def _dateline(prose: Prose, within: int = 3) -> dt.date | None:
    """A line near the top that is little more than a date: "Published 3 March 2024"."""
    front = FRONT_MATTER.match(prose.document.text)
    body = [block for block in prose.blocks[:20] if not front or prose.to_source(block.span)[0] >= front.end()]
    for block in body[:within] if len(body) > 1 else []:
        line = prose.text[slice(*block.span)]
        if block.kind != "item" and len(line) < 70 and not is_finished(line):
            for date in find_dates(line, prose.language):
                rest = (line[: date.span[0]] + line[date.span[1] :]).split()
                is_byline = len(rest) <= 2 or rest[0].lower() in ("by", "von")
                if date.year and date.month and date.day and is_byline:
                    with suppress(ValueError):
                        return dt.date(date.year, date.month, date.day)
    return None
