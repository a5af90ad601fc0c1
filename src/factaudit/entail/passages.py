"""A page as the passages that can be quoted: its sentences and its tables' rows, each with its terms."""

import datetime as dt
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from factaudit.report import Page, Span
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure
from factaudit.text.grammar import grammar, pattern
from factaudit.text.multiples import find_quantities
from factaudit.text.sentences import in_pieces, split_sentences
from factaudit.text.tables import Row, Table, find_tables
from factaudit.text.turns import Turn, find_turns
from factaudit.text.words import guess_language, terms

_LONGEST = 450  # characters; a run-on from a scraped list is cut into pieces of this size
DATELINE_WITHIN = 150
"""Passages. A saved page can open with many lines of menu."""
_DATELINE_TERMS = 12
_DATELINE = re.compile(r"(?=.*\d{4}).*(?:[^.。]|[ap]\.m\.)$")
_QUESTION_END = re.compile(r"[?？]\s*$")


@dataclass(frozen=True, eq=False)
class Passage:
    page: Page
    number: int
    span: Span
    """Of its quote, in the page."""
    text: str
    """As it is read: a row with its headers, and without what its speaker took back."""
    language: str
    written_on: dt.date | None = None
    speaker: str | None = None
    only_asks: bool = False
    row: Row | None = None
    answer_from: int = 0
    """Where it opens with a question, the place in `text` after that. A question's figures are nobody's word."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(f"{self.speaker or ''} {self.text}", self.language))

    @cached_property
    def figures(self) -> list[Figure]:
        """A row has none here: its figures are those of its cells."""
        found = [] if self.row else find_quantities(self.text, self.language)
        return [self._signed(figure) for figure in found if figure.span[0] >= self.answer_from]

    def _signed(self, figure: Figure) -> Figure:
        start, end = figure.span
        if figure.kind != "money" or not start or self.text[start - 1] + self.text[end : end + 1] != "()":
            return figure
        is_the_value = grammar(self.language, "sums").before("before_a_value", self.text, start - 1)
        return replace(figure, value=-figure.value) if is_the_value else figure

    @cached_property
    def dates(self) -> list[Date]:
        return find_dates(self.text, self.language, self.written_on)

    @cached_property
    def dateline(self) -> dt.date | None:
        """Its date, if it is a short line with one whole date and no sentence. An archive's banner has two."""
        if self.row or len(self.terms) > _DATELINE_TERMS or not _DATELINE.match(self.text):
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

    @cached_property
    def of_row(self) -> dict[Row, Passage]:
        return {passage.row: passage for passage in self.passages if passage.row}

    def around(self, passage: Passage, before: int, after: int) -> list[Passage]:
        return self.passages[max(0, passage.number - before) : max(0, passage.number + after + 1)]


@lru_cache(maxsize=512)
def index_page(page: Page, expected_language: str) -> IndexedPage:
    language = guess_language(page.text, expected_language)
    title = Passage(page, -1, (0, 0), " ".join((page.title or "").split()), language, page.date)
    passages, written_on = [], page.date or title.dateline
    for number, passage in enumerate(_passages(page, language)):
        passages.append(replace(passage, number=number, written_on=written_on))
        # Below a dateline, "on Monday" and "in June" count from it.
        if page.date is None and number < DATELINE_WITHIN:
            written_on = passages[-1].dateline or written_on
    holding = defaultdict(list)
    for each in passages:
        for term in each.terms:
            holding[term].append(each.number)
    return IndexedPage(page, language, passages, dict(holding), title)


def _passages(page: Page, language: str) -> Iterator[Passage]:
    turns, start = find_turns(page.text, language), 0
    tables: list[Table | None] = [*find_tables(page.text, language, page.title or ""), None]
    for table in tables:
        yield from _sentences(page, (start, table.span[0] if table else len(page.text)), turns, language)
        if table:
            yield from (Passage(page, 0, row.span, row.spelled, language, row=row) for row in table.rows)
            start = table.span[1]


def _sentences(page: Page, within: Span, turns: list[Turn], language: str) -> list[Passage]:
    text, passages = page.text, list[Passage]()
    question: tuple[int, str] | None = None
    for start, end in split_sentences(text[slice(*within)], language):
        start, end = start + within[0], end + within[0]
        at = bisect_right(turns, end - 1, key=lambda turn: turn.span[0])
        turn = turns[at - 1] if at and end <= turns[at - 1].span[1] else None
        for span in in_pieces(text, (max(start, turn.span[0]) if turn else start, end), _LONGEST):
            said = " ".join(text[slice(*span)].split())
            # A question asserts nothing, and "No." means nothing without it: the two are one passage.
            if _QUESTION_END.search(said):
                question = start, said
                continue
            passage = Passage(
                page, 0, (min(start, span[0]) if span[0] - start < 60 else span[0], span[1]), said, language
            )
            if turn:
                passage = replace(passage, speaker=turn.speaker, only_asks=turn.only_asks)
            passage = _as_corrected(passage, passages)
            if question:
                agrees = grammar(language, "speakers").compile(r"\W*<agrees><edge>").match(said)
                asked = 0 if agrees or not turn else len(question[1])
                joined = f"{question[1]} {passage.text}"
                passage = replace(passage, span=(question[0], span[1]), text=joined, answer_from=asked)
            passages.append(passage)
            question = None
    return passages


def _as_corrected(passage: Passage, earlier: list[Passage]) -> Passage:
    """Without the figure that its speaker takes back. Where that stands in the sentence before, the two are joined."""
    cue = grammar(passage.language, "speakers").words("retracts").search(passage.text)
    if cue is None:
        return passage
    before, after = passage.text[: cue.start()], passage.text[cue.end() :].lstrip(" ,—–-")
    if not find_quantities(before, passage.language) and earlier and earlier[-1].figures:
        taken_back = earlier.pop()
        before, passage = f"{taken_back.text} {before}", replace(passage, span=(taken_back.span[0], passage.span[1]))
    if not (figures := find_quantities(before, passage.language)):
        return passage
    start, end = figures[-1].span
    # The right figure takes the place of the wrong one, if it follows at once.
    right = next((one for one in find_quantities(after, passage.language) if one.span[0] <= 12), None)
    new, rest = (after[slice(*right.span)], after[right.span[1] :]) if right else ("…", f" {after}")
    return replace(passage, text=before[:start] + new + before[end:].rstrip(" ,—–-" + "." * bool(right)) + rest)
