"""Finding the passages that bear on a claim: by words first, then by meaning."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.target import Target
from factaudit.models import Models
from factaudit.text.figures import agrees

CANDIDATES = 16
"""Passages that are compared by meaning for one claim, besides the best of each further page."""
FEW_PASSAGES = 45
"""Up to so many are all compared, since a writer's sentence may share no word with its source."""
_FURTHER_PAGES = 6
_TRANSLATED_PASSAGES = 400
"""Words do not match across languages, so this many passages of such a page are all compared by meaning."""


@dataclass(frozen=True, eq=False)
class Hit:
    source: IndexedPage
    passage: Passage
    closeness: float
    """The cosine of its meaning and the claim's."""
    coverage: float
    """The share of the claim's terms that it has. For another language, a guess from `closeness`."""
    promise: float
    """From 0 to about 2."""


def find_hits(target: Target, pages: Sequence[IndexedPage], models: Models, *, paraphrased: bool) -> list[Hit]:
    """The most promising first. `paraphrased`: the claim was written from these pages, in its writer's own words."""
    native = [page for page in pages if page.language == target.language]
    foreign = [page for page in pages if page.language != target.language]
    if paraphrased and sum(len(page.passages) for page in native) <= FEW_PASSAGES:
        found = [(page, passage) for page in native for passage in page.passages]
    else:
        found = _by_words(target, native)
    translated = [(page, passage) for page in foreign for passage in page.passages[:_TRANSLATED_PASSAGES]]
    hits = _scored(target, found, models, target.language) + _scored(target, translated, models, "multilingual")
    return sorted(hits, key=lambda hit: -hit.promise)[:FEW_PASSAGES]


def hits_at(target: Target, pages: Sequence[IndexedPage], quoted: Sequence[Passage]) -> list[Hit]:
    """The `quoted` passages and the others that share most words with the claim. No model is asked."""
    source = {page.page: page for page in pages}
    hits = []
    for passage in dict.fromkeys((*quoted, *(passage for _, passage in _by_words(target, pages)))):
        coverage = target.share_in(passage.terms | source[passage.page].title.terms)
        promise = 1.5 * coverage + 0.4 * (passage in quoted) + 0.15 * _shares_a_figure(target, passage)
        hits.append(Hit(source[passage.page], passage, coverage, coverage, promise))
    return sorted(hits, key=lambda hit: -hit.promise)


def _scored(target: Target, found: list[tuple[IndexedPage, Passage]], models: Models, language: str) -> list[Hit]:
    found = [(page, passage) for page, passage in found if not passage.only_asks or _names_speaker(target, passage)]
    if not found:
        return []
    vectors = models.embed([target.text, *(passage.text for _, passage in found)], language)
    hits = []
    for (page, passage), cosine in zip(found, vectors[1:] @ vectors[0], strict=True):
        closeness, own = max(0.0, float(cosine)), target.share_in(passage.terms)
        coverage = target.share_in(passage.terms | page.title.terms)
        if page.language != target.language:
            own = coverage = max(coverage, closeness - 0.2)
        in_context = len(passage.terms & target.context) / (len(target.context) + 3)
        promise = closeness + (own + coverage) / 2 + 0.25 * in_context + 0.15 * _shares_a_figure(target, passage)
        hits.append(Hit(page, passage, closeness, coverage, promise))
    return hits


def _names_speaker(target: Target, passage: Passage) -> bool:
    return bool(target.terms_of([passage.speaker or ""]) & target.weights.keys())


def _shares_a_figure(target: Target, passage: Passage) -> bool:
    return any(
        agrees(claimed, stated) and abs(claimed.value) > abs(stated.value) / 2
        for claimed in target.figures
        if claimed.unit or claimed.value > 3
        for stated in passage.figures
    )


def _by_words(target: Target, pages: Sequence[IndexedPage]) -> list[tuple[IndexedPage, Passage]]:
    scored = []
    for page in pages:
        scores: dict[int, float] = defaultdict(float)
        if len(page.passages) <= 3:  # so few that even one in other words is worth comparing
            scores.update(dict.fromkeys(range(len(page.passages)), 0.0))
        for term, weight in target.weights.items():
            # The title's terms go without saying in the text under it.
            for number in page.holding.get(term, ()):
                scores[number] += weight * (0.5 if term in page.title.terms else 1)
        titled = target.share_in(page.title.terms) / 2
        scored += [(score + titled, page, page.passages[number]) for number, score in scores.items()]
    scored.sort(key=lambda row: -row[0])
    enough = [row for place, row in enumerate(scored) if place < 8 or row[0] >= 0.3 * scored[0][0]]
    chosen, seen = enough[:CANDIDATES], {page for _, page, _ in enough[:CANDIDATES]}
    for row in enough[CANDIDATES:]:
        if row[1] not in seen and len(chosen) < CANDIDATES + _FURTHER_PAGES:
            chosen.append(row)
            seen.add(row[1])
    return [(page, passage) for _, page, passage in chosen]
