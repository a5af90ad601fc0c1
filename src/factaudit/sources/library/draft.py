"""The text under check among the user's own files: it is never its own evidence."""

import os
import re
from pathlib import PurePath

from rapidfuzz import fuzz

from factaudit.report import Document, Page
from factaudit.sources.library import FileLibrary, Library
from factaudit.text.prose import prose_of

_COPIES = 5  # extra results to ask for, since so many may be copies of the draft
_SHORTEST_COPY = 200  # characters. A file that says no more than a claim does is a source for it.
_COMPARED = 5_000


class WithoutDraft:
    """A library as one run sees it."""

    def __init__(self, library: Library, draft: Document) -> None:
        self._library = library
        self._path = _original(draft.path) if draft.path else None
        self._text = prose_of(draft).text
        self._known: dict[str, bool] = {}

    def search(self, query: str, language: str, limit: int) -> list[Page]:
        found = self._library.search(query, language, limit)
        if any(map(self._is_draft, found)):
            found = self._library.search(query, language, limit + _COPIES)
        return [page for page in found if not self._is_draft(page)][:limit]

    def by_url(self, url: str) -> Page | None:
        page = self._library.by_url(url)
        return page if page and not self._is_draft(page) else None

    def __len__(self) -> int:
        """A folder that holds only the draft is nowhere to look."""
        size = len(self._library)
        is_small = isinstance(self._library, FileLibrary) and size <= _COPIES
        return len(self.search("", "en", size)) if is_small else size

    def _is_draft(self, page: Page) -> bool:
        if page.source_id not in self._known:
            self._known[page.source_id] = self._is_copy(page)
        return self._known[page.source_id]

    def _is_copy(self, page: Page) -> bool:
        """The file itself, its mended copy, its export to another format, or its text under any name."""
        path = _original(page.id) if page.id else None
        if path and self._path and path.with_suffix("") == self._path.with_suffix(""):
            return path == self._path or fuzz.ratio(page.text[:_COMPARED], self._text[:_COMPARED]) >= 90
        is_file = bool(page.id and os.path.isfile(page.id))  # noqa: PTH113 - pathlib's raises on an overlong name
        return is_file and len(self._text) >= _SHORTEST_COPY and page.text == self._text


def _original(name: str) -> PurePath | None:
    """The real path, without the ".fixed" of a mended copy. None where a record's id could name no file."""
    if "\0" in name:
        return None
    path = PurePath(os.path.normcase(os.path.realpath(os.path.expanduser(name))))  # noqa: PTH111
    return path.with_name(re.sub(r"(?<=.)(?:\.fixed)+(?=\.[^.]*$|$)", "", path.name)) if path.name else None
