"""A Word file's archive: the parts that may be changed, and all the others, which are copied as they are."""

import io
import posixpath
import shutil
import zipfile
from collections.abc import Iterator
from copy import copy
from itertools import count

from lxml import etree
from lxml.etree import _Element

from factaudit.errors import InputError
from factaudit.intake.archives import DAMAGE, ZIP_MARK, damaged
from factaudit.intake.body import Body
from factaudit.intake.docx import main_part, parse_part, parse_parts, read_parts
from factaudit.intake.docx_runs import attribute

_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_COMMENTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_COMMENTS = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
_LARGEST_PART = 200_000_000  # bytes, of the parts that checking the file did not unpack


class Package:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        if not content.startswith(ZIP_MARK):
            raise InputError(f"{name} is not a DOCX file, so it cannot take tracked changes. Choose another format.")
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            self.parts = parse_parts(self._archive)
            self._main_name = main_part(self.parts, name)
            self._load(_TYPES)
            self._comments_name = self._find_comments()
        except (*DAMAGE, KeyError):
            raise damaged(name, "DOCX") from None
        self.main = self.parts[self._main_name]
        self._namespace: str = etree.QName(self.main).namespace
        self._before = {part: etree.tostring(root) for part, root in self.parts.items()}
        ids = (one.get(self.tag("id")) for root in self.parts.values() for one in root.iter(etree.Element))
        taken = {int(id) for id in ids if id and id.isdecimal()}
        self._ids = (number for number in count(1) if number not in taken)

    def read_body(self) -> Body:
        return read_parts(self.parts, self.name)

    def tag(self, name: str) -> str:
        """In the file's own namespace, which differs between Word's strict and usual formats."""
        return f"{{{self._namespace}}}{name}"

    def new_id(self) -> str:
        return str(next(self._ids))

    def comments_by(self, author: str) -> Iterator[tuple[str, ...]]:
        """The paragraphs of each."""
        for comment in self.parts[self._comments_name] if self._comments_name else ():
            if attribute(comment, "author") == author:
                yield tuple("".join(one.text or "" for one in line.iter("{*}t")) for line in comment.iter("{*}p"))

    def add_comment(self, comment: _Element) -> None:
        self._comments_name = self._comments_name or self._create_comments()
        self.parts[self._comments_name].append(comment)

    def save(self) -> bytes:
        changed = {
            part: etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            for part, root in self.parts.items()
            if etree.tostring(root) != self._before.get(part)
        }
        content = io.BytesIO()
        try:
            with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
                for entry in self._archive.infolist():
                    if entry.filename in changed:
                        archive.writestr(copy(entry), changed.pop(entry.filename))
                    else:
                        with self._archive.open(entry) as old, archive.open(copy(entry), "w") as new:
                            shutil.copyfileobj(old, new)
                for part, xml in changed.items():
                    archive.writestr(part, xml)
        except DAMAGE:
            raise damaged(self.name, "DOCX") from None
        return content.getvalue()

    @property
    def _links_name(self) -> str:
        return f"word/_rels/{posixpath.basename(self._main_name)}.rels"

    def _load(self, part: str) -> None:
        if self._archive.getinfo(part).file_size > _LARGEST_PART:
            raise InputError(f"The part {part} of {self.name} is too large to be rewritten. Choose another format.")
        self.parts[part] = parse_part(self._archive, part)

    def _find_comments(self) -> str | None:
        for link in self.parts.get(self._links_name, ()):
            if link.get("Type") in (_COMMENTS, _STRICT_COMMENTS):
                part = posixpath.normpath(posixpath.join("/word", link.get("Target", ""))).lstrip("/")
                self._load(part)
                return part
        return None

    def _create_comments(self) -> str:
        names = (f"word/comments{number or ''}.xml" for number in count())
        part = next(name for name in names if name not in self._archive.namelist())
        self.parts[part] = etree.Element(self.tag("comments"), nsmap={"w": self._namespace})
        _add(self.parts[_TYPES], "Override", PartName=f"/{part}", ContentType=_COMMENTS_TYPE)
        no_links = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})
        links = self.parts.setdefault(self._links_name, no_links)
        taken = {link.get("Id") for link in links}
        link_id = next(id for number in count(1) if (id := f"rId{number}") not in taken)
        kind = _STRICT_COMMENTS if "purl.oclc.org" in self._namespace else _COMMENTS
        _add(links, "Relationship", Id=link_id, Type=kind, Target=posixpath.basename(part))
        return part


def _add(parent: _Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)
