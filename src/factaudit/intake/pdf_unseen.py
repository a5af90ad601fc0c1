"""Which of a PDF's characters a reader does not see: invisible, white on white, off the page, or struck out."""

import ctypes
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_THICKEST_STRIKE = 3  # points
_SMALLEST_TYPE = 1.5


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and min(self.bottom, self.top) <= y <= max(self.bottom, self.top)


class Surface:
    """What is drawn on a page besides its text."""

    def __init__(self, page: pdfium.PdfPage, struck: list[Box]) -> None:
        self.page, self.struck = Box(*page.get_bbox()), struck
        self.pictures: list[Box] = []
        self.grounds: list[Box] = []
        self.rules: dict[int, list[Box]] = defaultdict(list)
        # Few pages have any, which saves asking about each character.
        self.has_faint_text = any(map(_is_faint, page.get_objects([raw.FPDF_PAGEOBJ_TEXT])))
        kinds = [raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING]
        for drawn in page.get_objects(kinds):
            box = self.page if drawn.level else Box(*drawn.get_bounds())  # nested ones use other coordinates
            if drawn.type != raw.FPDF_PAGEOBJ_PATH:
                self.pictures.append(box)
            elif box.top - box.bottom <= _THICKEST_STRIKE:
                self.rules[round(box.middle[1])].append(box)
            elif not _is_white(drawn):
                self.grounds.append(box)

    def shows(self, text: pdfium.PdfTextPage, index: int, box: Box) -> bool:
        x, y = box.middle
        if not self.page.holds(x, y) or 0 < max(box.top - box.bottom, box.right - box.left) < _SMALLEST_TYPE:
            return False
        if self.has_faint_text and _is_faint(drawn := raw.FPDFText_GetTextObject(text, index)):
            # OCR lays invisible text over a scan, and white text shows on any coloured background.
            grounds = () if _is_invisible(drawn) else self.grounds
            return any(ground.holds(x, y) for ground in chain(self.pictures, grounds))
        return not any(area.holds(x, y) for area in self.struck)

    def strikes(self, box: Box) -> bool:
        """Does a rule run through the middle of an upright character? An underline lies lower."""
        if not self.rules:
            return False
        height = box.top - box.bottom
        levels = range(round(box.bottom + 0.36 * height), round(box.bottom + 0.6 * height) + 1) if height < 100 else ()
        return any(rule.left <= box.middle[0] <= rule.right for y in levels for rule in self.rules.get(y, ()))


def _is_faint(text: object) -> bool:
    is_filled = raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_FILL
    return _is_white(text) if is_filled else _is_invisible(text)


def _is_invisible(text: object) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _is_white(drawn: object) -> bool:
    red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
    is_known = raw.FPDFPageObj_GetFillColor(drawn, red, green, blue, opacity)
    return bool(is_known) and (min(red.value, green.value, blue.value) >= 250 or not opacity.value)
