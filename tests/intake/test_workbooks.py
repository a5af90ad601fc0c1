import datetime as dt
import io
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font

from factaudit.errors import InputError, LimitError
from factaudit.intake import parse_pages
from factaudit.intake.number_formats import shown
from factaudit.settings import Settings

ROWS = [
    ["Sales of the mill"],
    [],
    ["Grain", "2021", None, "Last sale"],
    [None, "Takings", "Share"],
    ["Rye", 1200.5, 0.125, dt.date(2021, 3, 4)],
    ["Oats", None, 0.875],
]
FORMATS = ["General", '"£"#,##0.00', "0.0%", "dd/mm/yyyy"]
EXPECTED = [
    "Sales – Sales of the mill",
    "Grain | 2021 | 2021 | Last sale",
    "Grain | Takings | Share | ",
    "Rye | £1,200.50 | 12.5% | 2021-03-04",
    "Oats |  | 87.5% | ",
]


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def xlsx():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Sales"
    for row in ROWS:
        sheet.append(row)
    for row in sheet["A5:D6"]:
        for cell, format in zip(row, FORMATS, strict=True):
            cell.number_format = format
    for cells in ("A1:D1", "B3:C3", "A3:A4"):
        sheet.merge_cells(cells)
    sheet["B6"], sheet["B6"].font = 99, Font(strike=True)
    sheet["E5"], sheet.column_dimensions["E"].hidden = "private", True
    sheet["A7"], sheet.row_dimensions[7].hidden = "private", True
    book.create_sheet("Staff").append(["Millers", 3])
    book.create_sheet("Old").append(["Rye", 7])
    book["Old"].sheet_state = "hidden"
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sales", cell_overwrite_ok=True)
    for number, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(number, column, value, xlwt.easyxf(num_format_str=FORMATS[column]))
    for cells in ((0, 0, 0, 3), (2, 2, 1, 2), (2, 3, 0, 0)):
        sheet.merge(*cells)
    sheet.write(5, 1, 99, xlwt.easyxf("font: struck_out on"))
    sheet.write(4, 4, "private")
    sheet.write(6, 0, "private")
    sheet.col(4).hidden = sheet.row(6).hidden = True
    staff, old = book.add_sheet("Staff"), book.add_sheet("Old")
    staff.write(0, 0, "Millers")
    staff.write(0, 1, 3)
    old.write(0, 0, "Rye")
    old.visibility = 1
    return saved(book)


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def open_document(tables, manifest=""):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    styles = """<style:style style:name="off"><style:table-properties table:display="false"/></style:style>
        <style:style style:name="cut"><style:text-properties style:text-line-through-style="solid"/></style:style>"""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def ods():
    covered, rest = "<table:covered-table-cell/>", '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = [
        cell("Sales of the mill"),
        "",
        cell("Grain", 'table:number-rows-spanned="2"') + cell(2021, 'table:number-columns-spanned="2"')
        + covered + cell("Last sale"),
        covered + cell("Takings") + cell("Share"),
        cell("Rye") + cell("£1,200.50") + cell("12.5%") + cell("04/03/21", 'office:date-value="2021-03-04"')
        + cell("private"),
        cell("Oats") + cell(99, 'table:style-name="cut"') + cell("87.5%"),
    ]  # fmt: skip
    return open_document(f"""<table:table table:name="Sales">
        <table:table-column table:number-columns-repeated="4"/><table:table-column table:visibility="collapse"/>
        {"".join(f"<table:table-row>{row}{rest}</table:table-row>" for row in rows)}
        <table:table-row table:visibility="collapse">{cell("private")}</table:table-row>
        <table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row></table:table>
        <table:table table:name="Staff"><table:table-row>{cell("Millers")}{cell(3)}</table:table-row></table:table>
        <table:table table:name="Old" table:style-name="off"><table:table-row>{cell("Rye")}</table:table-row>
        </table:table>""")


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_each_sheet_is_read_as_it_is_shown(make):
    name, warnings = f"mill.{make.__name__}", []
    sales, staff = parse_pages(make(), Settings(), name=name.upper(), warn=warnings.append)
    assert sales.text.split("\n\n") == EXPECTED
    assert (staff.text, staff.id) == ("Staff\n\nMillers | 3", f"{name.upper()}:Staff")
    assert "hidden sheets, rows or columns were left out: Sales, Old" in warnings[0]


@pytest.mark.parametrize(
    "content",
    [b"<html><table><tr><td>Grain<td>Sacks<tr><td>Rye<td>40</table>", "Grain\tSacks\r\nRye\t40\r\n".encode("utf-16")],
)
def test_an_export_that_is_only_called_a_workbook(content):
    assert parse_pages(content, Settings(), name="mill.xls")[0].text == "Grain | Sacks\n\nRye | 40"


@pytest.mark.parametrize(
    ("value", "format", "expected"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (48_000_000.0, "General", "48000000"),
        (0.285, "0%", "29%"),
        (-0.04, "0.0%", "-4.0%"),
        (48_000_000, '"£"0.0,,"m"', "£48.0m"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-310, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "$(310)"),
        (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "$-"),
        (-310, "#,##0;[Red]#,##0", "-310"),
        (2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5K"),
        (2.5, "0.0#", "2.5"),
        (7, "000", "007"),
        (12000, "0.0E+00", "1.2 × 10⁴"),
        (1.75, "# ?/?", "1 3/4"),
        (7, ";;;", ""),
        (dt.datetime(2021, 3, 4), "mm-dd-yy", "2021-03-04"),
        (dt.datetime(2021, 3, 4), "mmm-yy", "March 2021"),
        (dt.datetime(2021, 3, 4), "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "4 March 2021"),
        (dt.datetime(2021, 3, 4, 15, 5), "h:mm AM/PM", "15:05"),
        (dt.timedelta(hours=30), "[h]:mm", "30:00"),
    ],
)
def test_number_formats(value, format, expected):
    assert shown(value, format) == expected


def test_a_formula_without_a_result_is_reported():
    book, warnings = openpyxl.Workbook(), []
    book.active.append(["Rye", 40, "=B1*2"])
    parse_pages(saved(book), Settings(), name="mill.xlsx", warn=warnings.append)
    assert "formulas have no saved result: 1" in warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *((f"a.{make.__name__}", make()[:700], "cut short or damaged") for make in (xlsx, xls, ods)),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("a.ods", open_document("", "<encryption-data/>"), "locked with a password"),
        ("a.xlsx", saved(openpyxl.Workbook()), "no cell"),
        ("a.xlsx", b"", "empty"),
    ],
    ids=range(7),
)
def test_a_bad_workbook_says_why(name, content, cause):
    with pytest.raises(InputError, match=cause):
        parse_pages(content, Settings(), name=name)


def long_sheet(rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for number in range(rows):
        sheet.append([f"Mill {number}", number])
    return saved(book)


def test_the_limit_holds_after_unpacking():
    with pytest.raises(LimitError, match="unpacked"):
        parse_pages(long_sheet(2_000), Settings(max_megabytes=0.1), name="a.xlsx")
    row = cell("Rye", 'table:number-columns-repeated="9000"')
    table = f'<table:table><table:table-row table:number-rows-repeated="900000">{row}</table:table-row></table:table>'
    with pytest.raises(LimitError, match="unpacked"):
        parse_pages(open_document(table), Settings(), name="a.ods")


def test_a_long_sheet_is_read_to_its_end():
    [page] = parse_pages(long_sheet(10_000), Settings(), name="a.xlsx")
    assert page.text.endswith("Mill 9999 | 9999")
