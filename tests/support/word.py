"""Word files as their XML, and what Word shows once factaudit's tracked changes are accepted or rejected."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def with_paragraphs(*paragraphs):
    """Each is the XML inside a `w:p`."""
    document = docx.Document()
    for xml in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w', 'r')}>{xml}</w:p>"))
    return saved(document)


def parts_of(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def with_parts(content, replaced):
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for name, part in (parts_of(content) | replaced).items():
            archive.writestr(name, part)
    return result.getvalue()


def rejected(content):
    parts = {}
    for name in parts_of(content).keys() & {"word/document.xml", "word/footnotes.xml"}:
        root = etree.fromstring(parts_of(content)[name])
        for change in root.xpath("//*[@*[local-name() = 'author'] = 'factaudit']"):
            if change.tag == qn("w:del"):
                for text in change.iter(qn("w:delText")):
                    text.tag = qn("w:t")
                for run in list(change):
                    change.addprevious(run)
            change.getparent().remove(change)
        parts[name] = etree.tostring(root)
    return with_parts(content, parts)


def characters(content):
    """Each character and object of the body, with its formatting and all that it stands in."""
    found = []
    for run in etree.fromstring(parts_of(content)["word/document.xml"]).iter(qn("w:r")):
        around = [(one.tag, one.get(qn("w:author"))) for one in run.iterancestors()]
        look = [(one.tag, one.get(qn("w:val")), one.get(qn("w:author"))) for one in run.iterfind("{*}rPr/*")]
        for child in run:
            if child.tag not in (qn("w:rPr"), qn("w:commentReference")):
                found += [(child.tag, character, look, around) for character in child.text or [None]]
    return found


def comments_of(content):
    return [(one.author, one.text) for one in docx.Document(io.BytesIO(content)).comments]
