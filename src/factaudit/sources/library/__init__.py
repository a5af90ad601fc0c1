"""The user's own evidence: files and folders, and libraries built with `factaudit index`."""

from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from factaudit.errors import InputError
from factaudit.intake import Warn
from factaudit.models import Models
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library.files import index_files
from factaudit.sources.library.index import WordIndex, language_of
from factaudit.sources.library.named import open_named
from factaudit.sources.library.vectors import ANY_LANGUAGE, Embedder, LocalEmbedder

_SMALL = 60  # pages
_OPENING = 1_000  # characters that stand for a page's meaning


class Library(Protocol):
    def search(self, query: str, language: str, limit: int) -> list[Page]:
        """The best pages first. A long page is searched by its sections, and returned whole."""

    def by_url(self, url: str) -> Page | None: ...

    def __len__(self) -> int: ...


def open_libraries(settings: Settings, models: Models, warn: Warn, embedder: Embedder | None = None) -> list[Library]:
    """Those of `settings.evidence` and `settings.libraries`. `embedder` serves libraries that were built with it."""
    libraries: list[Library] = []
    if settings.evidence:
        libraries.append(FileLibrary(_index_evidence(settings, warn), models))
    embedders = [LocalEmbedder(models, settings), *([embedder] if embedder else [])]
    libraries += [open_named(name, settings, embedders, warn) for name in dict.fromkeys(settings.libraries)]
    return [library for library in libraries if len(library)]


def _index_evidence(settings: Settings, warn: Warn) -> WordIndex:
    warnings: list[str] = []
    index = index_files(settings.evidence, settings, warnings.append)
    if not len(index):
        if warnings and not any(path.is_dir() for path in settings.evidence):
            raise InputError(warnings[-1])  # the user named files, and none of them can be read
        warnings.append(f"There is no readable evidence in {', '.join(map(str, settings.evidence))}.")
    for warning in warnings:
        warn(warning)
    return index


class FileLibrary:
    def __init__(self, index: WordIndex, models: Models) -> None:
        self._index, self._models = index, models

    def search(self, query: str, language: str, limit: int) -> list[Page]:
        """A small library fills `limit` even where no word matches: a page may use other words, or another language."""
        found = self._index.search(query, limit)
        if len(self) > _SMALL:
            return found
        if len(self) > limit and any(language_of(page) != language for page in self._pages):
            by_words = found[: limit - limit // 2]
            return (
                by_words + [page for page in self._by_meaning(query) if page not in by_words][: limit - len(by_words)]
            )
        return [*found, *(page for page in self._pages if page not in found)][:limit]

    def by_url(self, url: str) -> Page | None:
        return self._index.by_url(url)

    def __len__(self) -> int:
        return len(self._index)

    @cached_property
    def _pages(self) -> list[Page]:
        return self._index.pages()

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        return self._models.embed([f"{page.title or ''} {page.text[:_OPENING]}" for page in self._pages], ANY_LANGUAGE)

    def _by_meaning(self, query: str) -> list[Page]:
        nearness = self._vectors @ self._models.embed([query], ANY_LANGUAGE)[0]
        return [self._pages[index] for index in np.argsort(-nearness, kind="stable")]
