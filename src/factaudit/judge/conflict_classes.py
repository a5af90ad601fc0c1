"""A language model's class for each conflict. What it cannot quote changes nothing."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel

from factaudit.entail.model_quotes import locate_quote
from factaudit.judge.conflicts import ConflictJudge, ConflictKind
from factaudit.llm import LanguageModel, Trusted, label
from factaudit.llm.dossier import describe_claim
from factaudit.report import ACCUSING, Claim, Conflict

MOST_CLAIMS = 15


class ConflictClass(BaseModel):
    id: str
    quote: str
    reason: str
    kind: Annotated[ConflictKind, label()]


class ConflictClasses(BaseModel):
    conflicts: list[ConflictClass]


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
