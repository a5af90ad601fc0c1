"""Lasting libraries, which keep their own copy of their pages and are searched by words and by meaning."""

import re
import shutil
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from factaudit.errors import InputError, ServiceError, SettingsError, StorageError
from factaudit.files import write_atomically
from factaudit.intake import Warn
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library.files import forget_index, index_files
from factaudit.sources.library.index import WordIndex
from factaudit.sources.library.vectors import Embedder, Vectors

_RECORD, _PAGES, _VECTORS = "library.json", "pages.jsonl", "vectors"
_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,63}", re.ASCII)
_STEP = 64  # pages between two reports of progress
_FUSION = 60  # the customary constant of reciprocal rank fusion


class LibraryRecord(BaseModel):
    name: str
    embedder: str
    collection: str
    on_server: bool
    pages: int = 0


class NamedLibrary:
    def __init__(self, index: WordIndex, meaning: tuple[Vectors, Embedder] | None, degraded: Warn) -> None:
        self._index, self._meaning, self._degraded = index, meaning, degraded

    def search(self, query: str, language: str, limit: int) -> list[Page]:
        """The ranking by words and that by meaning, fused."""
        rankings = self._index.search(query, 2 * limit), self._nearest(query, 4 * limit)
        scores: dict[Page, float] = defaultdict(float)
        for ranking in rankings:
            for rank, page in enumerate(ranking):
                scores[page] += 1 / (_FUSION + rank)
        return sorted(scores, key=lambda page: -scores[page])[:limit]

    def by_url(self, url: str) -> Page | None:
        return self._index.by_url(url)

    def __len__(self) -> int:
        return len(self._index)

    def _nearest(self, query: str, limit: int) -> list[Page]:
        if not (meaning := self._meaning):
            return []
        vectors, embedder = meaning
        try:
            keys = vectors.nearest(embedder.embed([query], query=True)[0], limit)
        except ServiceError as error:
            self._degraded(str(error))
            return []
        return [page for key in keys if (page := self._index.by_source_id(key))]


def open_named(name: str, settings: Settings, embedders: Sequence[Embedder], warn: Warn) -> NamedLibrary:
    """Where its vectors cannot be had, a library is still searched by words, with a warning."""

    def degraded(cause: str) -> None:
        warn(f"The library {name} was searched by words alone. {cause}")

    folder = _folder(name, settings)
    record = _read_record(folder)
    index = index_files([folder / _PAGES], settings, warn, lambda path, *_: _read_pages(path))
    try:
        embedder = _matching(record, embedders)
        return NamedLibrary(index, (_vectors(record, folder, settings, read_only=True), embedder), degraded)
    except (SettingsError, ServiceError) as error:
        degraded(str(error))
        return NamedLibrary(index, None, degraded)


def add_pages(
    name: str, pages: Sequence[Page], settings: Settings, embedder: Embedder, progress: Callable[[int, int], None]
) -> tuple[LibraryRecord, int]:
    """The library, created if need be, and how many pages were new. A page replaces one of its id, else of its URL."""
    folder = _folder(name, settings)
    with _locked(folder):
        if (folder / _RECORD).exists():
            record, known = _read_record(folder), _read_pages(folder / _PAGES)
            _matching(record, [embedder])
        else:
            collection, known = f"factaudit-{name}-{uuid.uuid4().hex[:8]}", []
            record = LibraryRecord(
                name=name, embedder=embedder.name, collection=collection, on_server="qdrant" in settings.urls
            )
        renewed, offered, held = set(map(_identity, pages)), set(pages), set(known)
        stale = [page for page in known if _identity(page) in renewed and page not in offered]
        new = [page for page in dict.fromkeys(pages) if page not in held]
        with closing(_vectors(record, folder, settings)) as vectors:
            for start in range(0, len(new), _STEP):
                progress(start, len(new))
                vectors.add(new[start : start + _STEP], embedder)
            kept = [page for page in known if _identity(page) not in renewed or page in offered] + new
            record.pages = len(kept)
            folder.mkdir(exist_ok=True)
            write_atomically(
                folder / _PAGES, "".join(f"{page.model_dump_json(exclude_defaults=True)}\n" for page in kept).encode()
            )
            write_atomically(folder / _RECORD, record.model_dump_json(indent=2).encode())
            # A page whose date alone changed keeps its source id, and with it its vectors.
            in_use = {page.source_id for page in kept}
            if gone := [page for page in stale if page.source_id not in in_use]:
                vectors.remove(gone)
    return record, len(new)


def list_libraries(settings: Settings, warn: Warn) -> list[LibraryRecord]:
    records = []
    for path in sorted((settings.home / "libraries").glob(f"*/{_RECORD}")):
        try:
            records.append(_read_record(path.parent))
        except InputError as error:
            warn(str(error))
    return records


def delete_library(name: str, settings: Settings, warn: Warn) -> None:
    folder = _folder(name, settings)
    if not folder.is_dir():
        raise _unknown(name)
    with _locked(folder):
        try:
            if (record := _read_record(folder)).on_server:
                with closing(_vectors(record, folder, settings)) as vectors:
                    vectors.drop()
        except (SettingsError, ServiceError, InputError) as error:
            warn(f"Any vectors of {name} on a server were left there. {error}")
        shutil.rmtree(folder)
        forget_index([folder / _PAGES], settings)


def _folder(name: str, settings: Settings) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(f"`{name}` cannot name a library. Use letters, digits, hyphens and underscores.")
    return settings.home / "libraries" / name


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            yield
    except OSError as error:
        raise StorageError(
            f"Cannot write in {folder.parent}: {error.strerror}. Check its permissions and the free space."
        ) from None


def _read_record(folder: Path) -> LibraryRecord:
    try:
        return LibraryRecord.model_validate_json((folder / _RECORD).read_bytes())
    except FileNotFoundError:
        raise _unknown(folder.name) from None
    except (OSError, ValueError):
        raise _damaged(folder.name) from None


def _read_pages(path: Path) -> list[Page]:
    try:
        return [Page.model_validate_json(line) for line in path.read_bytes().splitlines()]
    except (OSError, ValueError):
        raise _damaged(path.parent.name) from None


def _unknown(name: str) -> InputError:
    return InputError(f"There is no library {name}. `factaudit index` lists them, and builds one.")


def _damaged(name: str) -> InputError:
    return InputError(f"The library {name} is damaged. Run `factaudit index {name} --delete`, and build it again.")


def _identity(page: Page) -> str:
    return page.id or page.url or page.sha256


def _matching(record: LibraryRecord, embedders: Sequence[Embedder]) -> Embedder:
    for embedder in embedders:
        if embedder.name == record.embedder:
            return embedder
    kind = record.embedder.partition(":")[0]
    raise SettingsError(
        f"The vectors of {record.name} come from {record.embedder}. Set `embeddings` to {kind}, with that model."
    )


def _vectors(record: LibraryRecord, folder: Path, settings: Settings, *, read_only: bool = False) -> Vectors:
    return Vectors(record.collection, None if record.on_server else folder / _VECTORS, settings, read_only=read_only)
