"""From a case to the document that is checked."""

from collections.abc import Callable
from pathlib import Path

from factaudit.case import Case
from factaudit.errors import InputError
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
    given = {"title": case.title, "date": case.date, "language": case.language, "url": case.url}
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
    return read_bytes(response.content, settings, name=url, media_type=response.media_type, url=url, warn=warn)
