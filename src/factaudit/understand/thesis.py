"""How each claim of a longer text stands to its thesis."""

from collections.abc import Sequence

from factaudit.models import Models
from factaudit.report import Claim, Role
from factaudit.text.grammar import pattern

MOST_CLAIMS = 15
_RELATED = 0.15  # cosine to the thesis, below which a claim is a tangent
_OPPOSED = 0.9


def find_roles(theses: Sequence[Claim], claims: Sequence[Claim], language: str, models: Models) -> dict[str, Role]:
    """By claim id. The role comes from the claim's own words, never from what the evidence said of it."""
    others = [claim for claim in claims if claim not in theses]
    roles: dict[str, Role] = {claim.id: "thesis" for claim in theses}
    if not others:
        return roles
    thesis = " ".join(claim.text for claim in theses)
    vectors = models.embed([thesis, *(claim.text for claim in others)], language)
    for claim, closeness in zip(others, vectors[1:] @ vectors[0], strict=True):
        if closeness < _RELATED:
            roles[claim.id] = "tangent"
        else:
            roles[claim.id] = "counter" if _opposes(claim.text, thesis, language, models) else "supporting"
    return roles


def _opposes(claim: str, thesis: str, language: str, models: Models) -> bool:
    # "Critics say X" is true if they say so, which tells nothing against the thesis.
    if pattern(language, "claims", "speech").search(claim):
        return False
    return models.clash(claim, thesis, language) >= _OPPOSED
