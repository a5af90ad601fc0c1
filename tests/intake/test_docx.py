import io
import zipfile

import docx
import pytest

from factaudit.errors import InputError, LimitError
from factaudit.intake import read_bytes
from factaudit.settings import Settings

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def archive(**parts):
    """Each part has one link, to a page of its own name."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        for name, xml in parts.items():
            file.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
            link = f'<Relationship Id="r1" Target="https://a.example/{name}" TargetMode="External"/>'
            file.writestr(f"word/_rels/{name}.xml.rels", f"<Relationships>{link}</Relationships>")
    return content.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def test_headings_lists_and_tables():
    written = docx.Document()
    written.add_heading("Mill report", 0)
    written.add_paragraph("It ground ").add_run("rye.").bold = True
    written.add_paragraph("Bran", style="List Bullet")
    for cell, text in zip(written.add_table(1, 2).rows[0].cells, ["Rye", "40"], strict=True):
        cell.text = text
    written.save(content := io.BytesIO())
    document = read_bytes(content.getvalue(), Settings(), name="misnamed.txt")
    assert document.text == "Mill report\n\nIt ground rye.\n\n- Bran\n\nRye | 40"
    assert (document.format, document.title, document.date) == ("docx", "Mill report", None)


def test_links_footnotes_and_tracked_changes():
    field = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    content = archive(
        document=f"""<w:body><w:p><w:hyperlink r:id="r1">{run("The ")}{run("books")}</w:hyperlink>{run(" list ")}
            <w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>{run("40")}</w:ins>{run(" ")}{field("begin")}
            <w:r><w:instrText> HYPERLINK "https://a.example/field" </w:instrText></w:r>{field("separate")}
            {run("sacks")}{field("end")}{run(".")}<w:r><w:footnoteReference w:id="5"/></w:r></w:p></w:body>""",
        footnotes=f"""<w:footnote w:id="0"><w:p>{run("rule")}</w:p></w:footnote>
            <w:footnote w:id="5"><w:p><w:hyperlink r:id="r1">{run("Ledger")}</w:hyperlink></w:p></w:footnote>""",
    )
    document = read_bytes(content, Settings(), name="mill.docx")
    assert document.text == "The books list 40 sacks.[1]\n\n[1] Ledger"
    assert [(document.text[slice(*anchor.span)], anchor.url) for anchor in document.anchors] == [
        ("The books", "https://a.example/document"),
        ("sacks", "https://a.example/field"),
        ("Ledger", "https://a.example/footnotes"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (archive(document=run("It shut."))[:150], "cut short"),
        (archive(document="<w:p>"), "damaged"),
        (archive(workbook=""), "not a Word file"),
        (archive(document="<w:body/>"), "no text"),
    ],
    ids=range(4),
)
def test_a_bad_file_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(content, Settings(), name="mill.docx")


def test_the_limit_holds_after_unpacking():
    with pytest.raises(LimitError, match="unpacked"):
        read_bytes(archive(document=run("rye " * 50_000)), Settings(max_megabytes=0.1), name="mill.docx")
