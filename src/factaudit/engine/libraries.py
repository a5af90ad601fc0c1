"""The user's libraries as runs see them: opened once for all, and with a record of what each run was given."""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray

from factaudit.llm.embeddings import GeminiEmbedder
from factaudit.models import Models
from factaudit.report import Document, Model, Page
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources.library import Library, open_libraries
from factaudit.sources.library.draft import WithoutDraft

_asking: ContextVar[Run] = ContextVar("the run that is searching")


class LibraryAnswers(Model):
    """What one library told one run, as source ids."""

    size: int
    searches: dict[str, list[str]] = {}
    """By the hash of the query."""
    urls: dict[str, str] = {}


class SharedLibraries:
    def __init__(self, settings: Settings, models: Models) -> None:
        self._settings, self._models = settings, models
        self._open: list[Library] | None = None
        self._opening = threading.Lock()
        self.warnings: list[str] = []

    def open(self) -> list[Library]:
        with self._opening:
            if self._open is None:
                embedder = _AskersEmbedder() if self._settings.embeddings == "gemini" else None
                self._open = open_libraries(self._settings, self._models, self._warn, embedder)
            return self._open

    def _warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)


class Loan:
    """The shared libraries as one run uses them: without its own draft, and with their answers recorded."""

    def __init__(self, shared: SharedLibraries, run: Run, draft: Document) -> None:
        self._shared, self._run, self._draft = shared, run, draft
        self._libraries: list[RecordingLibrary] | None = None

    def open(self) -> Sequence[Library]:
        libraries = self._shared.open()
        if self._libraries is None:
            self._libraries = [RecordingLibrary(WithoutDraft(one, self._draft), self._run) for one in libraries]
        self.pass_on_warnings()
        return self._libraries

    def pass_on_warnings(self) -> None:
        if self._libraries is not None:
            for warning in self._shared.warnings:
                self._run.warn(warning)

    def pages(self) -> list[Page]:
        return [page for library in self._libraries or () for page in library.pages.values()]

    def answers(self) -> list[LibraryAnswers]:
        return [library.answers for library in self._libraries or ()]


class RecordingLibrary:
    def __init__(self, library: Library, run: Run) -> None:
        self._library, self._run = library, run
        self.answers = LibraryAnswers(size=len(library))
        self.pages: dict[str, Page] = {}

    def search(self, query: str, language: str, limit: int) -> list[Page]:
        asker = _asking.set(self._run)
        try:
            found = self._library.search(query, language, limit)
        finally:
            _asking.reset(asker)
        self.answers.searches[_key(query, language, limit)] = [self._keep(page) for page in found]
        return found

    def by_url(self, url: str) -> Page | None:
        if page := self._library.by_url(url):
            self.answers.urls[url] = self._keep(page)
        return page

    def __len__(self) -> int:
        return self.answers.size

    def _keep(self, page: Page) -> str:
        self.pages[page.source_id] = page
        return page.source_id


class RecordedLibrary:
    """Stands for a library in a replay, whatever has become of its files."""

    def __init__(self, answers: LibraryAnswers, pages: Mapping[str, Page]) -> None:
        self._answers, self._pages = answers, pages

    def search(self, query: str, language: str, limit: int) -> list[Page]:
        """A query that the run did not make, as another release may, gets all that the run's searches found."""
        searches = self._answers.searches
        found = searches.get(_key(query, language, limit))
        if found is None:
            found = list(dict.fromkeys(source_id for ids in searches.values() for source_id in ids))
        return [self._pages[source_id] for source_id in found if source_id in self._pages]

    def by_url(self, url: str) -> Page | None:
        return self._pages.get(self._answers.urls.get(url, ""))

    def __len__(self) -> int:
        return self._answers.size


class _AskersEmbedder:
    """Books the cost of embedding a query to the run that asked, since several runs share a library."""

    name = GeminiEmbedder.name

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        return GeminiEmbedder(_asking.get()).embed(texts, query=query)


def _key(query: str, language: str, limit: int) -> str:
    return hashlib.sha256(f"{language} {limit} {query}".encode(errors="replace")).hexdigest()[:16]
