"""A language model's second look at unsure claims and at conflicts. What it cannot quote changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel

from factaudit.entail import Reading
from factaudit.entail.model_quotes import locate_quote
from factaudit.judge.conflicts import ConflictJudge, ConflictKind
from factaudit.llm import Confidence, LanguageModel, Trusted, label
from factaudit.llm.dossier import describe_claim, describe_source
from factaudit.report import ACCUSING, DECISIVE, Claim, Conflict, Page, Source
from factaudit.text.words import guess_language, terms

UNSURE_BELOW = 0.7
MOST_CLAIMS = 15
_NEEDED = {"supports": 0.7, "refutes": 0.8}
_MOST_TRUSTED = 0.9  # a model's confidence is not calibrated
_AROUND = 400  # characters shown on each side of a passage
_PAGES_A_CLAIM = 3
_SAME_AS = {"supported": "supports", "refuted": "refutes", "contradicts": "refutes", "neutral": "neither"}


class Rereading(BaseModel):
    id: str
    quote: str | None = None
    reason: str = ""
    stance: Annotated[Literal["supports", "refutes", "neither"], label(_SAME_AS)]
    confidence: Confidence


class Rereadings(BaseModel):
    readings: list[Rereading]


class ConflictClass(BaseModel):
    id: str
    quote: str
    reason: str
    kind: Annotated[ConflictKind, label()]


class ConflictClasses(BaseModel):
    conflicts: list[ConflictClass]


def choose_unsure(claims: Sequence[Claim], readings: Mapping[str, Sequence[Reading]]) -> list[Claim]:
    """The weightiest claims on which some source bears, and which the local judge left open or is not sure of."""
    unsure = [
        claim
        for claim in claims
        if readings.get(claim.id)
        and (claim.verdict == "unverifiable" or (claim.verdict in DECISIVE and claim.confidence < UNSURE_BELOW))
    ]
    return sorted(unsure, key=lambda claim: (not claim.pillar, -claim.importance))[:MOST_CLAIMS]


def reread(
    claims: Sequence[Claim],
    readings: Mapping[str, Sequence[Reading]],
    sources: Mapping[str, Source],
    language: str,
    llm: LanguageModel,
) -> dict[str, Reading]:
    """By claim id, the model's reading, where it is confident and its quote is real and about the claim."""
    shown = {claim.id: readings[claim.id][:_PAGES_A_CLAIM] for claim in claims}
    texts = {claim.id: claim.text for claim in claims}
    excerpts = _excerpts([reading for own in shown.values() for reading in own], sources)
    reply = llm.try_ask("judge.reread", "reread", Rereadings, claims=texts, sources=excerpts)
    pages = [reading.page for own in shown.values() for reading in own]
    accepted = {}
    for item in reply.readings if reply else ():
        if item.id not in texts or item.stance == "neither" or item.confidence < _NEEDED[item.stance]:
            continue
        found = locate_quote(item.quote or "", [*(reading.page for reading in shown[item.id]), *pages])
        if found is None:
            llm.run.warn("The language model quoted a passage that stands in no source; that reading was dropped.")
        elif _is_about(found[1], texts[item.id], language):
            reason = f"A language model's reading: {item.reason}".rstrip(": ")
            accepted[item.id] = Reading(found[0], item.stance, (found[1],), min(item.confidence, _MOST_TRUSTED), reason)
    return accepted


def reclassify(conflicts: Sequence[Conflict], judge: ConflictJudge, llm: LanguageModel) -> None:
    """Take the model's class for each conflict, where it quotes a source and the evidence allows that class."""
    claims = {claim.id: claim for claim in judge.claims}
    by_claim = {conflict.claim: conflict for conflict in conflicts[:MOST_CLAIMS]}
    reply = llm.try_ask(
        "judge.conflicts",
        "conflicts",
        ConflictClasses,
        date=judge.prose.document.date or Trusted("unknown"),
        claims="\n".join(describe_claim(claims[id], judge.sources) for id in by_claim),
    )
    for item in reply.conflicts if reply else ():
        if (conflict := by_claim.get(item.id)) is None:
            continue
        claim = claims[item.id]
        if locate_quote(item.quote, (reading.page for reading in judge.court.readings(claim))) and (
            item.kind == conflict.kind or _becomes(item.kind, conflict, claim, judge)
        ):
            conflict.kind, conflict.reason = item.kind, item.reason or conflict.reason


def _becomes(kind: ConflictKind, conflict: Conflict, claim: Claim, judge: ConflictJudge) -> bool:
    if kind == "position_evolution":
        return judge.settle_as_change(claim)
    if kind == "source_disagreement":
        return bool(conflict.supporting and conflict.opposing) and conflict.kind != "position_evolution"
    return claim.verdict in ACCUSING


def _is_about(quote: str, claim: str, language: str) -> bool:
    """Words cannot tell across languages, so there the model's word is taken."""
    shared = set(terms(quote, language)) & set(terms(claim, language))
    return bool(shared) or guess_language(quote, language) != language


def _excerpts(readings: Sequence[Reading], sources: Mapping[str, Source]) -> str:
    """Each page once, with the stretches around the passages that were read."""
    stretches: dict[Page, list[tuple[int, int]]] = {}
    for reading in readings:
        for quote in reading.quotes:
            start = max(0, reading.page.text.find(quote))
            stretches.setdefault(reading.page, []).append((max(0, start - _AROUND), start + len(quote) + _AROUND))
    lines = []
    for page, spans in stretches.items():
        shown, reached = "", 0
        for start, end in sorted(spans):
            shown += " […] " * (start > reached) + page.text[max(start, reached) : end]
            reached = max(reached, end)
        lines.append(f"SOURCE ({describe_source(sources[page.source_id])})\n{shown}")
    return "\n\n".join(lines)
