"""From a text, a file or fetched bytes to a `Document`."""

import re
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from factaudit.errors import InputError
from factaudit.intake.archives import OLD_OFFICE_MARK, empty
from factaudit.intake.body import Body
from factaudit.intake.encoding import decode
from factaudit.intake.formats import DOCUMENTS, Warn, by_opening, by_suffix
from factaudit.intake.limits import check_length, check_size, max_bytes
from factaudit.intake.metadata import describe
from factaudit.report import Document, Format, PlaceMark
from factaudit.settings import Settings

_MEDIA_TYPES: dict[str, Format] = {"text/html": "html", "application/xhtml+xml": "html", "text/plain": "text"}
_UNREADABLE = {OLD_OFFICE_MARK: "an old or password-locked Office file", b"{\\rtf": "an RTF file"}
_HTML_START = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:!doctype\s+html|html|head|body)\b", re.I | re.S
)
_SVG_START = re.compile(r"\s*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+)*+(?:<!doctype\s+svg|<svg\b)", re.I | re.S)
_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?Content-Type:\s*multipart/related", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Extracted(NamedTuple):
    document: Document
    place_marks: Sequence[PlaceMark] = ()
    """Where a PDF's pages begin."""


def ignore(warning: str) -> None:
    """For a caller that has nobody to warn."""


def read_text(text: str, settings: Settings) -> Document:
    """`text` is taken as Markdown, and kept character for character."""
    check_length(text, "The text", settings)
    if not text.strip():
        raise InputError("The text is empty. Give a text, a file or a URL.")
    return describe(Document(text=_SURROGATE.sub("\ufffd", text)))


def read_file(path: Path, settings: Settings, warn: Warn = ignore) -> Document:
    document = read_bytes(load(path, settings), settings, name=str(path), warn=warn)
    return document.model_copy(update={"path": printable(path)})


def read_bytes(
    content: bytes,
    settings: Settings,
    *,
    name: str,
    media_type: str | None = None,
    url: str | None = None,
    warn: Warn = ignore,
) -> Document:
    """`name` is for messages, and its extension hints at the format. `media_type` may carry a charset."""
    document = extract(content, settings, name=name, media_type=media_type, url=url, warn=warn).document
    check_length(document.text, name, settings)
    return describe(document)


def extract(
    content: bytes, settings: Settings, *, name: str, media_type: str | None, url: str | None, warn: Warn
) -> Extracted:
    """The text, with what the file's format itself says about it."""
    check_size(len(content), name, settings)
    if not content.strip():
        raise empty(name)
    format = _format_of(content, name, media_type, fetched=url is not None)
    if reader := DOCUMENTS[format].reader:
        return _document(resolve_name(reader)(content, name, settings, warn), format, name, url)
    if _WEB_ARCHIVE.match(content[:2000]):
        content, media_type, url = _open_web_archive(content, url)
        format = "html"
    declared = _CHARSET.search((media_type or "") + " " + content[: 4096 * (format == "html")].decode("latin-1"))
    text = decode(content, name, declared[1] if declared else None).text
    if format == "html" or _HTML_START.match(text[:4096]):
        from factaudit.intake.html import read_html

        return _document(read_html(text, name, url), "html", name, url)
    if not text.strip():
        raise empty(name)
    if _SVG_START.match(text[:4096]) and text.rstrip().endswith(">"):
        raise InputError(f"{name} is a picture, so nothing in it can be checked. Give its words as text.")
    return Extracted(Document(text=text, format=format, url=url))


def load(path: Path, settings: Settings | None) -> bytes:
    """A file's content. With `settings`, no more of it than shows that it is past their limit."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(max_bytes(settings) + 1 if settings else -1)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder. Name one file in it.") from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot read {path}: {cause}. Check the path and its permissions.") from None


def printable(path: Path) -> str:
    """A file's name may hold bytes that are not UTF-8, which JSON cannot carry."""
    return _SURROGATE.sub("\ufffd", str(path))


def _format_of(content: bytes, name: str, media_type: str | None, *, fetched: bool) -> Format:
    """The content decides first, since names are often wrong. For a fetched page the media type comes next."""
    if recognised := by_opening(content, name, DOCUMENTS):
        return recognised
    for mark, kind in _UNREADABLE.items():
        if content.startswith(mark):
            raise InputError(f"{name} is {kind}, which cannot be read. Save it as DOCX, PDF or text.")
    named = by_suffix(name, DOCUMENTS)
    served = _MEDIA_TYPES.get((media_type or "").partition(";")[0].strip().lower())
    if named and DOCUMENTS[named].reader and _HTML_START.match(content[:4096].decode("latin-1")):
        return "html"
    if fetched and served and (named, served) != ("markdown", "text"):
        return served
    return named or served or "markdown"


def _open_web_archive(content: bytes, url: str | None) -> tuple[bytes, str, str | None]:
    """The page in a browser's "single file" (MHTML), with its media type and address."""
    from email import message_from_bytes

    for part in message_from_bytes(content).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            location = str(part["Content-Location"])
            return page, str(part["Content-Type"]), url or (location if location.startswith("http") else None)
    return b"", "text/html", url


def _document(body: Body, format: Format, name: str, url: str | None) -> Extracted:
    if not body.paragraphs:
        remedy = "If it needs JavaScript, save it from a browser." if format == "html" else "Check that it was saved."
        raise InputError(f"{name} holds no text. {remedy}")
    marked = {"anchors": body.anchors, "set_off": body.set_off}
    document = Document(text=body.text, format=format, title=body.title, date=body.date, url=url or body.url, **marked)
    return Extracted(document, body.place_marks)
