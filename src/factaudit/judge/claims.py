"""A claim's verdict, from what each source says of it."""

import math
import re
from collections.abc import Mapping, Sequence

from factaudit.entail import Reading, Repair
from factaudit.judge.tiers import tier_of
from factaudit.report import Claim, Edit, Evidence, Source
from factaudit.text.prose import Prose

DISPUTED_FROM = 0.7
"""The weaker side's weight, as a share of the stronger's, from which independent sources are said to disagree."""
LEANS_FROM = 0.2
MOST_LEAN = 21
"""Points of truth from 50 that a claim can reach without being settled."""
_MOST_CONTEXT = 2


def judge_claim(claim: Claim, readings: Sequence[Reading], sources: Mapping[str, Source], prose: Prose) -> None:
    """Set its verdict, confidence, truth, reason, evidence and correction. It may be called again on more readings."""
    ranked = sorted(readings, key=lambda reading: -_weight(reading, sources))
    first_of_origin = {
        sources[reading.page.source_id].origin: reading for reading in reversed(ranked) if reading.stance != "context"
    }
    independent = [reading for reading in ranked if reading in first_of_origin.values()]
    pro, con = ([reading for reading in independent if reading.stance == side] for side in ("supports", "refutes"))
    for_it, against_it = (_side_weight(side, sources) for side in (pro, con))
    claim.correction, claim.edits = None, []
    claim.tier = tier_of(*([sources[reading.page.source_id] for reading in side] for side in (pro, con)))
    if not pro and not con:
        _leave_open(claim, ranked)
    elif min(for_it, against_it) >= DISPUTED_FROM * max(for_it, against_it):
        claim.verdict, claim.truth = "disputed", 50
        claim.confidence = round(min(pro[0].probability, con[0].probability), 2)
        claim.reason = f"Independent sources disagree. One bears it out, and another does not. {con[0].reason}"
        claim.evidence = _evidence(independent)
    else:
        _settle(claim, *((pro, con) if for_it > against_it else (con, pro)), ranked, prose)


def _weight(reading: Reading, sources: Mapping[str, Source]) -> float:
    """Credibility counts in full from 0.8, which is what the user's own evidence has."""
    strength = abs(reading.lean) if reading.stance == "context" else reading.probability
    return strength * min(1.0, sources[reading.page.source_id].credibility / 0.8)


def _side_weight(side: list[Reading], sources: Mapping[str, Source]) -> float:
    """Each further source adds less than the one before: they were all read by the same fallible model."""
    return sum(_weight(reading, sources) / place**1.5 for place, reading in enumerate(side, 1))


def _settle(claim: Claim, winners: list[Reading], losers: list[Reading], ranked: list[Reading], prose: Prose) -> None:
    best = next((reading for reading in winners if reading.repair), winners[0])
    doubt = (1 - max(reading.probability for reading in winners)) / len(winners) ** 0.75
    if losers:
        doubt += 0.2 * losers[0].probability * (1 - doubt)
    claim.confidence = round(min(0.99, 1 - doubt), 2)
    claim.reason = best.reason
    if len(winners) > 1:
        claim.reason += f" {len(winners)} independent sources agree."
    if losers:
        claim.reason += " A source that says otherwise weighs less."
    # A copy that was read the other way is left out: one report is never on both sides.
    copies = [reading for reading in ranked if reading.stance == best.stance and reading not in winners]
    claim.evidence = _evidence([best, *(other for other in winners if other is not best), *copies, *losers])
    # A settled claim is at least mostly true or false, and wholly so from a confidence of 0.8.
    distance = MOST_LEAN + 1 + round(27 * max(0, 2 * claim.confidence - 1) ** 1.25)
    if best.stance == "supports":
        claim.verdict, claim.truth = "verified", 50 + distance
        return
    claim.verdict, claim.truth = "inaccurate" if best.repair else "false", 50 - distance
    if best.repair:
        claim.correction = best.repair.applied_to(claim.text)
        claim.edits = _edits(claim, best.repair, prose)


def _leave_open(claim: Claim, ranked: list[Reading]) -> None:
    claim.verdict, claim.truth = "unverifiable", 50
    claim.evidence = _evidence(ranked[:_MOST_CONTEXT])
    if not ranked:
        claim.confidence, claim.reason = 0.8, "Nothing in the evidence speaks of it."
        return
    claim.confidence, claim.reason = round(ranked[0].probability, 2), ranked[0].reason
    if abs(lean := ranked[0].lean) >= LEANS_FROM:
        claim.truth = 50 + round(math.copysign(min(MOST_LEAN, 50 * abs(lean)), lean))


def _evidence(readings: Sequence[Reading]) -> list[Evidence]:
    return [
        Evidence(source=reading.page.source_id, quote=quote, stance=reading.stance)
        for reading in readings
        for quote in reading.quotes
    ]


def _edits(claim: Claim, repair: Repair, prose: Prose) -> list[Edit]:
    """The repair on the user's own characters. None where the value is not in the claim's span, or markup splits it."""
    if claim.span is None:
        return []
    value = re.compile(rf"(?<![A-Za-z\d]){re.escape(repair.old)}(?![A-Za-z\d])")
    in_claim = [match.start() for match in value.finditer(claim.text)]
    in_prose = list(value.finditer(prose.text, *prose.from_source(claim.span)))
    if len(in_claim) != len(in_prose) or repair.span[0] not in in_claim:
        return []
    start, end = prose.to_source(in_prose[in_claim.index(repair.span[0])].span())
    if prose.document.text[start:end].split() != repair.old.split():
        return []
    return [Edit(span=(start, end), replacement=repair.new)]
