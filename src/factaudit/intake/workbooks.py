"""A workbook as evidence: a page for each sheet."""

from collections.abc import Iterator

from factaudit.errors import InputError
from factaudit.intake.archives import OLD_OFFICE_MARK, damaged, locked, open_archive
from factaudit.intake.formats import Warn
from factaudit.intake.limits import check_size
from factaudit.intake.sheets import Sheet, sheet_text
from factaudit.report import Page
from factaudit.settings import Settings


def read_workbook(content: bytes, name: str, settings: Settings, warn: Warn) -> list[Page]:
    try:
        sheets = list(_sheets(content, name, settings))
    except InputError:
        raise
    except Exception as error:  # the libraries raise whatever the damage happens to cause
        raise (locked(name) if "encrypted" in str(error) else damaged(name, "a workbook")) from error
    if hiding := [sheet.name for sheet in sheets if sheet.hides_cells]:
        warn(f"In {name}, hidden sheets, rows or columns were left out: {', '.join(hiding)}. Unhide them to use them.")
    if uncomputed := sum(sheet.uncomputed for sheet in sheets):
        warn(f"In {name}, formulas have no saved result: {uncomputed:,}. Open it in a spreadsheet and save it again.")
    pages, size = [], 0
    for sheet in (sheet for sheet in sheets if not sheet.is_hidden):
        text, marks = sheet_text(sheet, name, settings)
        if text:
            check_size(size := size + len(text), f"{name}, unpacked,", settings)
            pages.append(Page(text=text, id=f"{name}:{sheet.name}", place_marks=marks))
    if not pages:
        raise InputError(f"{name} has no cell that shows anything. Check that it was saved.")
    return pages if len(pages) > 1 else [pages[0].model_copy(update={"id": name})]


def _sheets(content: bytes, name: str, settings: Settings) -> Iterator[Sheet]:
    if content.startswith(OLD_OFFICE_MARK):
        from factaudit.intake.xls import read_xls

        if "EncryptedPackage".encode("utf-16-le") in content:
            raise locked(name)
        return read_xls(content)
    archive = open_archive(content, name, settings)
    if "content.xml" in archive.namelist():
        from factaudit.intake.ods import read_ods

        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise locked(name)
        return read_ods(content, name, settings)
    if "encrypted-package" in archive.namelist():
        raise locked(name)
    from factaudit.intake.xlsx import read_xlsx

    return read_xlsx(content)
