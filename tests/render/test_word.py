import io
import re
import shutil
import subprocess
from pathlib import Path

import docx
import pytest
from docx.oxml.ns import nsdecls, qn
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from factaudit.errors import InputError
from factaudit.intake import read_bytes
from factaudit.render.word import mark_up_docx
from factaudit.report import Claim, Edit, Evidence, Finding, Report, Source
from factaudit.settings import Settings
from factaudit.text.edits import apply_edits
from tests.support.word import characters, comments_of, parts_of, rejected, saved, with_paragraphs, with_parts

SOURCE = Source(id="s", sha256="", origin="s", name="/home/ada/notes/log.txt")
QUOTE = "It has 52 <b>looms</b> & \x07more."
THEIRS = 'w:id="{}" w:author="Ada" w:date="2025-01-01T00:00:00Z"'


def read(content):
    return read_bytes(content, Settings(), name="draft.docx")


def report_on(content, swaps, doubts=()):
    """Each of `swaps` is the words to replace, and their replacement. `doubts` are words that no source settles."""
    document, evidence = read(content), [Evidence(source="s", quote=QUOTE, stance="refutes")]

    def claim(words, **fields):
        start = document.text.index(words) if isinstance(words, str) else words[0]
        span = (start, start + len(words)) if isinstance(words, str) else words
        edits = [Edit(span=span, replacement=fields.pop("new"))] if "new" in fields else []
        return Claim(
            id=f"{span} {fields['verdict']}", text=document.text[slice(*span)], span=span, edits=edits, **fields
        )

    claims = [claim(old, new=new, correction=new, verdict="inaccurate", evidence=evidence) for old, new in swaps]
    claims += [claim(words, verdict="unverifiable", reason="No source has it.") for words in doubts]
    return Report(id="r", command="check", document=document, claims=claims, sources=[SOURCE])


def marked(content, report):
    return mark_up_docx(content, report, [edit for claim in report.claims for edit in claim.edits])


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


SHAPES = [
    lambda text, _: run(text),
    lambda text, _: run(text, "<w:b/>"),
    lambda text, id: run(text, f"<w:i/><w:rPrChange {THEIRS.format(id)}><w:rPr/></w:rPrChange>"),
    lambda text, id: f"<w:ins {THEIRS.format(id)}>{run(text)}{run(' ', '<w:b/>')}</w:ins>",
    lambda text, id: f"<w:del {THEIRS.format(id)}><w:r><w:delText>gone</w:delText></w:r></w:del>{run(text)}",
    lambda text, _: f'<w:hyperlink w:anchor="top">{run(text)}</w:hyperlink>',
    lambda text, _: f"<w:sdt><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>",
    lambda text, _: run("hidden", "<w:vanish/>") + '<w:proofErr w:type="spellStart"/>' + run(text),
    lambda text, _: f'<w:r><w:t>x</w:t><w:tab/><w:lastRenderedPageBreak/><w:t xml:space="preserve">{text}</w:t></w:r>',
]
RUNS = st.lists(st.tuples(st.sampled_from(SHAPES), st.text("ab 12ü织", min_size=1, max_size=9)), min_size=1, max_size=6)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, max_examples=40, derandomize=True)
@given(st.lists(RUNS, min_size=1, max_size=3), st.data())
def test_rejecting_gives_the_original_and_accepting_the_mended_text(paragraphs, data):
    ids = iter(range(1, 100))
    original = with_paragraphs(
        *(run("So ") + "".join(form(text, next(ids)) for form, text in one) for one in paragraphs)
    )
    text = read(original).text
    places = [found.span() for found in re.finditer(r"\S(?:[^\n]{0,5}\S)?", text)]
    spans = data.draw(st.lists(st.sampled_from(places), unique=True, min_size=1))
    doubts = data.draw(st.lists(st.sampled_from(places), unique=True))
    report = report_on(original, [(span, "<new&>") for span in spans], [(start, len(text)) for start, _ in doubts])

    result = marked(original, report)

    assert characters(rejected(result)) == characters(original)
    assert read(result).text == apply_edits(text, [edit for claim in report.claims for edit in claim.edits])
    assert len(comments_of(result)) == len(report.claims)
    root = etree.fromstring(parts_of(result)["word/document.xml"])
    ids = [one.get(qn("w:id")) for one in root.iter() if one.get(qn("w:author"))]
    assert len(ids) == len(set(ids))
    assert not root.findall(".//{*}ins//{*}ins")


@pytest.fixture
def full_draft():
    """With a style, an image, a table, a footnote, a comment and a tracked change of somebody else's."""
    document = docx.Document()
    document.add_heading("Mill report", 1)
    paragraph = document.add_paragraph("The mill has 7")
    paragraph.add_run("0 lo").bold = True
    document.add_comment(paragraph.add_run("oms. It is haunted."), "Is it?", author="Ada")
    paragraph._p.append(docx.oxml.parse_xml(f'<w:r {nsdecls("w")}><w:footnoteReference w:id="2"/></w:r>'))
    theirs = f"<w:ins {nsdecls('w')} {THEIRS.format(90)}>{run('It shut in 1961 for good.')}</w:ins>"
    document.add_paragraph()._p.append(docx.oxml.parse_xml(theirs))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Rye", "40"], strict=True):
        cell.text = text
    document.add_picture(io.BytesIO(b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"))
    parts = parts_of(content := saved(document))
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    separators = "".join(
        f'<w:footnote w:type="{name}" w:id="{id}"><w:p><w:r><w:{name}/></w:r></w:p></w:footnote>'
        for id, name in enumerate(["separator", "continuationSeparator"])
    )
    note = f'<w:footnote w:id="2"><w:p>{run("It was built in 1802.")}</w:p></w:footnote>'
    added = {
        "[Content_Types].xml": f'<Override PartName="/word/footnotes.xml" ContentType="{kind}"/>',
        "word/_rels/document.xml.rels": f'<Relationship Id="rId90" Type="{link}" Target="footnotes.xml"/>',
    }
    parts = {name: re.sub(rb"(?=</\w+>\s*$)", xml.encode(), parts[name]) for name, xml in added.items()}
    return with_parts(
        content, parts | {"word/footnotes.xml": f"<w:footnotes {nsdecls('w')}>{separators}{note}</w:footnotes>"}
    )


SWAPS = [("70", "52"), ("1961", "1916"), ("40", "45"), ("1802", "1820")]


def test_all_else_in_the_file_stays(full_draft):
    result = marked(full_draft, report_on(full_draft, SWAPS, ["It is haunted."]))
    assert read(result).text == (
        "Mill report\n\nThe mill has 52 looms. It is haunted.[1]\n\nIt shut in 1916 for good.\n\nRye | 45\n\n"
        "[1] It was built in 1820."
    )
    assert read(rejected(result)).text == read(full_draft).text
    before, after = parts_of(full_draft), parts_of(result)
    changed = {name for name in after if before[name] != after[name]}
    assert changed == {"word/document.xml", "word/footnotes.xml", "word/comments.xml"}
    comments = comments_of(result)
    assert comments[0] == ("Ada", "Is it?")
    assert comments[1][1].endswith("“It has 52 <b>looms</b> & \ufffdmore.” (log.txt)")
    assert comments[-1] == ("factaudit", "Unverifiable.\nWhy: No source has it.")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_changes_and_the_comments(full_draft, tmp_path):
    Path("draft.docx").write_bytes(marked(full_draft, report_on(full_draft, SWAPS, ["It is haunted."])))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "fodt", "draft.docx"], check=True)
    shown = etree.parse("draft.fodt")

    def by_factaudit(name):
        own = (one for one in shown.iter(f"{{*}}{name}") if one.findtext(".//{*}creator") == "factaudit")
        return ["".join(text for line in one.iterfind("{*}p") for text in line.itertext()) for one in own]

    assert len(by_factaudit("insertion")) == len(SWAPS)
    assert len(by_factaudit("deletion")) >= len(SWAPS)
    assert len(by_factaudit("annotation")) == len(SWAPS) + 1
    assert sum("<b>looms</b>" in comment for comment in by_factaudit("annotation")) == len(SWAPS)
    assert "Ada" in [one.findtext("{*}creator") for one in shown.iter("{*}annotation")]
    assert all(shown.find(f".//{{*}}{name}") is not None for name in ("image", "table", "note-body"))


def test_an_edit_that_is_not_asked_for_or_has_no_place_is_a_suggestion():
    raised = run("4", '<w:vertAlign w:val="superscript"/>')
    original = with_paragraphs(run("It has 70 looms and 10") + raised + run(" spindles."))
    report = report_on(original, [("70", "52"), ("10⁴", "900")])
    result = mark_up_docx(original, report, report.claims[1].edits)
    assert read(result).text == read(original).text
    assert [text.splitlines()[-1] for _, text in comments_of(result)] == ["Correction: 52", "Correction: 900"]


def test_a_second_pass_adds_nothing():
    def check(content):
        report = report_on(content, [], ["It is haunted."])
        report.findings = [Finding(kind="omission", message="It leaves out the fire.")]
        return marked(content, report)

    once = check(with_paragraphs(run("It is haunted.")))
    assert len(comments_of(once)) == 2
    assert check(once) == once


def test_a_paragraph_styled_as_a_quotation_is_set_off():
    document = docx.Document()
    document.add_paragraph("She wrote this.")
    document.add_paragraph("It has 70 looms.", style="Quote")
    draft = read(saved(document))
    assert [draft.text[start:end] for start, end in draft.set_off] == ["It has 70 looms."]


@pytest.mark.parametrize(
    ("content", "message"),
    [(with_paragraphs(run("Another text.")), "has changed"), (b"Text", "not a DOCX"), (b"PK\x03\x04", "damaged")],
    ids=["changed", "text", "damaged"],
)
def test_another_file_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        marked(content, report_on(with_paragraphs(run("It has 70 looms.")), [("70", "52")]))
