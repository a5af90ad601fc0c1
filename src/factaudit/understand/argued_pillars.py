"""A story's pillars as a language model chooses them, each as a causal argument."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel

from factaudit.entail.model_quotes import locate_span
from factaudit.llm import LanguageModel, at_most
from factaudit.report import Argument, Change, Claim, overlaps
from factaudit.text.prose import Prose
from factaudit.text.words import terms
from factaudit.understand.pillars import FEWEST_PILLARS, MOST_PILLARS


class ArguedPillar(BaseModel):
    quote: str
    subject: str
    action: str
    consequence: str | None = None
    change: Change | None = None


class Pillars(BaseModel):
    pillars: Annotated[list[ArguedPillar], at_most(MOST_PILLARS)]


def ask_for_pillars(text: str, llm: LanguageModel) -> list[ArguedPillar]:
    """Nothing in the reply has been checked yet."""
    reply = llm.try_ask("extract", "pillars", Pillars, text=text)
    return reply.pillars if reply else []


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
