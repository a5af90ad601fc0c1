"""A page as the passages that can be quoted: mostly its sentences, each with its terms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from factaudit.report import Page, Span
from factaudit.text.sentences import split_sentences
from factaudit.text.words import guess_language, terms

_LONGEST = 450  # characters; a run-on from a scraped list or table is cut into pieces of this size
_QUESTION_END = re.compile(r"[?？]\s*$")


@dataclass(frozen=True, eq=False)
class Passage:
    number: int
    span: Span
    text: str
    """With its white space folded. A quote is cut from the page itself, by `span`."""
    terms: frozenset[str]


@dataclass(frozen=True, eq=False)
class IndexedPage:
    page: Page
    language: str
    passages: list[Passage]
    holding: dict[str, list[int]]
    """By term, the numbers of the passages that have it."""
    title_terms: frozenset[str]


@lru_cache(maxsize=512)
def index_page(page: Page, expected_language: str) -> IndexedPage:
    language = guess_language(page.text, expected_language)
    passages, holding = [], defaultdict(list)
    for number, (start, end) in enumerate(_passage_spans(page.text, language)):
        text = " ".join(page.text[start:end].split())
        passages.append(Passage(number, (start, end), text, frozenset(terms(text, language))))
        for term in passages[-1].terms:
            holding[term].append(number)
    return IndexedPage(page, language, passages, dict(holding), frozenset(terms(page.title or "", language)))


def _passage_spans(text: str, language: str) -> Iterator[Span]:
    asked: int | None = None
    for start, end in split_sentences(text, language):
        # A question asserts nothing, and "No." means nothing without it: the two are one passage.
        if _QUESTION_END.search(text, start, end):
            asked = start
            continue
        yield from _pieces(text, start if asked is None else asked, end)
        asked = None


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST * 1.3:
        window = start + _LONGEST // 2, start + _LONGEST
        cut = next((at + 1 for mark in ("; ", ", ", "，", " ") if (at := text.rfind(mark, *window)) > 0), window[1])
        yield start, cut
        start = cut
    yield start, end
