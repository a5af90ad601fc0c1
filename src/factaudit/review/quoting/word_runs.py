"""A text as the run of its words, so that two can be compared whatever their case, punctuation and spelling."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from factaudit.report import Span
from factaudit.text.grammar import grammar
from factaudit.text.lexicon import HAN
from factaudit.text.words import without_accents

_WORD = re.compile(rf"[{HAN}%]|\d+(?:[.,]\d+)*|[^\W\d_{HAN}]+")


@dataclass(frozen=True)
class Wording:
    words: list[str]
    spans: list[Span]

    @cached_property
    def _joined(self) -> str:
        return f" {' '.join(self.words)} "

    def find(self, part: "Wording", start: int = 0) -> int | None:
        """The index of the word at which `part` stands, from the word `start` on."""
        offset = sum(map(len, self.words[:start])) + start
        at = self._joined.find(part._joined, offset)
        return None if at < 0 else self._joined.count(" ", 0, at)

    def place(self, start: int, end: int) -> Span:
        """Where the words from `start` up to `end` stand in the text."""
        return self.spans[start][0], self.spans[end - 1][1]


def wording_of(text: str, language: str, spans: Iterable[Span] | None = None) -> Wording:
    """Of all of `text`, or of those spans alone."""
    found = [
        (word, match.span())
        for span in ([(0, len(text))] if spans is None else spans)
        for match in _WORD.finditer(text, *span)
        for word in _plain(match[0], language)
    ]
    return Wording([word for word, _ in found], [span for _, span in found])


@lru_cache(maxsize=100_000)
def _plain(word: str, language: str) -> tuple[str, ...]:
    word = without_accents(word.lower())
    for expression, replacement in grammar(language, "quotations").table.get("spellings", ()):
        word = re.sub(expression, replacement, word)
    number = grammar(language, "figures").meaning("numbers", word) if len(word) < 10 else ""
    return tuple((number or word).split())
