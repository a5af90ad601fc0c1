"""The words and phrases that hint at a factor, and where they stand in a text."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from factaudit.report import Span
from factaudit.text.grammar import any_of
from factaudit.text.lexicon import table
from factaudit.text.words import terms

LANGUAGE = "en"
"""The one language that the weights were fitted on."""

_TOPIC = "factors"
_WORD = re.compile(r"[^\W\d_]+")
_TYPOGRAPHY = {
    "exclamation": re.compile(r"!+"),
    "question": re.compile(r"\?+"),
    "capitals": re.compile(r"\b[A-Z]{5,}\b"),
}


class Cue(NamedTuple):
    kind: str
    span: Span


@lru_cache(maxsize=4096)
def find_cues(text: str) -> tuple[Cue, ...]:
    """In order of place. A word may be a cue of several kinds."""
    found = [
        Cue(kind, word.span())
        for word in _WORD.finditer(text)
        for stem in terms(word[0], LANGUAGE)
        for kind in _kinds_by_stem().get(stem, ())
    ]
    found += [Cue(kind, match.span()) for kind, phrases in _phrases().items() for match in phrases.finditer(text)]
    return tuple(sorted(found, key=lambda cue: (cue.span, cue.kind)))


def count_cues(text: str, kind: str) -> int:
    return sum(cue.kind == kind for cue in find_cues(text))


@cache
def _kinds_by_stem() -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = {}
    for kind, entry in table(LANGUAGE, _TOPIC).items():
        for stem in terms(entry.get("words", ""), LANGUAGE):
            kinds.setdefault(stem, set()).add(kind)
    return kinds


@cache
def _phrases() -> dict[str, re.Pattern[str]]:
    listed = {kind: any_of(entry.get("phrases", ())) for kind, entry in table(LANGUAGE, _TOPIC).items()}
    return listed | _TYPOGRAPHY
