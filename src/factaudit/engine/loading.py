"""From a case to the document that is checked."""

import re
from collections.abc import Callable
from pathlib import Path

from factaudit.case import Case
from factaudit.errors import InputError, ServiceError
from factaudit.intake import read_bytes, read_file, read_text
from factaudit.net import Http
from factaudit.report import Document
from factaudit.settings import Settings
from factaudit.text.lexicon import LANGUAGES


def read_document(
    case: Case, settings: Settings, http: Http, warn: Callable[[str], None], read: Document | None = None
) -> Document:
    """The case's input, unless it is `read` already, under the title, date and language that the case gives."""
    if read is not None:
        document = read
    elif case.text is not None:
        document = read_text(case.text, settings)
    elif case.file is not None:
        document = read_file(Path(case.file), settings, warn)
    else:
        document = _fetch(str(case.url), settings, http, warn)
    given = case.model_dump(include={"title", "date", "language", "url", "question"})
    if case.question and not case.language and len(document.text) < len(case.question):
        given["language"] = read_text(case.question, settings).language  # a bare name or figure shows no language
    if case.question and re.fullmatch(r"\d+[.)]", document.text.strip()):
        given["format"] = "text"  # Markdown would take the answer "65." for an empty item of a list
    document = document.model_copy(update={name: value for name, value in given.items() if value})
    if document.language not in LANGUAGES:
        warn(
            f"The language `{document.language}` has no word lists or parser here. "
            "It was read with the multilingual models alone, so trust the result less."
        )
    return document


def _fetch(url: str, settings: Settings, http: Http, warn: Callable[[str], None]) -> Document:
    response = http.fetch(url)
    if not response.ok:
        raise InputError(f"{url} answered {response.status}. Save the page from a browser, and give that file.")
    document = read_bytes(response.content, settings, name=url, media_type=response.media_type, url=url, warn=warn)
    if document.format == "html" and b"citation_pdf_url" in response.content:
        from factaudit.intake.html import find_paper

        if paper := find_paper(response.content.decode(errors="replace"), url, response.url):
            return _paper(paper, document, settings, http, warn)
    return document


def _paper(url: str, abstract: Document, settings: Settings, http: Http, warn: Callable[[str], None]) -> Document:
    """A paper's page shows its abstract, and checking that alone would seem to pass the paper."""
    try:
        response = http.fetch(url)
        if not (response.ok and b"%PDF-" in response.content[:1024]):
            raise InputError("The site sent no PDF.")
        paper = read_bytes(response.content, settings, name=url, url=abstract.url, warn=warn)
    except (InputError, ServiceError) as error:
        warn(f"Only this page was checked, not the paper at {url}. {error} Download the paper, and give that file.")
        return abstract
    warn(f"The page shows only an abstract, so the paper at {url} was checked.")
    return paper.model_copy(update={"title": abstract.title or paper.title, "date": abstract.date or paper.date})
