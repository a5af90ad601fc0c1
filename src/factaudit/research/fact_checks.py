"""Fact-checks that others have published. One counts only where it is about the very same claim."""

from collections.abc import Sequence

from factaudit.entail import Reading
from factaudit.models import Models
from factaudit.report import Claim, Page, Stance
from factaudit.sources.web import Hit
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import LANGUAGES
from factaudit.text.sites import site_of
from factaudit.text.words import terms

SAME_MEANING = 0.7
SURE_OF_A_RATING = 0.85


def read_fact_checks(claim: Claim, hits: Sequence[Hit], language: str, models: Models) -> list[Reading]:
    """A reader of passages would take the repeated claim for support, so the stance comes from the rating."""
    readings = {}
    for hit in hits:
        if hit.rating and _is_same_claim(claim.text, hit.snippet, language, models):
            record = f"{hit.snippet}\n{hit.rating}"
            page = Page(
                text=record,
                title=hit.title or None,
                url=hit.url,
                date=hit.date,
                service="factcheck",
                snippet_only=True,
                rating=hit.rating,
            )
            reason = f"A fact-check by {site_of(hit.url)} rated the same claim “{hit.rating}”."
            readings[hit.url] = Reading(page, _stance(hit.rating), (record,), SURE_OF_A_RATING, reason)
    return list(readings.values())


def _is_same_claim(ours: str, theirs: str, language: str, models: Models) -> bool:
    one, other = set(terms(ours, language)), set(terms(theirs, language))
    # The stance model overlooks a changed figure.
    if 2 * len(one & other) < len(one) or any(term[0].isdigit() for term in one ^ other):
        return False
    return all(scores.entails >= SAME_MEANING for scores in models.stance([(ours, theirs), (theirs, ours)], language))


def _stance(rating: str) -> Stance:
    outright: dict[str, Stance] = {"rated_true": "supports", "rated_false": "refutes"}
    for name, stance in outright.items():
        if any(pattern(language, "research", name).fullmatch(rating.strip(" .!。")) for language in LANGUAGES):
            return stance
    return "context"
