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


def styled(text, properties):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(run(text))}</w:tc>"


def text_of(body, **parts):
    return read_bytes(archive(document=f"<w:body>{body}</w:body>", **parts), Settings(), name="mill.docx").text


RAISED = '<w:vertAlign w:val="superscript"/>'
FRACTION = f"<w:oMath><w:f><w:fPr/><w:num>{run(3)}</w:num><w:den>{run(4)}</w:den></w:f></w:oMath>"


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (styled(30, "<w:strike/>") + run(40), "40"),
        (styled(30, "<w:dstrike/>") + styled(40, '<w:strike w:val="0"/>'), "40"),
        (styled(30, "<w:vanish/>") + run(40), "40"),
        (styled(30, '<w:color w:val="FFFFFF"/>') + run(40), "40"),
        (styled(40, '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>'), "40"),
        (styled(30, '<w:rStyle w:val="Cut"/>') + run(40), "40"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}</w:sdtContent></w:sdt>", ""),
        (run(10) + styled("-", RAISED) + styled(4, RAISED), "10⁻⁴"),
        (run(40) + styled(2, RAISED), "40[2]"),
        (run("40 m") + styled(2, RAISED), "40 m²"),
        (run(4) + styled("th", RAISED), "4th"),
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + run(4), "−4"),
        (run("4 ") + styled("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "4 µg"),
        (FRACTION, "3/4"),
        (f"<w:oMath><w:rad><w:e>{run(2)}</w:e></w:rad></w:oMath>", "…"),
        (f"<w:oMathPara>{FRACTION}</w:oMathPara>", ""),
    ],
    ids=range(16),
)
def test_characters_are_read_as_they_look(middle, expected):
    styles = """<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>
        <w:style w:styleId="Cut"><w:basedOn w:val="Old"/></w:style>"""
    assert text_of(paragraph(run("Rye: "), middle, run(".")), styles=styles) == f"Rye: {expected}."


def test_a_drop_cap_joins_its_word():
    cap = paragraph('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', run("T"))
    assert text_of(cap + paragraph(run("he mill shut."))) == "The mill shut."


def test_a_text_box_follows_the_sentence_that_holds_it():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(run('It is old.'))}</w:txbxContent></w:pict></w:r>"
    assert text_of(paragraph(run("The mill "), box, run("shut."))) == "The mill shut.\n\nIt is old."


def test_merged_and_controlled_cells_keep_their_columns_under_the_caption():
    rows = [
        cell("Grain", '<w:vMerge w:val="restart"/>') + cell("2021", '<w:gridSpan w:val="2"/>'),
        cell("", "<w:vMerge/>") + cell("Sold") + cell("Kept"),
        f"{cell('Rye')}<w:sdt><w:sdtContent>{cell(40)}</w:sdtContent></w:sdt>{cell('')}",
        f"<w:trPr><w:del/></w:trPr>{cell('Oats')}{cell(1)}{cell(2)}",
    ]
    table = f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    assert text_of(table + paragraph(run("Table 1: Sacks"))).split("\n\n") == [
        *("Table 1: Sacks", "Grain | 2021 | 2021", "Grain | Sold | Kept", "Rye | 40 | "),
    ]
