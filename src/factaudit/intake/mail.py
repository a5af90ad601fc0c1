"""An e-mail as evidence: its sender, date and text, and the files that came with it."""

import re
from collections.abc import Iterator
from email import errors, message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from itertools import accumulate
from mimetypes import guess_extension
from pathlib import Path
from typing import NamedTuple, cast

from factaudit.errors import InputError
from factaudit.intake.archives import damaged
from factaudit.intake.body import tidy
from factaudit.intake.encoding import decode
from factaudit.intake.evidence import parse_pages
from factaudit.intake.formats import EVIDENCE_SUFFIXES, Warn
from factaudit.intake.limits import check_size
from factaudit.intake.mail_quotes import with_quotes_marked
from factaudit.report import Document, Page, PlaceMark
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.text.words import guess_language

_MOST_NESTED = 5
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)
# Markup that a message's plain-text part loses. Without any, that part is read: it always quotes with ">".
_NEEDS_HTML = re.compile(rb"<(?:table|del|s|strike|sup)\b|line-through|display:\s*none", re.IGNORECASE)
# The parser does not undo quoted-printable text where spaces follow the name of that encoding or a soft line break.
_PADDING = re.compile(rb"(=|quoted-printable|base64)[ \t]+(?=\r?\n)", re.IGNORECASE)
_FLOWED_BREAK = re.compile(r"(?<=\S) \r?\n>* ?(?=[^\s>])")
_CLUTTER = re.compile(r" ?(?:<(?:https?|mailto|tel):[^<>\s]*>|\[(?:cid|image):[^\[\]]*\])")


class Attachment(NamedTuple):
    name: str
    content: bytes


def read_mail(content: bytes, name: str, settings: Settings, warn: Warn) -> list[Page]:
    """The message, and then its attachments, each named as in "note.eml:prices.pdf"."""
    if name.lower().count(".eml:") >= _MOST_NESTED:
        raise InputError(f"{name} lies inside too many other e-mails. Save it as a file of its own.")
    page, attachments = _parse(content, name)
    pages, size = [page], len(page.text)
    for attachment in attachments:
        place = f"{name}:{attachment.name}"
        try:
            if Path(attachment.name).suffix.lower() not in EVIDENCE_SUFFIXES:
                raise InputError(f"{place} is of another format. Save it as PDF or text.")
            attached = parse_pages(attachment.content, settings, name=place, warn=warn)
        except InputError as error:
            warn(f"An attachment was left out. {error}")
        else:
            check_size(size := size + sum(len(one.text) for one in attached), f"{name}, unpacked,", settings)
            pages += attached
    return pages


def _parse(content: bytes, name: str) -> tuple[Page, list[Attachment]]:
    if content.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):  # it was saved again in an editor
        content = decode(content, name).text.encode()
    content = _PADDING.sub(rb"\1", re.sub(rb"\r(?!\n)", b"\n", content))
    try:
        return _read(message_from_bytes(content.lstrip(), EmailMessage, policy=policy.default), name)
    except (errors.MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
        raise damaged(name, "an e-mail") from None  # the header parser raises all of these


def _read(message: EmailMessage, name: str) -> tuple[Page, list[Attachment]]:
    if message.get_content_type() in _ENCRYPTED:
        raise InputError(f"{name} is locked by encryption. Open it in your mail program, and save its text.")
    has_headers = any(header in message for header in ("From", "Subject", "To"))
    if not has_headers or any(isinstance(defect, _CUT_SHORT) for defect in message.defects):
        raise damaged(name, "an e-mail")
    sender = [f"From: {_sender(message)}"] if message["From"] else []
    sent = getattr(message["Date"], "datetime", None)
    body = list(_body(message, name))
    places = ["the sender"] * len(sender) + [f"paragraph {number}" for number in range(1, len(body) + 1)]
    starts = accumulate((len(paragraph) + 2 for paragraph in (*sender, *body)), initial=0)
    marks = tuple(map(PlaceMark, starts, places))
    title = _header_text(str(message["Subject"] or "")) or None
    page = Page(text="\n\n".join([*sender, *body]), title=title, date=sent and sent.date(), id=name, place_marks=marks)
    return page, list(_attachments(message))


def _sender(message: EmailMessage) -> str:
    header = message["From"]
    if len(header.addresses) != 1:
        return _header_text(str(header))
    [sender] = header.addresses
    return _header_text(f"{sender.display_name} <{sender.addr_spec}>")


def _header_text(text: str) -> str:
    return tidy(decode(text.encode(errors="surrogateescape")).text).strip()


def _body(message: EmailMessage, name: str) -> Iterator[str]:
    plain, rich = (message.get_body((kind,)) for kind in ("plain", "html"))
    if (
        rich
        and _payload(rich).strip()
        and (not plain or not _payload(plain).strip() or _NEEDS_HTML.search(_payload(rich)))
    ):
        from factaudit.intake.html import read_mail_html

        return with_quotes_marked(read_mail_html(_text(rich, name), name), _paragraphs)
    text = _text(plain, name) if plain else ""
    if plain and str(plain.get_param("format")).lower() == "flowed":
        text = _FLOWED_BREAK.sub("" if str(plain.get_param("delsp")).lower() == "yes" else " ", text)
    return with_quotes_marked(_CLUTTER.sub("", text), _unwrapped)


def _paragraphs(text: str) -> list[str]:
    paragraphs = (paragraph.strip("\n") for paragraph in text.split("\n\n"))
    return [one if " | " in one else one.strip() for one in paragraphs if one.strip()]


def _unwrapped(text: str) -> list[str]:
    return _paragraphs(prose_of(Document(text=text, format="text", language=guess_language(text))).text)


def _text(part: MIMEPart, name: str) -> str:
    charset = part.get_content_charset() or ""
    if charset.startswith("iso-2022"):  # it is all ASCII, and would pass for UTF-8
        return str(part.get_content())
    return decode(_payload(part), name, charset).text


def _payload(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _attachments(message: EmailMessage) -> Iterator[Attachment]:
    bodies = [message.get_body((kind,)) for kind in ("plain", "html")]
    for number, part in enumerate(_leaves(message), 1):
        kind = part.get_content_type()
        is_decoration = "signature" in kind or (kind.startswith("image/") and not part.is_attachment())
        if kind == "message/rfc822":
            name = (part.get_filename() or f"message {number}").removesuffix(".eml")
            yield Attachment(f"{_header_text(name)}.eml", part.get_content().as_bytes())
        elif not (is_decoration or any(part is body for body in bodies)) and _payload(part).strip():
            name = part.get_filename() or f"part {number}{guess_extension(kind) or '.bin'}"
            yield Attachment(_header_text(name), _payload(part))


def _leaves(message: EmailMessage) -> Iterator[EmailMessage]:
    if message.get_content_maintype() != "multipart":
        yield message
    else:
        for part in message.iter_parts():
            yield from _leaves(cast(EmailMessage, part))
