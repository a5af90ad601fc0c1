"""A claim as the reader looks for it: its weighted terms, and the values that code compares."""

import datetime as dt
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage
from factaudit.report import Claim, Entity, Span
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure
from factaudit.text.multiples import find_quantities
from factaudit.text.prose import Prose
from factaudit.text.words import terms


@dataclass(frozen=True)
class Target:
    text: str
    language: str
    weights: dict[str, float]
    """By term. Those that are rare in the evidence weigh more, and all together weigh 1."""
    figures: list[Figure]
    dates: list[Date]
    names: list[Entity]
    today: dt.date | None
    context: frozenset[str]
    """The terms of the sentence before it, which often has its subject."""
    figures_before: list[Figure]
    written: str
    """As it stands in the text, before a pronoun was replaced by a name."""

    def share_in(self, held: frozenset[str] | set[str]) -> float:
        return sum(weight for term, weight in self.weights.items() if term in held)

    def at(self, span: Span) -> str:
        return self.text[slice(*span)]

    def place_of(self, words: str) -> Span:
        start = self.text.index(words)
        return start, start + len(words)

    def terms_of(self, texts: Iterable[str]) -> frozenset[str]:
        return frozenset(term for text in texts for term in terms(text, self.language))


def target_of(claim: Claim, prose: Prose, pages: Sequence[IndexedPage]) -> Target:
    language, today, before = prose.document.language, prose.document.date, _sentence_before(claim, prose)
    passages = sum(len(page.passages) for page in pages)
    # Code compares the numbers. A wrong one must not hide the passage that has the right one.
    rarity = {
        term: math.log(2 + (passages + 4) / (2 + sum(len(page.holding.get(term, ())) for page in pages)))
        * (0.5 if term[0].isdigit() else 1)
        for term in terms(claim.text, language)
    }
    total = sum(rarity.values())
    return Target(
        claim.text,
        language,
        {term: weight / total for term, weight in rarity.items()},
        find_quantities(claim.text, language),
        find_dates(claim.text, language, today),
        [entity for entity in claim.entities if entity.text in claim.text and terms(entity.text, language)],
        today,
        frozenset(terms(before, language)),
        find_quantities(before, language),
        prose.text[slice(*prose.from_source(claim.span))] if claim.span else claim.text,
    )


def _sentence_before(claim: Claim, prose: Prose) -> str:
    start = prose.from_source(claim.span)[0] if claim.span else 0
    place = bisect_right(prose.sentences, start, key=lambda sentence: sentence[1])
    return prose.text[slice(*prose.sentences[place - 1])] if place else prose.document.question or ""
