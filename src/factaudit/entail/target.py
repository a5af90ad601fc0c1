"""A claim as the reader looks for it: its weighted terms, and the values that code compares."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage
from factaudit.report import Claim, Entity
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure, find_figures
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

    def share_in(self, held: frozenset[str]) -> float:
        return sum(weight for term, weight in self.weights.items() if term in held)


def target_of(claim: Claim, language: str, today: dt.date | None, pages: Sequence[IndexedPage]) -> Target:
    passages = sum(len(page.passages) for page in pages)
    rarity = {
        term: math.log(2 + (passages + 4) / (2 + sum(len(page.holding.get(term, ())) for page in pages)))
        for term in terms(claim.text, language)
    }
    total = sum(rarity.values())
    return Target(
        claim.text,
        language,
        {term: weight / total for term, weight in rarity.items()},
        find_figures(claim.text, language),
        find_dates(claim.text, language, today),
        [entity for entity in claim.entities if entity.text in claim.text and terms(entity.text, language)],
        today,
    )
