"""A named library's vectors, in Qdrant: embedded in the library's folder, or on a server."""

import shutil
import tempfile
import threading
import uuid
import warnings
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from factaudit.errors import ServiceError, SettingsError
from factaudit.models import Models
from factaudit.models.catalog import CATALOG
from factaudit.net import is_loopback
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library.index import language_of
from factaudit.text.sentences import split_sentences

if TYPE_CHECKING:
    from qdrant_client import QdrantClient

ANY_LANGUAGE = "mul"
_PASSAGE = 500  # characters, about as many as the local model was trained on
_BATCH = 128

warnings.filterwarnings("ignore", "Local mode is not recommended")  # the manual says when to use a server


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """It is stored with a library, since the vectors of different models do not mix."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """A unit vector for each text."""


class LocalEmbedder:
    """The multilingual model, since a library may later get pages and queries in any language."""

    def __init__(self, models: Models, settings: Settings) -> None:
        self._models = models
        self.name = "local:" + settings.models.get("embedding_multilingual", CATALOG["embedding_multilingual"].name)

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        return self._models.embed(texts, ANY_LANGUAGE)


class Vectors:
    """One collection, with a point for each passage. Any failure of Qdrant is a `ServiceError`."""

    def __init__(self, collection: str, folder: Path | None, settings: Settings, *, read_only: bool) -> None:
        """Without `folder`, the collection is on the server that the settings name."""
        self._collection, self._settings = collection, settings
        self._lock = threading.Lock()  # the embedded engine has none of its own
        if folder and read_only:
            # The embedded engine admits one client to a folder, and writes there. So each reader has its own copy.
            with _as_service_error(settings):
                copy = Path(tempfile.mkdtemp(prefix="factaudit-"))
                weakref.finalize(self, shutil.rmtree, copy, ignore_errors=True)
                shutil.copytree(folder, copy / "vectors", copy_function=shutil.copyfile)
                for path in copy.rglob("*"):
                    path.chmod(0o700)
            folder = copy / "vectors"
        self._client = _connect(folder, settings)
        weakref.finalize(self, self._client.close)

    def add(self, pages: Sequence[Page], embedder: Embedder) -> None:
        from qdrant_client.models import Distance, PointStruct, VectorParams

        passages = [(page.source_id, number, text) for page in pages for number, text in enumerate(_passages(page))]
        for start in range(0, len(passages), _BATCH):
            batch = passages[start : start + _BATCH]
            vectors = embedder.embed([text for _, _, text in batch])
            points = [
                PointStruct(id=_point_id(key, number), vector=vector.tolist(), payload={"page": key})
                for (key, number, _), vector in zip(batch, vectors, strict=True)
            ]
            with self._calling() as client:
                if not client.collection_exists(self._collection):
                    client.create_collection(
                        self._collection, VectorParams(size=vectors.shape[1], distance=Distance.DOT)
                    )
                client.upsert(self._collection, points)

    def remove(self, pages: Sequence[Page]) -> None:
        from qdrant_client.models import FieldCondition, Filter, MatchAny

        keys = MatchAny(any=[page.source_id for page in pages])
        with self._calling() as client:
            client.delete(self._collection, Filter(must=[FieldCondition(key="page", match=keys)]))

    def nearest(self, vector: NDArray[np.float32], limit: int) -> list[str]:
        """The source ids of the pages that have the `limit` nearest passages."""
        with self._calling() as client:
            points = client.query_points(self._collection, vector.tolist(), limit=limit).points
        return list(dict.fromkeys(point.payload["page"] for point in points if point.payload))

    def drop(self) -> None:
        with self._calling() as client:
            client.delete_collection(self._collection)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _calling(self) -> Iterator["QdrantClient"]:
        with self._lock, _as_service_error(self._settings):
            yield self._client


def _connect(folder: Path | None, settings: Settings) -> "QdrantClient":
    try:
        from qdrant_client import QdrantClient
    except ImportError:
        raise SettingsError(
            "A library's vectors need Qdrant. Install it with: pip install 'factaudit[qdrant]'"
        ) from None
    if folder:
        with _as_service_error(settings):
            return QdrantClient(path=str(folder), force_disable_check_same_thread=True)
    if not (url := settings.urls.get("qdrant")):
        raise SettingsError("The library's vectors are on a Qdrant server. Set FACTAUDIT_QDRANT_URL to its address.")
    if settings.offline and not is_loopback(url):
        raise ServiceError("The Qdrant server is not on this machine, so --offline forbids it.")
    with _as_service_error(settings):
        timeout = max(1, round(settings.timeout))
        return QdrantClient(
            url, port=None, api_key=settings.key("QDRANT_API_KEY"), timeout=timeout, check_compatibility=False
        )


@contextmanager
def _as_service_error(settings: Settings) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - the client lets out what its transport, SQLite or pickle raises
        cause = settings.redact(" ".join(str(error).split()))[:160] or type(error).__name__
        raise ServiceError(
            f"Qdrant failed: {cause}. Check the server, or delete the library and build it again."
        ) from None


def _passages(page: Page) -> Iterator[str]:
    passage = page.title or ""
    for start, end in split_sentences(page.text, language_of(page)):
        if len(passage) + end - start > _PASSAGE and passage:
            yield passage
            passage = ""
        passage = f"{passage} {page.text[start:end]}".lstrip()
    if passage:
        yield passage


def _point_id(key: str, number: int) -> str:
    """The same each time, so that an interrupted run can be repeated."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{key}/{number}"))
