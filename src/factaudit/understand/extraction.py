"""What a language model adds to the parser's claims: those it missed, and the pillars as causal arguments."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel

from factaudit.entail.model_quotes import locate_span
from factaudit.llm import LanguageModel, at_most
from factaudit.models import Models
from factaudit.report import Argument, Change, Claim, overlaps
from factaudit.text.prose import Prose
from factaudit.text.words import terms
from factaudit.understand.claims import assign_ids
from factaudit.understand.pillars import FEWEST_PILLARS, MOST_PILLARS
from factaudit.understand.statements import claims_of

_MOST_ADDED = 10
_CONTEXT = 300  # characters before a quote, where the names of its pronouns stand
_ENTAILED = 0.8


class MissedClaim(BaseModel):
    quote: str
    claim: str


class ArguedPillar(BaseModel):
    quote: str
    subject: str
    action: str
    consequence: str | None = None
    change: Change | None = None


class MissedClaims(BaseModel):
    claims: Annotated[list[MissedClaim], at_most(_MOST_ADDED)] = []


class Pillars(MissedClaims):
    pillars: Annotated[list[ArguedPillar], at_most(MOST_PILLARS)]


def ask_for_claims(
    claims: Sequence[Claim], text: str, llm: LanguageModel, *, pillars: bool
) -> tuple[list[MissedClaim], list[ArguedPillar]]:
    """One call gives both. Nothing in the reply has been checked yet."""
    found = [claim.text for claim in claims if claim.span and claim.span[0] < len(text)]
    if pillars:
        reply = llm.try_ask("extract", "pillars", Pillars, claims=llm.prompt("claims", text=text, found=found))
        return (reply.claims, reply.pillars) if reply else ([], [])
    missed = llm.try_ask("extract", "claims", MissedClaims, text=text, found=found)
    return (missed.claims if missed else []), []


def add_claims(claims: list[Claim], missed: Sequence[MissedClaim], prose: Prose, models: Models) -> None:
    """Add each that stands where no claim does, and that the text there entails: a writer answers for no other."""
    for item in missed[:_MOST_ADDED]:
        span = locate_span(item.quote, prose)
        if span is None or any(overlaps(span, claim.span) for claim in claims):
            continue
        start, end = prose.from_source(span)
        passage = prose.text[max(0, start - _CONTEXT) : end]
        if models.stance([(passage, item.claim)], prose.language)[0].entails >= _ENTAILED:
            claims += claims_of(item.claim, (start, end), prose, models)
    claims.sort(key=lambda claim: claim.span or (-1, -1))
    assign_ids(claims)


def adopt_pillars(
    claims: Sequence[Claim], argued: Sequence[ArguedPillar], headline: Claim | None, prose: Prose
) -> None:
    """Make the quoted claims the pillars. The headline stays one, and the rules' choice fills any gap."""
    chosen = {headline.id: headline} if headline else {}
    for pillar in argued:
        span, wanted = locate_span(pillar.quote, prose), set(terms(pillar.action, prose.language))
        there = [claim for claim in claims if overlaps(span, claim.span) and claim.verdict != "opinion"]
        if there and len(chosen) < MOST_PILLARS:
            claim = max(there, key=lambda claim: len(wanted.intersection(terms(claim.text, prose.language))))
            claim.argument = Argument(subject=pillar.subject, action=pillar.action, consequence=pillar.consequence)
            if pillar.change and pillar.change.verb and pillar.change.verb.casefold() in prose.text.casefold():
                claim.change = pillar.change
            claim.importance = max(4, claim.importance)
            chosen[claim.id] = claim
    if any(claim.argument for claim in chosen.values()):
        by_rule = sorted((c for c in claims if c.pillar and c.id not in chosen), key=lambda claim: -claim.importance)
        chosen |= {claim.id: claim for claim in by_rule[: max(0, FEWEST_PILLARS - len(chosen))]}
        for claim in claims:
            claim.pillar = claim.id in chosen
