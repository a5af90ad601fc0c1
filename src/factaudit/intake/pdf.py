"""A PDF's characters, gathered into lines. `pdf_layout` puts those in reading order."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from statistics import median, mode
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from factaudit.errors import InputError
from factaudit.intake.archives import damaged, locked
from factaudit.intake.body import Body, Run, on_the_line, tidy
from factaudit.intake.formats import Warn
from factaudit.intake.limits import check_size
from factaudit.intake.pdf_annotations import Annotations, annotations_of
from factaudit.intake.pdf_layout import Line, Sheet, read_sheets, without_line_numbers
from factaudit.intake.pdf_unseen import Box, Surface
from factaudit.intake.symbol_font import from_private_codes
from factaudit.settings import Settings

_PDFIUM = threading.Lock()  # the library may not be entered by two threads, even for different files
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}
_FILE_NAME = re.compile(r"^untitled|^microsoft \w+ - |\.\w{2,4}$|^\(?anonymous", re.IGNORECASE)


def read_pdf(content: bytes, name: str, settings: Settings, warn: Warn) -> Body:
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-4096:]:
        raise damaged(name, "PDF")  # the library would read what is left, as if it were all
    sheets, scanned, characters = [], [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(content)) as pdf:
            if pdf.get_formtype() in (raw.FORMTYPE_ACRO_FORM, raw.FORMTYPE_XFA_FOREGROUND):
                pdf.init_forms()
            title = tidy(pdf.get_metadata_value("Title")).strip()
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(_upright_text(page)) as text:
                    characters += text.count_chars()
                    check_size(characters, f"{name}, unpacked,", settings)
                    sheets.append(_sheet(page, text, annotations_of(pdf, page)))
                    if text.count_chars() < 20 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
    except (pdfium.PdfiumError, UnicodeDecodeError) as error:
        if "password" in str(error).lower():
            raise locked(name) from None
        raise damaged(name, "PDF") from None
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


def _upright_text(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """Turn the page so that most of its text is upright: the library orders the characters as the page is turned."""
    text = page.get_textpage()
    angles = (raw.FPDFText_GetCharAngle(text, index) for index in range(0, text.count_chars(), 7))
    turns = mode([round(angle / (math.pi / 2)) % 4 for angle in angles if angle >= 0] or [0])
    if page.get_rotation() == -90 * turns % 360:
        return text
    text.close()
    page.set_rotation(-90 * turns % 360)
    return page.get_textpage()


def _sheet(page: pdfium.PdfPage, text: pdfium.PdfTextPage, annotations: Annotations) -> Sheet:
    turns = -page.get_rotation() // 90 % 4
    lines = list(_lines(_glyphs(text, annotations, Surface(page, annotations.struck), turns)))
    lines = without_line_numbers(lines)
    for box, entry in annotations.entries:
        _fill_in(lines, entry, _upright(box, turns))
    whole = _upright(Box(*page.get_bbox()), turns)
    return Sheet(lines, whole.bottom, whole.top)


def _upright(box: Box, turns: int) -> Box:
    for _ in range(turns):
        box = Box(-box.top, box.left, -box.bottom, box.right)
    return box


def _glyphs(text: pdfium.PdfTextPage, annotations: Annotations, surface: Surface, turns: int) -> Iterator[_Glyph]:
    space, area = False, raw.FS_RECTF()
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if character.isspace():
            space = True
            continue
        raw.FPDFText_GetLooseCharBox(text, index, area)
        box = Box(area.left, area.bottom, area.right, area.top)
        is_seen = surface.shows(text, index, box) and (turns > 0 or not surface.strikes(box))
        url = next((url for link, url in annotations.links if link.holds(*box.middle)), None)
        box = _upright(box, turns)
        run = Run(_character(character, text, index) if is_seen else "", url)  # an unseen one still fills its place
        yield _Glyph(run, Line([], box.left, box.right, box.bottom, box.top - box.bottom), space)
        space = False


def _character(character: str, text: pdfium.PdfTextPage, index: int) -> str:
    if "\uf020" <= character <= "\uf0ff":
        font = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
        return from_private_codes(character) if b"symbol" in font.value.lower() else character
    return _LINE_END_HYPHENS.get(character, character)


def _lines(all_glyphs: Iterator[_Glyph]) -> Iterator[Line]:
    """Runs of characters on one baseline, cut at gaps as wide as a gutter."""
    groups: list[list[_Glyph]] = []
    for glyph in all_glyphs:
        if groups and groups[-1][-1].place.is_continued_by(glyph.place):
            groups[-1].append(glyph)
        else:
            groups.append([glyph])
    return (_line(glyphs) for glyphs in groups if any(glyph.run.text for glyph in glyphs))


def _line(glyphs: list[_Glyph]) -> Line:
    places = [glyph.place for glyph in glyphs]
    bottom, size = median(place.bottom for place in places), median(place.size for place in places)
    runs: list[Run] = []
    space = False
    for run, place, after_space in glyphs:
        is_raised = place.size < 0.9 * size and place.bottom > bottom + 0.2 * size
        space |= after_space and not is_raised  # the library takes the step up for a space
        if run.text:
            runs += [Run(" ", run.url if run.url == runs[-1].url else None)] if space and runs else []
            runs.append(run._replace(raised=is_raised))
            space = False
    return Line(list(on_the_line(runs)) or [Run(" ")], places[0].left, places[-1].right, bottom, size)


def _fill_in(lines: list[Line], entry: str, box: Box) -> None:
    """A field's value joins the label beside it, or else stands under the nearest line above."""
    words = " ".join(entry.split())
    level = [line for line in lines if box.bottom - 2 <= line.bottom + line.size / 2 <= box.top + 2]
    before = max((line for line in level if line.left < box.left), key=lambda line: line.left, default=None)
    after = min((line for line in level if line.left >= box.left), key=lambda line: line.left, default=None)
    if after and (words in "☒☐" or not before):
        after.runs.insert(0, Run(f"{words} "))
    elif before:
        before.runs.append(Run(f" {words}"))
        before.right = max(before.right, box.right)
    else:
        above = [line for line in lines if line.bottom > box.bottom]
        label = min(above, key=lambda line: 9 * line.bottom + abs(line.left - box.left), default=None)
        size = label.size if label else box.top - box.bottom
        line = Line([Run(words)], box.left, box.right, box.top - size, size)
        lines.insert(lines.index(label) + 1 if label else 0, line)
