"""A file format is one entry in a table."""

import io
import zipfile

from factaudit.intake import formats, parse_pages
from factaudit.intake.archives import ZIP_MARK, open_archive
from factaudit.report import Page
from factaudit.settings import Settings


def read_slides(content, name, settings, warn):
    archive = open_archive(content, name, settings)
    return [Page(text=archive.read(part).decode(), id=f"{name}:{part}") for part in archive.namelist()]


def test_a_new_kind_of_archive_is_not_taken_for_a_word_file_or_a_workbook(monkeypatch):
    entry = formats.FileFormat((".slides",), f"{__name__}:read_slides", ZIP_MARK)
    monkeypatch.setitem(formats.EVIDENCE_ONLY, "slides", entry)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("1", "The mill shut.")
    pages = parse_pages(content.getvalue(), Settings(), name="talk.SLIDES")
    assert pages == [Page(text="The mill shut.", id="talk.SLIDES:1")]
