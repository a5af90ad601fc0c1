"""What lies on top of a PDF's page: links, filled-in fields, typed notes and strokes through text."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from factaudit.intake.pdf_unseen import Box

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_WRITTEN = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


@dataclass
class Annotations:
    links: list[tuple[Box, str]] = field(default_factory=list)
    entries: list[tuple[Box, str]] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)


def annotations_of(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Annotations:
    found = Annotations()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, area = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        if raw.FPDFAnnot_GetRect(annotation, area) and not is_hidden:
            box = Box(area.left, min(area.bottom, area.top), area.right, max(area.bottom, area.top))
            if kind == raw.FPDF_ANNOT_LINK and (address := _address(pdf, annotation)):
                found.links.append((box, address))
            elif kind == raw.FPDF_ANNOT_STRIKEOUT:
                found.struck += _marked_areas(annotation) or [box]
            elif entry := _entry(pdf, annotation, kind).strip():
                found.entries.append((box, entry))
        raw.FPDFPage_CloseAnnot(annotation)
    return found


def _address(pdf: pdfium.PdfDocument, annotation: object) -> str | None:
    action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))
    if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
        return None
    address = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(pdf, action, None, 0))
    raw.FPDFAction_GetURIPath(pdf, action, address, len(address))
    return address.value.decode(errors="replace")


def _marked_areas(annotation: object) -> list[Box]:
    """One for each line of a marked passage."""
    areas, corners = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, corners)
        xs, ys = ([getattr(corners, f"{axis}{corner}") for corner in "1234"] for axis in "xy")
        areas.append(Box(min(xs), min(ys), max(xs), max(ys)))
    return areas


def _entry(pdf: pdfium.PdfDocument, annotation: object, kind: int) -> str:
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET or not pdf.formenv:
        return ""
    form = raw.FPDFAnnot_GetFormFieldType(pdf.formenv, annotation)
    if form in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(pdf.formenv, annotation) else "☐"
    return _string(raw.FPDFAnnot_GetFormFieldValue, pdf.formenv, annotation) if form in _WRITTEN else ""


def _string(get: Callable[..., int], *of: object) -> str:
    buffer = ctypes.create_string_buffer(get(*of, None, 0))
    get(*of, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")
