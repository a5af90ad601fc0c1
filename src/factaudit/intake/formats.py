"""The file formats, each with its suffixes and its reader. A new one is one more entry here."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from factaudit.intake.archives import OLD_OFFICE_MARK, ZIP_MARK
from factaudit.report import Format

Name = TypeVar("Name", bound=str)
Warn = Callable[[str], None]


class FileFormat(NamedTuple):
    suffixes: tuple[str, ...]
    reader: str | None = None
    """As "module:function", so that its libraries load on first use. It takes `(content, name, settings, warn)`."""
    opening: bytes | None = None
    """A regular expression for the first bytes, where they show the format whatever the file is called."""


DOCUMENTS: dict[Format, FileFormat] = {
    "markdown": FileFormat((".md", ".markdown", ".mdx", ".mdown", ".qmd", ".rmd")),
    "text": FileFormat((".txt", ".text", ".rst")),
    "html": FileFormat((".html", ".htm", ".xhtml", ".mht", ".mhtml")),
    "pdf": FileFormat((".pdf",), "factaudit.intake.pdf:read_pdf", rb"[\xef\xbb\xbf\0 \t\r\n]*%PDF-"),
    "docx": FileFormat((".docx",), "factaudit.intake.docx:read_docx", ZIP_MARK),
}
"""These can be checked, and can be evidence. A reader returns a `Body`. Those without one are decoded as text."""

EVIDENCE_ONLY: dict[str, FileFormat] = {
    "json": FileFormat((".jsonl", ".ndjson", ".json"), "factaudit.intake.data_files:read_json_pages"),
    "table": FileFormat((".csv", ".tsv"), "factaudit.intake.data_files:read_table_pages"),
    "workbook": FileFormat(
        (".xlsx", ".xlsm", ".xls", ".ods"),
        "factaudit.intake.workbooks:read_workbook",
        ZIP_MARK + b"|" + OLD_OFFICE_MARK,
    ),
    "transcript": FileFormat(
        (".vtt", ".srt"),
        "factaudit.intake.transcripts:read_transcript",
        rb"(?:\xef\xbb\xbf)?(?:WEBVTT\b|\d+\s+[\d:]+,\d+ --> )",
    ),
    "mail": FileFormat((".eml",), "factaudit.intake.mail:read_mail"),
}
"""A reader returns a list of `Page`."""

EVIDENCE_SUFFIXES = frozenset(
    suffix for format in (*DOCUMENTS.values(), *EVIDENCE_ONLY.values()) for suffix in format.suffixes
)


def by_suffix(name: str, formats: Mapping[Name, FileFormat]) -> Name | None:
    suffix = PurePath(name).suffix.lower()
    return next((key for key, format in formats.items() if suffix in format.suffixes), None)


def by_opening(content: bytes, name: str, formats: Mapping[Name, FileFormat]) -> Name | None:
    """Among formats that begin alike, as all ZIP archives do, the suffix decides, and else the order."""
    fitting = {key: one for key, one in formats.items() if one.opening and re.match(one.opening, content[:1024])}
    return by_suffix(name, fitting) or next(iter(fitting), None)
