"""Handing a Word file back from the command line."""

from pathlib import Path

from factaudit.errors import InputError
from factaudit.intake.archives import ZIP_MARK
from factaudit.intake.documents import load
from factaudit.report import Report

WORD = "docx"
"""The one format that needs the input file beside the report."""


def original_of(path: str | None) -> bytes:
    if not path or not (content := load(Path(path), None)).startswith(ZIP_MARK):
        raise InputError("The format `docx` needs a DOCX file as INPUT. Choose another format, such as `html`.")
    return content


def marked_up(original: bytes, report: Report) -> bytes:
    from factaudit.engine.mending import corrections_of
    from factaudit.render.word import mark_up_docx

    return mark_up_docx(original, report, corrections_of(report.as_decided()))
