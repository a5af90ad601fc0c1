"""A PDF's characters, gathered into lines. `pdf_layout` puts those in reading order."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing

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


def _lines(text: pdfium.PdfTextPage, links: list[_Link]) -> Iterator[Line]:
    """Runs of characters on one baseline, cut at gaps as wide as a gutter."""
    line: Line | None = None
    space, raised, box = False, False, raw.FS_RECTF()
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if character.isspace():
            space = True
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        size = box.top - box.bottom
        if line and not line.is_continued_at(box.left, box.bottom, size):
            yield line
            line = None
        if line is None:
            line, space, raised = Line([], box.left, box.right, box.bottom, size), False, False
        run = Run(_LINE_END_HYPHENS.get(character, character), _url_at(box, links) if links else None)
        is_note = character.isdigit() and size < 0.8 * line.size and box.bottom > line.bottom + 0.2 * line.size
        if is_note and raised:
            line.runs.insert(-1, run)
        elif is_note and _takes_note(line):
            line.runs += [Run("["), run, Run("]")]
            raised = True
        else:
            line.runs += [Run(" ", run.url if run.url == line.runs[-1].url else None), run] if space else [run]
            raised = False
            if character.isalpha() and size > 1.2 * line.size:  # the line began with a bullet or a note's number
                line.size, line.bottom = size, box.bottom
        line.right, space = max(line.right, box.right), False
    if line:
        yield line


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
