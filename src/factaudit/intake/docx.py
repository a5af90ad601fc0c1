"""A Word file's text, with its links, tables and notes, and with tracked changes accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element

from factaudit.errors import InputError
from factaudit.intake.body import Body, Run, tidy
from factaudit.intake.limits import check_size
from factaudit.settings import Settings
from factaudit.text.markdown import CELL_SEPARATOR

_PARTS = r"word/(?:_rels/)?(?:document\d*|footnotes|endnotes)\.xml(?:\.rels)?|docProps/core\.xml"
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Deleted text, the second copy of a text box, a paragraph's properties, and the reading aid over a character.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rt"}
_FIELD_LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, EOFError, NotImplementedError, RuntimeError, ValueError)


def read_docx(content: bytes, name: str, settings: Settings) -> Body:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            wanted = [entry for entry in archive.infolist() if re.fullmatch(_PARTS, entry.filename)]
            check_size(sum(entry.file_size for entry in wanted), f"{name}, unpacked,", settings)
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            parts = {entry.filename: etree.fromstring(archive.read(entry), parser) for entry in wanted}
    except _DAMAGE:
        raise InputError(f"{name} is cut short or damaged, and does not open as DOCX. Save it again.") from None
    main = next((part for part in parts if re.fullmatch(r"word/document\d*\.xml", part)), None)
    if main is None:
        raise InputError(f"{name} is an archive, but not a Word file. Save it as DOCX, PDF or text.")
    return _Reader(parts).read(main)


class _Reader:
    def __init__(self, parts: dict[str, _Element]) -> None:
        self.parts = parts
        self.body = Body()
        self.targets: dict[str, str] = {}
        self.notes: dict[tuple[str, str | None], int] = {}
        self.field = ""
        """The instruction of the field that is being read: older files keep their links in these."""

    def read(self, main: str) -> Body:
        self._add_blocks(self._enter(main))
        for kind in ("footnote", "endnote"):
            for note in self._enter(f"word/{kind}s.xml"):
                if number := self.notes.get((kind, _attribute(note, "id"))):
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
        for element in parent:
            tag = _name(element)
            if tag == "p":
                self._add_paragraph(element)
            elif tag == "tr" and len(cells := element.findall("{*}tc")) > 1:
                self.body.add([run for cell in cells for run in (Run(CELL_SEPARATOR), *self._runs(cell))][1:])
            elif tag not in _SKIPPED:
                self._add_blocks(element)

    def _add_paragraph(self, paragraph: _Element) -> None:
        style = (_attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") or "").lower()
        if re.fullmatch(r"(?:toc|verzeichnis)\d", style):
            return
        listed = paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith(("listbullet", "listnumber"))
        is_heading = re.fullmatch(r"tit(?:le|el)|(?:heading|berschrift)\d", style)
        is_first = not self.body.paragraphs
        self.body.add(self._runs(paragraph), "- " if listed and not is_heading else "")
        if is_heading and is_first and self.body.paragraphs:
            self.body.title = self.body.paragraphs[0]

    def _runs(self, parent: _Element, url: str | None = None) -> Iterator[Run]:
        for element in parent:
            tag = _name(element)
            if tag == "t" or tag in _CHARACTERS:
                yield Run(_CHARACTERS.get(tag, element.text or ""), url or _linked_by(self.field))
            elif tag in ("footnoteReference", "endnoteReference"):
                key = tag.removesuffix("Reference"), _attribute(element, "id")
                yield Run(f"[{self.notes.setdefault(key, len(self.notes) + 1)}]")
            elif tag in ("instrText", "fldChar"):
                self.field = "" if _attribute(element, "fldCharType") == "end" else self.field + (element.text or "")
            elif tag == "hyperlink":
                yield from self._runs(element, self.targets.get(_attribute(element, "id") or ""))
            elif tag not in _SKIPPED:
                yield from self._runs(element, url or _linked_by(_attribute(element, "instr") or ""))
                yield Run(" " if tag == "p" else "", url or _linked_by(self.field))


def _linked_by(instruction: str) -> str | None:
    return match[1] if (match := _FIELD_LINK.search(instruction)) else None


def _name(element: _Element) -> str:
    """Without the namespace, which differs between Word's strict and usual formats."""
    return str(element.tag).rpartition("}")[2]


def _attribute(element: _Element | None, name: str) -> str | None:
    attributes = element.items() if element is not None else []
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), None)
