"""A PDF's characters, gathered into lines. `pdf_layout` puts those in reading order."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from factaudit.errors import InputError
from factaudit.intake.body import Body, Run, tidy
from factaudit.intake.limits import check_size
from factaudit.intake.pdf_layout import Line, Sheet, read_sheets
from factaudit.settings import Settings

_PDFIUM = threading.Lock()  # the library may not be entered by two threads, even for different files
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}
_FILE_NAME = re.compile(r"^untitled|^microsoft \w+ - |\.\w{2,4}$|^\(?anonymous", re.IGNORECASE)

_Link = tuple[raw.FS_RECTF, str]


def read_pdf(content: bytes, name: str, settings: Settings, warn: Callable[[str], None]) -> Body:
    damaged = InputError(f"{name} is cut short or damaged, and does not open as PDF. Save or download it again.")
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-4096:]:
        raise damaged  # the library would read what is left, as if it were all
    sheets, scanned, characters = [], [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(content)) as pdf:
            title = tidy(pdf.get_metadata_value("Title")).strip()
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    check_size(characters, f"{name}, unpacked,", settings)
                    sheets.append(Sheet(list(_lines(text, list(_links(pdf, page)))), *page.get_bbox()[1::2]))
                    if text.count_chars() < 20 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
    except (pdfium.PdfiumError, UnicodeDecodeError) as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is locked with a password. Save a copy without one.") from None
        raise damaged from None
    if len(scanned) == len(sheets) or not any(sheet.lines for sheet in sheets):
        raise InputError(f"{name} is a scan or has no text layer. Run OCR on it first, for example with ocrmypdf.")
    if scanned:
        pages = ", ".join(map(str, scanned[:10])) + " and others" * (len(scanned) > 10)
        warn(f"{name} has pages that are pictures or scans, which were not read: {pages}. Run OCR to include them.")
    body = read_sheets(sheets)
    body.title = body.title or (title if title and not _FILE_NAME.search(title) else None)
    return body


class _Glyph(NamedTuple):
    run: Run
    place: Line
    after_space: bool


def _glyphs(text: pdfium.PdfTextPage, links: list[_Link]) -> Iterator[_Glyph]:
    space, box = False, raw.FS_RECTF()
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if not character.isspace():
            raw.FPDFText_GetLooseCharBox(text, index, box)
            run = Run(_LINE_END_HYPHENS.get(character, character), _url_at(box, links))
            yield _Glyph(run, Line([], box.left, box.right, box.bottom, box.top - box.bottom), space)
        space = character.isspace()


def _lines(text: pdfium.PdfTextPage, links: list[_Link]) -> Iterator[Line]:
    """Runs of characters on one baseline, cut at gaps as wide as a gutter."""
    glyphs: list[_Glyph] = []
    for glyph in _glyphs(text, links):
        if glyphs and not glyphs[-1].place.is_continued_by(glyph.place):
            yield _line(glyphs)
            glyphs = []
        glyphs.append(glyph)
    if glyphs:
        yield _line(glyphs)


def _line(glyphs: list[_Glyph]) -> Line:
    places = [glyph.place for glyph in glyphs]
    bottom, size = median(place.bottom for place in places), median(place.size for place in places)
    line = Line([], places[0].left, places[-1].right, bottom, size)
    in_note = False
    for run, place, after_space in glyphs:
        is_raised = run.text.isdigit() and place.size < 0.9 * size and place.bottom > bottom + 0.2 * size
        if is_raised and in_note:
            line.runs.insert(-1, run)
        elif in_note := is_raised and (not line.runs or _takes_note(line)):
            line.runs += [Run("["), run, Run("]")]
        elif after_space and line.runs:
            line.runs += [Run(" ", run.url if run.url == line.runs[-1].url else None), run]
        else:
            line.runs.append(run)
    return line


def _takes_note(line: Line) -> bool:
    """A raised digit after a word or a stop is a note's number. After "km" or "10" it is a power."""
    return bool(re.search(r"(?:[^\W\d]{3}|[.,;:!?)”’\"。，])$", "".join(run.text for run in line.runs[-3:])))


def _links(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[_Link]:
    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        action, area = raw.FPDFLink_GetAction(link), raw.FS_RECTF()
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI and raw.FPDFLink_GetAnnotRect(link, area):
            address = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(pdf, action, None, 0))
            raw.FPDFAction_GetURIPath(pdf, action, address, len(address))
            yield area, address.value.decode(errors="replace")


def _url_at(box: raw.FS_RECTF, links: list[_Link]) -> str | None:
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    for area, url in links:
        if area.left <= x <= area.right and min(area.bottom, area.top) <= y <= max(area.bottom, area.top):
            return url
    return None
