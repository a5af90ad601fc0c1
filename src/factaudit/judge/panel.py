"""The panel: language models that vote on the story, debate, and must quote."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated

from pydantic import BaseModel

from factaudit.entail.model_quotes import locate_quote
from factaudit.errors import ServiceError
from factaudit.llm import Confidence, LanguageModel, Trusted, at_most, in_parallel, label
from factaudit.llm.dossier import dossier_of
from factaudit.report import ACCUSING, AuditVerdict, Evidence, Page, Panel, Report, Stance, Vote

_SAME_AS = {"inaccurate": "misleading", "not_accurate": "misleading", "false": "misleading", "true": "accurate"}
_STANCES: dict[AuditVerdict, Stance] = {"accurate": "supports", "misleading": "refutes"}


class Ballot(BaseModel):
    quotes: Annotated[list[str], at_most(2)]
    reasoning: str
    verdict: Annotated[AuditVerdict, label(_SAME_AS)]
    confidence: Confidence


def members_of(llm: LanguageModel) -> list[str]:
    return [member for member in dict.fromkeys(llm.run.settings.panel_members) if member != "none"]


def convene(report: Report, article: str, pages: Mapping[str, Page], llm: LanguageModel, today: dt.date) -> None:
    """Let the panel decide `report`, which holds the rules' verdict. If a member fails, that verdict stands."""
    settings, members = llm.run.settings, members_of(llm)
    sitting = _Sitting(llm, Page(text=article, title=report.document.title), pages, dossier_of(report, article), today)
    report.panel = panel = Panel(agreement=0)
    votes: list[Vote] = []
    for turn in range(settings.panel_rounds + 1):
        votes = sitting.round(members, turn, votes)
        panel.votes += votes
        verdict, count = next(iter(Counter(vote.verdict for vote in votes).most_common()), ("inconclusive", 0))
        panel.agreement = round(count / len(members), 2)
        if len(votes) < len(members):
            return
        if count == len(members):
            break
    confidence = round(fmean(vote.confidence for vote in votes if vote.verdict == verdict), 4)
    if count / len(members) >= settings.panel_agreement and confidence >= settings.panel_confidence:
        reasoning = max((vote for vote in votes if vote.verdict == verdict), key=lambda vote: vote.confidence).reasoning
        summary = f"{count} of the panel's {len(members)} members find it {verdict}. {reasoning}"
    else:
        summary = (
            f"The panel reached no verdict: {count} of its {len(members)} members find it {verdict}, with a confidence "
            f"of {confidence:.0%}. By the rules it is {report.verdict}. {report.summary}"
        )
        verdict, confidence = "inconclusive", 0.5
    _record(report, verdict, confidence, summary, llm)


def _record(report: Report, verdict: AuditVerdict, confidence: float, summary: str, llm: LanguageModel) -> None:
    proven_false = any(claim.pillar and claim.verdict in ACCUSING for claim in report.claims)
    if proven_false and verdict not in ("misleading", report.verdict):
        llm.run.warn("The panel cannot clear a pillar that a quote proves wrong, so the rules decide.")
    else:
        report.verdict, report.confidence, report.summary = verdict, round(confidence, 2), summary
        report.decided_by = "panel"


@dataclass(frozen=True)
class _Sitting:
    llm: LanguageModel
    article: Page
    pages: Mapping[str, Page]
    dossier: str
    today: dt.date

    def round(self, members: list[str], turn: int, before: list[Vote]) -> list[Vote]:
        """The votes of the members who cast a valid one."""
        said = [vote.model_dump(include={"agent", "verdict", "confidence", "reasoning"}) for vote in before]
        debate = self.llm.prompt("debate", turn=turn, votes=said) if before else Trusted("")
        earlier = {vote.agent: vote.verdict for vote in before}

        def cast(member: str) -> Vote | None:
            try:
                vote = self._vote(member, turn, debate)
            except ServiceError as error:
                self.llm.run.warn(f"The panel's {member} has no vote, so the rules decide. {error}")
                return None
            vote.changed = earlier.get(member, vote.verdict) != vote.verdict
            return vote

        return [vote for vote in in_parallel(cast, members) if vote]

    def _vote(self, member: str, turn: int, debate: Trusted) -> Vote:
        role = self.llm.prompt(member)
        ballot = self.llm.ask(
            f"panel.{member}", "panel", Ballot, role=role, today=self.today, dossier=self.dossier, debate=debate
        )
        return Vote(
            agent=member,
            turn=turn,
            verdict=ballot.verdict,
            confidence=ballot.confidence,
            reasoning=ballot.reasoning,
            evidence=self._evidence(ballot),
        )

    def _evidence(self, ballot: Ballot) -> list[Evidence]:
        """The quotes from sources. Only `biased` may rest on the article's words alone, and `inconclusive` on none."""
        evidence, cites_article = [], False
        for quote in ballot.quotes:
            if found := locate_quote(quote, self.pages.values()):
                stance = _STANCES.get(ballot.verdict, "context")
                evidence.append(Evidence(source=found[0].source_id, quote=found[1], stance=stance))
            elif locate_quote(quote, [self.article]):
                cites_article = True
            elif quote.strip():
                raise ServiceError("It quoted a passage that stands in no source.")
        if not (evidence or ballot.verdict == "inconclusive" or (ballot.verdict == "biased" and cites_article)):
            raise ServiceError(f"It quoted no source for `{ballot.verdict}`.")
        return evidence
