"""What the local models can do. Each loads on first need, and all threads share it."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from factaudit.errors import SettingsError
from factaudit.models.catalog import CATALOG, PINNED, RETIRED_ROLES
from factaudit.models.encoder import Encoder, Floats, entry_of, fetch_encoder, load_encoder, revision_of
from factaudit.models.parsers import fetch_parser, load_parser, parser_is_present
from factaudit.models.stance import StanceScores, read_stance
from factaudit.models.tagging import tag_entities
from factaudit.report import Span
from factaudit.settings import Settings
from factaudit.text.lexicon import LANGUAGES, table

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

T = TypeVar("T")

_SHORT_TEXT_TOKENS = 256


class ModelStatus(NamedTuple):
    role: str
    name: str
    purpose: str
    present: bool


class Models:
    def __init__(self, names: dict[str, str], parsers: dict[str, str], cache: Path, threads: int) -> None:
        self.threads = threads
        self._names, self._parsers, self._cache = names, parsers, cache
        self._loaded: dict[str, Any] = {}
        self._loading = {name: threading.Lock() for name in (*names.values(), *parsers.values())}
        self._identified: dict[str, str] = {}
        self._parsing = threading.Lock()
        self._cores = ThreadPoolExecutor(threads, thread_name_prefix="inference")
        # Caching the future, not the result, also merges two requests for a text that is still being read.
        self._submit = lru_cache(maxsize=50_000)(self._start)
        self._parsed = lru_cache(maxsize=2_000)(lambda text, language: self.parse_all([text], language)[0])

    def parse(self, text: str, language: str) -> "Doc":
        """The result is shared, so it must not be changed."""
        return self._parsed(text, language)

    def parse_all(self, texts: Iterable[str], language: str) -> list["Doc"]:
        """A language with no pipeline gets tokens alone."""
        parser = self._parser(language)
        with self._parsing:
            return list(parser.pipe(texts, batch_size=32))

    def stance(self, pairs: Sequence[tuple[str, str]], language: str) -> list[StanceScores]:
        """For each premise and hypothesis, by a model that can tell a contradiction."""
        return self.stance_by("comparison" if language == "en" else "comparison_multilingual", pairs)

    def clash(self, one: str, other: str, language: str) -> float:
        """How surely two statements exclude each other. Read one way only, neighbouring facts often seem to."""
        return min(scores.contradicts for scores in self.stance([(one, other), (other, one)], language))

    def stance_by(self, role: str, pairs: Sequence[tuple[str, str]]) -> list[StanceScores]:
        return self._map(read_stance, role, pairs)

    def is_default(self, role: str) -> bool:
        return self._names[role] == CATALOG[role].name

    def identify(self, role: str) -> str:
        """The model's name and revision. It is listed in `versions` from then on, even if it is never loaded."""
        if role not in self._identified:
            name = self._names[role]
            revision = revision_of(name, self._cache)
            revision = self._encoder(role).revision if revision is None else revision
            is_other = name in PINNED and not PINNED[name].startswith(revision.partition(".")[0])
            self._identified[role] = f"{name}@{revision}" + f" (not the pinned {PINNED.get(name, '')[:12]})" * is_other
        return self._identified[role]

    def word_vectors(self, words: Sequence[str], language: str) -> Floats:
        """The parser's unit vector for each word: zeros for one that it does not know."""
        vocabulary = self._parser(language).vocab
        with self._parsing:
            vectors = np.array([vocabulary.get_vector(word) for word in words], np.float32).reshape(
                len(words), vocabulary.vectors_length
            )
        return np.asarray(vectors / np.maximum(1e-6, np.linalg.norm(vectors, axis=1, keepdims=True)), np.float32)

    def embed(self, texts: Sequence[str], language: str) -> Floats:
        """A unit vector for each text. Vectors for English do not mix with those for other languages."""
        role = "embedding" if language == "en" else "embedding_multilingual"
        vectors = self._map(_read_meaning, role, texts or [""])
        return np.array(vectors, np.float32)[: len(texts)]

    def style(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each English text, which keeps more of its tone and wording than `embed` does."""
        return np.array(self._map(_read_meaning, "style", [f"query: {text}" for text in texts]), np.float32)

    def entities(self, text: str) -> list[tuple[Span, str]]:
        """The names in an English sentence, labelled PER, ORG, LOC or MISC."""
        return list(self._map(tag_entities, "entities", [text])[0])

    def warm_up(self, language: str, *, careful: bool = False) -> None:
        """Start loading the models that read evidence, while the parser loads. A download waits for its first need."""
        english = ("embedding", "stance", "stance_careful") if careful else ("embedding", "stance")
        roles = english if language == "en" else ("embedding_multilingual", "stance_multilingual")
        missing = (role for role in roles if self._names[role] not in self._loaded)
        if present := [role for role in missing if entry_of(self._names[role], self._cache).is_dir()]:
            self._cores.submit(lambda: list(map(self._encoder, present)))  # one by one, to leave the parser its core

    def forget(self) -> None:
        """Drop the remembered results, so that the next run is timed in full."""
        self._submit.cache_clear()
        self._parsed.cache_clear()

    def versions(self) -> dict[str, str]:
        """Each loaded model's name and revision, by role."""
        loaded = dict(self._loaded)
        encoders = {
            role: self.identify(role)
            for role, name in self._names.items()
            if name in loaded or role in self._identified
        }
        return encoders | {
            f"parser_{language}": f"{name}@{loaded[name].meta['version']}"
            for language, name in self._parsers.items()
            if name in loaded
        }

    def status(self, languages: Sequence[str] = LANGUAGES) -> list[ModelStatus]:
        """The models that `languages` need, and whether each is on this machine."""
        return [
            ModelStatus(role, name, CATALOG[role].purpose, entry_of(name, self._cache).is_dir())
            for role, name in self._names.items()
            if any(CATALOG[role].english == (language == "en") for language in languages)
        ] + [
            ModelStatus(f"parser_{language}", name, "parses sentences", parser_is_present(name, self._cache))
            for language, name in self._parsers.items()
            if language in languages
        ]

    def fetch(self, model: ModelStatus) -> None:
        (fetch_encoder if model.role in CATALOG else fetch_parser)(model.name, self._cache)

    def _parser(self, language: str) -> "Language":
        import spacy

        name = self._parsers.get(language)
        return self._once(name, partial(load_parser, name, self._cache)) if name else spacy.blank("xx")

    def _map(self, read: Callable[[Encoder, Any], T], role: str, items: Sequence[Any]) -> list[T]:
        if not items:
            return []
        encoder = self._encoder(role)
        futures = [self._submit(read, encoder, item) for item in items]
        return [future.result() for future in futures]

    def _encoder(self, role: str) -> Encoder:
        return self._once(self._names[role], partial(load_encoder, self._names[role], self._cache))

    def _start(self, read: Callable[[Encoder, Any], Any], encoder: Encoder, item: Any) -> "Future[Any]":
        return self._cores.submit(read, encoder, item)

    def _once(self, name: str, load: Callable[[], T]) -> T:
        with self._loading[name]:
            if name not in self._loaded:
                self._loaded[name] = load()
            loaded: T = self._loaded[name]
        return loaded


def load_models(settings: Settings) -> Models:
    """The process's models for these settings."""
    for role in settings.models.keys() - CATALOG.keys() - RETIRED_ROLES:
        raise SettingsError(f"Unknown role `{role}` in the `models` setting. The roles are {', '.join(CATALOG)}.")
    names = {role: settings.models.get(role, spec.name) for role, spec in CATALOG.items()}
    # Whoever replaced a stance model may be unable to fetch the default. Their `stance` may have only two labels.
    if "stance" in settings.models:
        names["comparison"] = settings.models.get("comparison", names["stance_careful"])
    if "stance_multilingual" in settings.models:
        names["comparison_multilingual"] = settings.models.get("comparison_multilingual", names["stance_multilingual"])
    parsers = {language: table(language, "words")["parser"] for language in LANGUAGES} | settings.parsers
    threads = settings.threads or min(8, _usable_cores())
    with _CREATING:
        return _shared_models(tuple(names.items()), tuple(parsers.items()), settings.model_cache, threads)


_CREATING = threading.Lock()
_Pairs = tuple[tuple[str, str], ...]


@lru_cache(maxsize=2)
def _shared_models(names: _Pairs, parsers: _Pairs, cache: Path, threads: int) -> Models:
    return Models(dict(names), dict(parsers), cache, threads)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _read_meaning(encoder: Encoder, text: str) -> Floats:
    mean: Floats = encoder.read(text, _SHORT_TEXT_TOKENS).mean(axis=0)
    return mean / np.float32(np.linalg.norm(mean))
