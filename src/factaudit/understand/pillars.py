"""How much each claim matters to its text, and which few carry the story."""

import math
from collections import Counter

from factaudit.report import Claim, Document
from factaudit.text.quotations import quoted_share
from factaudit.text.words import terms

FEWEST_PILLARS, MOST_PILLARS = 3, 5


def rank_claims(claims: list[Claim], document: Document) -> list[Claim]:
    """Set each claim's importance, and return the claims from the most important down.

    News puts its point first, and repeats its subject: a claim counts by its place, by the share of the title
    and of the text's recurring terms that it holds, and by being specific.
    """
    held = [set(terms(claim.text, document.language)) for claim in claims]
    recurring = Counter(term for own in held for term in own)
    title = set(terms(document.title or "", document.language))
    centrality = [sum(math.log(recurring[term]) for term in own) / math.sqrt(len(own) + 4) for own in held]
    most_central = max(centrality, default=0) or 1

    def weight(position: int) -> float:
        claim = claims[position]
        if claim.verdict == "opinion":
            return 0
        specific = bool(claim.entities) + bool(claim.dates) + (claim.kind in ("statistic", "study"))
        return (
            1.5 / (1 + position / 2)
            + 1.5 * len(held[position] & title) / max(3, len(title))
            + 0.7 * centrality[position] / most_central
            + 0.2 * specific
            - 0.8 * (quoted_share(claim.text, document.language) > 0.5)  # a quotation is seldom the story itself
        )

    order = sorted(range(len(claims)), key=lambda position: -weight(position))
    for place, position in enumerate(order):
        claims[position].importance = _importance(claims[position], place, len(claims))
    return [claims[position] for position in order]


def choose_pillars(ranked: list[Claim], headline: Claim | None) -> None:
    """Mark the 3-5 claims that carry the story, the headline among them."""
    factual = [claim for claim in ranked if claim.verdict != "opinion" and claim is not headline]
    wanted = min(MOST_PILLARS, max(FEWEST_PILLARS, 2 + len(factual) // 3))
    for claim in [*([headline] if headline else []), *factual][:wanted]:
        claim.pillar = True
        claim.importance = 5 if claim is headline else max(4, claim.importance)


def _importance(claim: Claim, place: int, count: int) -> int:
    if claim.verdict == "opinion":
        return 1
    return 5 if place < 1 + count // 10 else 4 if place < 2 + count // 5 else 3 if place < 3 + count // 2 else 2
