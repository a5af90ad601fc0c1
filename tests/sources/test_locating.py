import io
import json
from pathlib import Path

import docx
import openpyxl
import pytest
import xlwt
from odfdo import Document, Table

from factaudit.intake import parse_pages
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library.files import index_files
from factaudit.sources.locating import find_span, place_of
from tests.support.command import factaudit
from tests.support.pdfs import column, make_pdf

QUOTE = "The mill shut in May."
ROWS = [["Region", "2024", "Staff"], ["Far North", 412, 90], ["North", 412, 9]]


def saved(file):
    file.save(content := io.BytesIO())
    return content.getvalue()


def xlsx(title="Sales"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in ([], [], [], [], *([None, *row] for row in ROWS)):
        book.active.append(row)
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sales")
    for number, row in enumerate(ROWS, 4):
        for place, cell in enumerate(row, 1):
            sheet.write(number, place, cell)
    return saved(book)


def ods():
    book, table = Document("spreadsheet"), Table("Sales")
    table.set_values(ROWS, "B5")
    book.body.clear()
    book.body.append(table)
    return saved(book)


def word():
    file = docx.Document()
    file.add_paragraph("It ground rye.")
    table = file.add_table(2, 2)
    for cell, text in zip(table._cells, ("Grain", "Sacks", "Rye", "40"), strict=True):
        cell.text = text
    file.add_paragraph(QUOTE)
    return saved(file)


def where(name, content, quote=QUOTE, about=""):
    """From a page that has been through JSON, as a stored or an indexed one has."""
    pages = parse_pages(content if isinstance(content, bytes) else content.encode(), Settings(), name=name)
    [page] = [Page.model_validate_json(page.model_dump_json()) for page in pages if quote in page.text]
    span = find_span(page, quote)
    assert page.text[slice(*span)] == quote
    return place_of(page, span, about)


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.md", f"---\ntags: x\n---\n# Mill\n\n```\ncode\n```\n\n- It ground rye.\n- **{QUOTE}**\n", "line 11"),
        ("a.txt", f"It ground rye for the bakers of the coast and\r\nof the hills.\r\n{QUOTE}\r\nThe end.", "line 3"),
        ("a.html", f"<html><body><p>It ground rye.</p><p>It burnt. {QUOTE}</p></body></html>", "paragraph 2"),
        ("a.docx", word(), "paragraph 2"),
        ("a.eml", f"From: Ada <ada@mill.example>\n\nIt ground rye.\n\n{QUOTE}", "paragraph 2"),
        ("a.jsonl", f'{{"text": "It ground rye."}}\n\n{{"id": "b", "text": "{QUOTE}"}}', "line 3"),
        ("a.json", f'[{{"text": "It ground rye."}}, {{"text": "{QUOTE}"}}]', "record 2"),
        ("a.vtt", f"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>Yes.\n\n12:31.400 --> 12:34.000\n{QUOTE}", "00:12:31"),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\nYes.\n\n2\n01:02:03,000 --> 01:02:05,000\n{QUOTE}", "01:02:03"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_each_format_knows_its_places(name, content, place):
    assert where(name, content) == place


def test_a_pdf_gives_the_page_even_inside_a_paragraph_that_runs_on():
    pages = [["It was built."], None, ["The mill ground rye until", "the flood of"], [f"March 1998. {QUOTE}"]]
    content = make_pdf(*(lines and column(60, 700, lines) for lines in pages))
    assert [where("a.pdf", content, quote) for quote in ("It was", "The mill ground", QUOTE)] == [
        "p. 1",
        "p. 3",
        "p. 4",
    ]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_workbook_gives_the_cell_that_the_claim_is_about(write):
    name, row = f"a.{write.__name__}", "North | 412 | 9"
    assert where(name, write(), row, "The North sold 412 sacks in 2024.") == "Sales!C7"
    assert where(name, write(), row, "The North did well.") == "Sales!B7:D7"


def test_rows_of_other_tables():
    assert where("a.xlsx", xlsx("Ada's Q1"), "Far North | 412 | 90", "90") == "'Ada''s Q1'!D6"
    assert where("a.csv", "Region,Sacks\n\nNorth,412\nSouth,380\n", "South | 380") == "line 4"
    assert where("a.docx", word(), "Rye | 40") == "table 1, row 2"


def test_a_pasted_text_counts_lines_and_a_page_stored_without_marks_paragraphs():
    text = f"It ground rye.\n\n{QUOTE}"
    pages = [Page(text=text), Page(text=text, id="notes.md"), Page(text=QUOTE)]
    assert [place_of(page, find_span(page, QUOTE)) for page in pages] == ["line 3", "paragraph 2", None]


def test_the_cached_index_keeps_the_places():
    Path("a.md").write_text(f"\n\n\n{QUOTE}")
    index_files([Path("a.md")], Settings(), pytest.fail)
    [page] = index_files([Path("a.md")], Settings(), pytest.fail, read=pytest.fail).pages()
    assert place_of(page, (0, 3)) == "line 4"


@pytest.mark.slow
def test_a_report_says_where_each_quote_stands():
    Path("notes.md").write_text(f"# Notes\n\nIt rained.\n\n\n{QUOTE}\n")
    [claim] = json.loads(factaudit("check", QUOTE, "--evidence", "notes.md", "--json").out)["claims"]
    [passage] = claim["evidence"]
    assert passage["span"][1] - passage["span"][0] == len(passage["quote"])
    assert passage["where"] == ("line 6" if passage["quote"] == QUOTE else "line 3")
