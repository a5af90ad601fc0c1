"""Finding the passages that bear on a claim: by words first, then ranked by meaning."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.target import Target
from factaudit.models import Models
from factaudit.text.lexicon import pattern

CANDIDATES = 10
"""Passages that are ranked by meaning for one claim, besides the best of each further page."""
_FURTHER_PAGES = 6
_TRANSLATED_PASSAGES = 400
"""Words do not match across languages, so this many passages of such a page are all compared by meaning."""


@dataclass(frozen=True, eq=False)
class Hit:
    source: IndexedPage
    passage: Passage
    relevance: float
    """On the scale of the ranking model's logits: above 0 a passage is on the subject, and at 8 about the same."""
    coverage: float

    @cached_property
    def promise(self) -> float:
        only_asks = pattern(self.passage.language, "evidence", "asks").search(self.passage.text)
        return self.relevance + 6 * self.coverage - (4 if only_asks else 0)


def find_hits(target: Target, pages: Sequence[IndexedPage], models: Models) -> list[Hit]:
    """The most promising first."""
    native = _by_words(target, [page for page in pages if page.language == target.language])
    foreign = [
        (page, passage)
        for page in pages
        if page.language != target.language
        for passage in page.passages[:_TRANSLATED_PASSAGES]
    ]
    rank = models.rank if target.language == "en" else lambda text, others: _closeness(text, others, models)
    hits = [
        Hit(page, passage, float(relevance), target.share_in(passage.terms | page.title.terms))
        for (page, passage), relevance in zip(
            native, rank(target.text, [_titled(*pair) for pair in native]), strict=True
        )
    ]
    closeness = _closeness(target.text, [passage.text for _, passage in foreign], models) if foreign else []
    hits += [
        Hit(page, passage, close, implied_coverage(close))
        for (page, passage), close in zip(foreign, closeness, strict=True)
    ]
    return sorted(hits, key=lambda hit: -hit.promise)[: CANDIDATES + _FURTHER_PAGES]


def implied_coverage(relevance: float) -> float:
    """For a passage in another language, whose terms cannot be counted."""
    return min(1.0, max(0.0, 0.4 + relevance / 16))


def _by_words(target: Target, pages: Sequence[IndexedPage]) -> list[tuple[IndexedPage, Passage]]:
    scored = []
    for page in pages:
        scores: dict[int, float] = defaultdict(float)
        if len(page.passages) <= 3:  # so few that even one in other words is worth ranking
            scores.update(dict.fromkeys(range(len(page.passages)), 0.0))
        for term, weight in target.weights.items():
            # The title's terms go without saying in the text under it.
            for number in page.holding.get(term, ()):
                scores[number] += weight * (0.5 if term in page.title.terms else 1)
        titled = target.share_in(page.title.terms) / 2
        scored += [(score + titled, page, page.passages[number]) for number, score in scores.items()]
    scored.sort(key=lambda row: -row[0])
    enough = [row for place, row in enumerate(scored) if place < 4 or row[0] >= 0.35 * scored[0][0]]
    chosen, seen = enough[:CANDIDATES], {page for _, page, _ in enough[:CANDIDATES]}
    for row in enough[CANDIDATES:]:
        if row[1] not in seen and len(chosen) < CANDIDATES + _FURTHER_PAGES:
            chosen.append(row)
            seen.add(row[1])
    return [(page, passage) for _, page, passage in chosen]


def _titled(page: IndexedPage, passage: Passage) -> str:
    return f"{page.title.text}. {passage.text}" if 0 < len(page.title.text) < 60 else passage.text


def _closeness(text: str, others: Sequence[str], models: Models) -> list[float]:
    """The ranking model reads English only. Cosines of multilingual vectors are stretched onto its scale."""
    vectors = models.embed([text, *others], "multilingual")
    return [20 * (float(cosine) - 0.45) for cosine in vectors[1:] @ vectors[0]]
