"""The text under check, and the texts that it is checked against."""

import datetime as dt
import hashlib
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import ConfigDict
from pydantic.json_schema import SkipJsonSchema

from factaudit.report.base import Model, Share, Span

Format = Literal["text", "markdown", "html", "pdf", "docx"]


class Anchor(Model):
    """A link of an HTML, PDF or DOCX file, whose address the extracted text does not spell out."""

    url: str
    span: Span


class Document(Model):
    title: str | None = None
    text: str
    """The unchanged source for text and Markdown, else the extracted body."""
    date: dt.date | None = None
    language: str = "en"
    url: str | None = None
    question: str | None = None
    """What the text is an answer to."""
    path: str | None = None
    """The file that it was read from, as the user named it."""
    format: Format = "markdown"
    anchors: list[Anchor] = []


class PlaceMark(NamedTuple):
    """From `start` on, a page's text comes from this place in its file."""

    start: int
    name: str
    """As in `p. 4`, `line 12` or `00:12:31`. For a workbook: the sheet's name."""
    row: int = 0
    """For a workbook: the row's number."""
    columns: str = ""
    """For a workbook: the letters of the row's cells, as in `A B D`."""


class Page(Model):
    """One piece of evidence with its text: a user's file, a library record or a fetched page."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    text: str
    title: str | None = None
    url: str | None = None
    date: dt.date | None = None
    id: str | None = None
    """The user's own name for it: a record's `id`, or a file's path."""
    service: str | None = None
    """The web source that found it, or "link" for a page that the text cites. None where the user supplied it."""
    snippet_only: bool = False
    rating: str | None = None
    """The rating, where the page is a published fact-check."""
    place_marks: SkipJsonSchema[tuple[PlaceMark, ...]] = ()
    """In order. Only intake sets them."""

    def __hash__(self) -> int:
        """Pages are keys of caches, and hashing a workbook's marks for each look-up would be slow."""
        return hash((self.text, self.id, self.url))

    @property
    def supplied(self) -> bool:
        return self.service is None

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()

    @cached_property
    def source_id(self) -> str:
        """The id of its entry in `sources`: the same in every run, and different for copies at other addresses."""
        identity = "\n".join((self.url or "", self.id or "", self.title or "", self.sha256))
        return "s" + hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:10]


class Source(Model):
    id: str
    url: str | None = None
    title: str | None = None
    date: dt.date | None = None
    sha256: str
    """Of the text that was read."""
    credibility: Share = 0.5
    credibility_reason: str = ""
    primary: bool = False
    origin: str
    """Equal for copies of one report."""
    name: str | None = None
    """The user's own name for it: a record's `id`, or a file's path."""
    service: str | None = None
    """The web source that found it; null where the user supplied it."""
    snippet_only: bool = False
    """Only the search service's snippet could be read, not the page."""
    rating: str | None = None
    """The rating, where the source is a published fact-check of the same claim."""

    @property
    def label(self) -> str:
        return self.title or self.url or self.name or "the supplied evidence"
