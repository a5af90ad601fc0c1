"""The one place that makes a claim's verdict, with its confidence, reason, evidence and edits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from factaudit.entail import Answer, Reading, find_verbatim
from factaudit.judge.docket import Docket
from factaudit.judge.repairs import edits_for
from factaudit.judge.tiers import tier_of
from factaudit.report import DECISIVE, Claim, ClaimVerdict, Edit, Evidence, Source, Tier, Waiver
from factaudit.text.prose import Prose

DISPUTED_FROM = 0.7
"""The weaker side's weight, as a share of the stronger's, from which independent sources are said to disagree."""
LEANS_FROM = 0.2
MOST_LEAN = 21
"""Points of truth from 50 that a claim can reach without being settled."""
_MOST_CONTEXT = 2


@dataclass(frozen=True)
class Ruling:
    """Each field is the claim's field of the same name."""

    verdict: ClaimVerdict
    reason: str
    confidence: float = 0.0
    truth: int | None = None
    tier: Tier | None = None
    evidence: tuple[Evidence, ...] = ()
    correction: str | None = None
    edits: tuple[Edit, ...] = ()
    working: str | None = None
    read_by: str | None = None
    skipped: bool = False
    waiver: Waiver | None = None


def decide(claim: Claim, docket: Docket, prose: Prose) -> Ruling:
    """Of `claim`, only the text and its place are used."""
    ruling, answer, opinion = _on_the_evidence(claim, docket, prose), docket.by_language_model, docket.opinion
    if answer:
        ruling, opinion = _as_answered(ruling, answer, docket), answer.reason if answer.kind == "no_claim" else None
    if opinion and docket.put_forward and ruling.verdict in DECISIVE:
        ruling = replace(ruling, reason=f"{ruling.reason} Weigh this with care. {opinion}")
    elif opinion:
        ruling = Ruling("opinion", opinion, evidence=ruling.evidence)
    elif ruling.verdict == "unverifiable" and docket.unchecked:
        ruling = Ruling("not_checked", docket.unchecked, evidence=ruling.evidence, skipped=docket.skipped)
    elif ruling.verdict == "verified" and (fault := docket.miswording) and _is_quoted(fault):
        ruling = Ruling("inaccurate", fault.reason, fault.probability, 35, ruling.tier, _evidence([fault]))
    if ruling.correction and (mend := docket.mend):
        remark = f" The correction is only a suggestion, since {mend.withheld}." if mend.withheld else ""
        ruling = replace(ruling, correction=mend.correction, edits=mend.edits, reason=ruling.reason + remark)
    read_by = answer.model if answer else None if ruling.verdict == "not_checked" else "local"
    return replace(ruling, waiver=docket.waiver, read_by=read_by)


def _as_answered(ruling: Ruling, answer: Answer, docket: Docket) -> Ruling:
    """A language model sees two sides also within one source, and says why it leaves a claim open."""
    quoted = list(filter(_is_quoted, docket.standing))
    if answer.kind == "both_sides" and {reading.stance for reading in quoted} == {"supports", "refutes"}:
        return Ruling("disputed", answer.reason, quoted[0].probability, 50, ruling.tier, _evidence(quoted))
    if answer.kind == "misleading" and ruling.verdict == "verified":
        return replace(
            ruling, truth=50, reason=f"True as worded, but misleading. {answer.reason}", evidence=_evidence(quoted)
        )
    if answer.kind == "not_settled" and ruling.verdict == "unverifiable":
        return replace(ruling, reason=f"{answer.reason} {docket.remark}".strip())
    return ruling


def _on_the_evidence(claim: Claim, docket: Docket, prose: Prose) -> Ruling:
    sources = docket.sources
    ranked = sorted(filter(_is_quoted, docket.standing), key=lambda reading: -_weight(reading, sources))
    first_of_origin = {
        sources[reading.page.source_id].origin: reading for reading in reversed(ranked) if reading.stance != "context"
    }
    independent = [reading for reading in ranked if reading in first_of_origin.values()]
    pro, con = ([reading for reading in independent if reading.stance == side] for side in ("supports", "refutes"))
    for_it, against_it = (_side_weight(side, sources) for side in (pro, con))
    if not pro and not con:
        ruling = _left_open(ranked, docket)
    elif min(for_it, against_it) >= DISPUTED_FROM * max(for_it, against_it):
        reason = f"Independent sources disagree. One bears it out, and another does not. {con[0].reason}"
        confidence = round(min(pro[0].probability, con[0].probability), 2)
        ruling = Ruling("disputed", reason, confidence, 50, evidence=_evidence(independent))
    else:
        ruling = _settled(claim, *((pro, con) if for_it > against_it else (con, pro)), ranked, prose)
    aside = _evidence([reading for reading in ranked if reading.page.source_id in docket.set_aside])
    return replace(
        ruling,
        tier=tier_of(*([sources[reading.page.source_id] for reading in side] for side in (pro, con))),
        evidence=(*ruling.evidence, *(item for item in aside if item not in ruling.evidence)),
    )


def _is_quoted(reading: Reading) -> bool:
    """No quote, no verdict: a reading counts only if all that it quotes stands in its sources."""
    return bool(reading.quotes) and all(find_verbatim(quote, page) for page, quote in reading.excerpts)


def _weight(reading: Reading, sources: Mapping[str, Source]) -> float:
    """Credibility counts in full from 0.8, which is what the user's own evidence has."""
    strength = abs(reading.lean) if reading.stance == "context" else reading.probability
    return strength * min(1.0, sources[reading.page.source_id].credibility / 0.8)


def _side_weight(side: list[Reading], sources: Mapping[str, Source]) -> float:
    """Each further source adds less than the one before: they were all read by the same fallible model."""
    return sum(_weight(reading, sources) / place**1.5 for place, reading in enumerate(side, 1))


def _settled(
    claim: Claim, winners: list[Reading], losers: list[Reading], ranked: list[Reading], prose: Prose
) -> Ruling:
    best = next((reading for reading in winners if reading.repair), winners[0])
    doubt = (1 - max(reading.probability for reading in winners)) / len(winners) ** 0.75
    if losers:
        doubt += 0.2 * losers[0].probability * (1 - doubt)
    confidence, reason = round(min(0.99, 1 - doubt), 2), best.reason
    if len(winners) > 1:
        reason += f" {len(winners)} independent sources agree."
    if losers:
        reason += " A source that says otherwise weighs less."
    # A copy that was read the other way is left out: one report is never on both sides.
    copies = [reading for reading in ranked if reading.stance == best.stance and reading not in winners]
    evidence = _evidence([best, *(other for other in winners if other is not best), *copies, *losers])
    # A settled claim is at least mostly true or false, and wholly so from a confidence of 0.8.
    distance = MOST_LEAN + 1 + round(27 * max(0, 2 * confidence - 1) ** 1.25)
    if best.stance == "supports":
        return Ruling("verified", reason, confidence, 50 + distance, evidence=evidence, working=best.working)
    verdict: ClaimVerdict = "inaccurate" if best.in_a_detail else "false"
    ruling = Ruling(verdict, reason, confidence, 50 - distance, evidence=evidence, working=best.working)
    if repair := best.repair:
        edits = tuple(edits_for(claim, repair, prose))
        return replace(ruling, verdict="inaccurate", correction=repair.applied_to(claim.text), edits=edits)
    return ruling


def _left_open(ranked: list[Reading], docket: Docket) -> Ruling:
    if len(ranked) < len(docket.standing):
        confidence, reason, lean = 0.5, "The passage given for a verdict is not in its source, so it was dropped.", 0.0
    elif ranked:
        confidence, reason, lean = round(ranked[0].probability, 2), ranked[0].reason, ranked[0].lean
    else:
        confidence, reason, lean = 0.8, "Nothing in the evidence speaks of it.", 0.0
    truth = 50 + round(math.copysign(min(MOST_LEAN, 50 * abs(lean)), lean)) * (abs(lean) >= LEANS_FROM)
    reason = f"{reason} {docket.remark}".strip()
    return Ruling("unverifiable", reason, confidence, truth, evidence=_evidence(ranked[:_MOST_CONTEXT]))


def _evidence(readings: Sequence[Reading]) -> tuple[Evidence, ...]:
    distinct = {
        (page.source_id, find_verbatim(quote, page) or quote, reading.stance): None
        for reading in readings
        for page, quote in reading.excerpts
    }
    return tuple(Evidence(source=source, quote=quote, stance=stance) for source, quote, stance in distinct)
