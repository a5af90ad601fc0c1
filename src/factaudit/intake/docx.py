"""A Word file's text, with its links, tables and notes, and with tracked changes accepted."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element

from factaudit.errors import InputError
from factaudit.intake.archives import DAMAGE, damaged, open_archive
from factaudit.intake.body import Body, Run, Table, TableCell, tidy
from factaudit.intake.docx_runs import Look, Styles, as_latex, attribute, is_unseen, name_of
from factaudit.intake.formats import Warn
from factaudit.intake.symbol_font import from_symbol_font
from factaudit.settings import Settings
from factaudit.text.formulas import read_formula

_PARTS = r"word/(?:_rels/)?(?:document\d*|footnotes|endnotes|styles)\.xml(?:\.rels)?|docProps/core\.xml"
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Deleted text, the second copy of a text box, properties, the reading aid over a character, and a formula set apart.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt", "oMathPara"}
_FIELD_LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
_SET_OFF_STYLE = re.compile("quot|zitat|blocktext|code|preformatted|vorformatiert")
_TABLE_CAPTION = re.compile(r"(?:Table|Tabelle|Tab\.|表) ?\d+[.:：]? ")


def read_docx(content: bytes, name: str, settings: Settings, warn: Warn) -> Body:
    try:
        parts = parse_parts(open_archive(content, name, settings, _PARTS))
    except DAMAGE:
        raise damaged(name, "DOCX") from None
    return read_parts(parts, name)


def parse_parts(archive: ZipFile) -> dict[str, _Element]:
    """Those that the text is read from, by name. Raises one of `DAMAGE`."""
    return {part: parse_part(archive, part) for part in archive.namelist() if re.fullmatch(_PARTS, part)}


def parse_part(archive: ZipFile, part: str) -> _Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(part), parser)


def main_part(parts: dict[str, _Element], name: str) -> str:
    main = next((part for part in parts if re.fullmatch(r"word/document\d*\.xml", part)), None)
    if main is None:
        raise InputError(f"{name} is an archive, but not a Word file. Save it as DOCX, PDF or text.")
    return main


def read_parts(parts: dict[str, _Element], name: str) -> Body:
    return _Reader(parts).read(main_part(parts, name))


class _Reader:
    def __init__(self, parts: dict[str, _Element]) -> None:
        self.parts = parts
        self.body = Body()
        self.targets: dict[str, str] = {}
        self.notes: dict[tuple[str, str | None], int] = {}
        self.field = ""
        """The instruction of the field that is being read: older files keep their links in these."""
        self.styles = Styles(parts.get("word/styles.xml"))
        self.opening: list[Run] = []
        """The start of the next paragraph: a drop cap, or a paragraph whose end was deleted."""

    def read(self, main: str) -> Body:
        self._add_blocks(self._enter(main))
        for kind in ("footnote", "endnote"):
            for note in self._enter(f"word/{kind}s.xml"):
                if number := self.notes.get((kind, attribute(note, "id"))):
                    self.body.add(self._runs(note), f"[{number}] ")
        if not self.body.title and "docProps/core.xml" in self.parts:
            self.body.title = tidy(self.parts["docProps/core.xml"].findtext("{*}title") or "").strip() or None
        return self.body

    def _enter(self, part: str) -> _Element:
        """Each part has its own table of link targets."""
        links = self.parts.get(part.replace("word/", "word/_rels/") + ".rels", [])
        self.targets = {link.get("Id"): link.get("Target") for link in links if link.get("TargetMode") == "External"}
        return self.parts.get(part, etree.Element("absent"))

    def _add_blocks(self, parent: _Element) -> None:
        for element in _captions_first(list(parent)):
            tag = name_of(element)
            if tag == "p":
                self._add_paragraph(element)
            elif tag == "tbl" and _is_data(element):
                self.body.add_table(self._table(element))
            elif tag not in _SKIPPED and not _is_left_out(element):
                self._add_blocks(element)

    def _table(self, table: _Element) -> Table:
        rows: list[list[TableCell]] = []
        above: dict[int, list[Run]] = {}
        headers = 0
        for row in _parts(table, "tr"):
            headers += headers == len(rows) and row.find("{*}trPr/{*}tblHeader") is not None
            column = _number(row.find("{*}trPr/{*}gridBefore"), 0)
            rows.append([TableCell([])] * column)
            for cell in _parts(row, "tc"):
                down, across = (cell.find(f"{{*}}tcPr/{{*}}{name}") for name in ("vMerge", "hMerge"))
                if down is None or attribute(down, "val") == "restart":
                    above[column] = list(self._runs(cell))
                width = _number(cell.find("{*}tcPr/{*}gridSpan"), 1)
                if across is not None and attribute(across, "val") != "restart" and rows[-1]:
                    rows[-1][-1] = rows[-1][-1]._replace(across=rows[-1][-1].across + width)
                else:
                    rows[-1].append(TableCell(above.get(column, []), width))
                column += width
        return Table(rows, headers)

    def _add_paragraph(self, paragraph: _Element) -> None:
        style = _style_of(paragraph)
        if re.fullmatch(r"(?:toc|verzeichnis)\d", style):
            return
        runs, self.opening = [*self.opening, *self._runs(paragraph)], []
        is_drop_cap = attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
        if is_drop_cap or (paragraph.find("{*}pPr/{*}rPr/{*}del") is not None and _has_next(paragraph)):
            self.opening = runs
            return
        listed = paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith(("listbullet", "listnumber"))
        is_heading = re.fullmatch(r"tit(?:le|el)|(?:heading|berschrift)\d", style)
        is_first = not self.body.paragraphs
        add = self.body.add_set_off if _SET_OFF_STYLE.search(style) else self.body.add
        add(runs, "- " if listed and not is_heading else "")
        if is_heading and is_first and self.body.paragraphs:
            self.body.title = self.body.paragraphs[0]
        for box in _text_boxes(paragraph):
            self._add_blocks(box)

    def _runs(self, parent: _Element, url: str | None = None, look: Look | None = None) -> Iterator[Run]:
        look = look or {}
        for element in parent:
            tag = name_of(element)
            if tag in ("instrText", "fldChar"):
                self.field = "" if attribute(element, "fldCharType") == "end" else self.field + (element.text or "")
            elif tag in _SKIPPED or is_unseen(look) or _is_left_out(element):
                continue
            elif tag in ("t", "sym", "oMath") or tag in _CHARACTERS:
                is_raised = look.get("vertAlign") == "superscript"
                yield Run(_text(element, look), url or _linked_by(self.field), is_raised, element)
            elif tag in ("footnoteReference", "endnoteReference"):
                key = tag.removesuffix("Reference"), attribute(element, "id")
                yield Run(f"[{self.notes.setdefault(key, len(self.notes) + 1)}]", origin=element)
            elif tag == "hyperlink":
                yield from self._runs(element, self.targets.get(attribute(element, "id") or ""))
            elif tag != "txbxContent" or not _is_set_apart(element):
                inner = self.styles.look_of(element) if tag == "r" else None
                yield from self._runs(element, url or _linked_by(attribute(element, "instr") or ""), inner)
                if tag == "p" and attribute(element.find("{*}pPr/{*}framePr"), "dropCap") is None:
                    yield Run(" ", url or _linked_by(self.field))


def _text(element: _Element, look: Look) -> str:
    tag = name_of(element)
    if tag == "oMath":
        return read_formula(as_latex(element))
    if tag == "sym":
        code = attribute(element, "char") or ""
        is_readable = attribute(element, "font") == "Symbol" and re.fullmatch(r"(?:F0|00)?[\dA-F]{2}", code, re.I)
        return from_symbol_font(chr(int(code, 16))) if is_readable else " "
    text = _CHARACTERS.get(tag, element.text or "")
    return from_symbol_font(text) if look.get("rFonts") == "Symbol" else text


def _is_left_out(element: _Element) -> bool:
    """A deleted row, or a content control that still shows its prompt."""
    path = {"tr": "{*}trPr/{*}del", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(name_of(element))
    return bool(path and element.find(path) is not None)


def _parts(parent: _Element, tag: str) -> Iterator[_Element]:
    """A table's rows or a row's cells, also those inside content controls."""
    for element in parent:
        if name_of(element) == tag and not _is_left_out(element):
            yield element
        elif name_of(element) in ("sdt", "sdtContent", "customXml"):
            yield from _parts(element, tag)


def _is_data(table: _Element) -> bool:
    """A table of one column is a box around paragraphs."""
    return any(len(list(_parts(row, "tc"))) > 1 for row in _parts(table, "tr"))


def _captions_first(elements: list[_Element]) -> list[_Element]:
    for index, element in enumerate(elements[:-1]):
        if name_of(element) == "tbl" and _is_caption(elements[index + 1]):
            has_its_own = index > 0 and _is_caption(elements[index - 1])
            if not has_its_own and "tbl" not in map(name_of, elements[index + 2 : index + 3]):
                elements[index : index + 2] = elements[index + 1], element
    return elements


def _is_caption(element: _Element) -> bool:
    if name_of(element) != "p":
        return False
    label = _TABLE_CAPTION.match("".join(text.text or "" for text in element.iter("{*}t")))
    return label is not None and (_style_of(element) in ("caption", "beschriftung") or label[0][-2] in ".:：")


def _text_boxes(paragraph: _Element) -> list[_Element]:
    """The paragraph's text boxes. They are read after it, so that they cut no sentence in two."""
    boxes = paragraph.iter("{*}txbxContent")
    return [box for box in boxes if _is_set_apart(box) and next(box.iterancestors("{*}p")) is paragraph]


def _is_set_apart(box: _Element) -> bool:
    tables = box.iterancestors("{*}tbl")
    return {"footnote", "endnote", *_SKIPPED}.isdisjoint(map(name_of, box.iterancestors())) and not any(
        map(_is_data, tables)
    )


def _has_next(paragraph: _Element) -> bool:
    return paragraph.getnext() is not None and name_of(paragraph.getnext()) == "p"


def _style_of(paragraph: _Element) -> str:
    return (attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") or "").lower()


def _number(element: _Element | None, default: int) -> int:
    value = attribute(element, "val") or ""
    return min(int(value), 63) if value.isdecimal() else default  # Word's tables have no more columns


def _linked_by(instruction: str) -> str | None:
    return match[1] if (match := _FIELD_LINK.search(instruction)) else None
