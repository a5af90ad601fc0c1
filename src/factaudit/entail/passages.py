"""A page as the passages that can be quoted: mostly its sentences, each with its terms."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from factaudit.report import Page, Span
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure, find_figures
from factaudit.text.lexicon import pattern
from factaudit.text.sentences import in_pieces, split_sentences
from factaudit.text.words import guess_language, terms

_LONGEST = 450  # characters; a run-on from a scraped list or table is cut into pieces of this size
DATELINE_WITHIN = 150
"""Passages. A saved page can open with many lines of menu."""
_DATELINE_TERMS = 12
_DATELINE = re.compile(r"(?=.*\d{4}).*(?:[^.。]|[ap]\.m\.)$")
_QUESTION_END = re.compile(r"[?？]\s*$")


@dataclass(frozen=True, eq=False)
class Passage:
    number: int
    span: Span
    text: str
    """With its white space folded. A quote is cut from the page itself, by `span`."""
    terms: frozenset[str]
    language: str
    written_on: dt.date | None

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.text, self.language)

    @cached_property
    def dates(self) -> list[Date]:
        return find_dates(self.text, self.language, self.written_on)

    @cached_property
    def dateline(self) -> dt.date | None:
        """Its date, if it is a short line with one whole date and no sentence. An archive's banner has two."""
        if len(self.terms) > _DATELINE_TERMS or not _DATELINE.match(self.text):
            return None
        whole = [date.period[0] for date in self.dates if date.year and date.day and date.period]
        is_marked = pattern(self.language, "evidence", "published").search(self.text)
        return whole[0] if len(whole) == 1 or (whole and is_marked) else None


@dataclass(frozen=True, eq=False)
class IndexedPage:
    page: Page
    language: str
    passages: list[Passage]
    holding: dict[str, list[int]]
    """By term, the numbers of the passages that have it."""
    title: Passage

    @cached_property
    def terms(self) -> frozenset[str]:
        return self.title.terms.union(self.holding)


@lru_cache(maxsize=512)
def index_page(page: Page, expected_language: str) -> IndexedPage:
    language = guess_language(page.text, expected_language)

    def passage(number: int, span: Span, text: str) -> Passage:
        return Passage(number, span, " ".join(text.split()), frozenset(terms(text, language)), language, page.date)

    spans = _passage_spans(page.text, language)
    passages = [passage(number, span, page.text[slice(*span)]) for number, span in enumerate(spans)]
    if page.date is None:
        passages = list(_dated_by_datelines(passages))
    holding = defaultdict(list)
    for each in passages:
        for term in each.terms:
            holding[term].append(each.number)
    return IndexedPage(page, language, passages, dict(holding), passage(-1, (0, 0), page.title or ""))


def _dated_by_datelines(passages: list[Passage]) -> Iterator[Passage]:
    """Below a dateline, "on Monday" and "in June" count from it."""
    written_on = None
    for passage in passages:
        yield replace(passage, written_on=written_on) if written_on else passage
        if passage.number < DATELINE_WITHIN:
            written_on = passage.dateline or written_on


def _passage_spans(text: str, language: str) -> Iterator[Span]:
    asked: int | None = None
    for start, end in split_sentences(text, language):
        # A question asserts nothing, and "No." means nothing without it: the two are one passage.
        if _QUESTION_END.search(text, start, end):
            asked = start
            continue
        yield from in_pieces(text, (start if asked is None else asked, end), _LONGEST)
        asked = None
