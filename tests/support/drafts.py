"""A draft's prose view from a string, and the words that a finding points at."""

import datetime as dt

from factaudit.report import Document, Finding
from factaudit.text.prose import Prose, prose_of
from factaudit.text.words import guess_language


def draft(text: str, language: str | None = None, date: dt.date | None = None) -> Prose:
    return prose_of(Document(text=text, language=language or guess_language(text), date=date))


def marked(prose: Prose, finding: Finding) -> str:
    return prose.document.text[slice(*finding.span)]
