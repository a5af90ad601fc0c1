"""`verify`: is this claim, or question, true? Always understand, research, verdict."""

from pydantic import BaseModel

from factaudit.judge.truth import judge_truth
from factaudit.pipeline import whole_story
from factaudit.pipeline.agent import plan_with_agent, suggested_pages
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.sides import Sides, scopes_of_evidence
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work
from factaudit.report import Claim
from factaudit.understand.answers import with_question
from factaudit.understand.claims import assign_ids
from factaudit.understand.pillars import rank_claims
from factaudit.understand.scopes import find_scopes
from factaudit.understand.statements import claims_of, is_put_as_a_claim, state_claims
from factaudit.understand.thesis import MOST_CLAIMS, find_roles

OPEN_QUESTION = "This is an open question. Put it as a claim, or as a question that yes or no can answer."
MOST_SUBCLAIMS = 5


class Subclaims(BaseModel):
    claims: list[str]


def verify(work: Work) -> None:
    report = work.report
    theses = _understand(work)
    if not theses and is_put_as_a_claim(work.prose) and work.prose.sentences:
        report.verdict, report.truth, report.summary = "unverified", 50, OPEN_QUESTION
        return
    for claim in theses:
        work.court.add(claim, put_forward=True, unchecked="The research stopped before it.")
    sides = Sides(work, theses)
    _research(work, theses, sides)
    theses = [part for claim in theses for part in work.parts.get(claim.id, [claim])]
    whole_story.resolve_conflicts(work)
    with work.run.stage("verdict"):
        language = work.document.language
        report.scopes = sides.scopes() or find_scopes(report.claims, language) or scopes_of_evidence(work, theses)
        for scope in report.scopes:
            own = (item.source for claim in report.claims if claim.id in scope.claims for item in claim.evidence)
            scope.sources = scope.sources or list(dict.fromkeys(own))
        judge_truth(report, find_roles(theses, report.claims, language, work.models))


def _understand(work: Work) -> list[Claim]:
    """Fill the report's claims, and return those that make up its thesis."""
    report = work.report
    if not is_put_as_a_claim(work.prose):
        understand(work)
        chosen = rank_claims(report.claims, work.document)[:MOST_CLAIMS]
        report.claims = [claim for claim in report.claims if claim in chosen]
        return chosen[:1]
    with work.run.stage("understand"):
        theses = with_question(state_claims(work.parsed, work.models), work.parsed, work.models)
        for claim in theses:
            claim.importance, claim.pillar = 5, True
        report.claims = list(theses)
        if (
            work.llm
            and work.web.available
            and len(theses) == 1
            and theses[0].kind != "statistic"
            and not theses[0].dates
        ):
            reply = work.llm.try_ask("claims", "subclaims", Subclaims, claim=theses[0].text)
            _add_subclaims(work, reply.claims if reply else [])
        return theses


def _add_subclaims(work: Work, statements: list[str]) -> None:
    claims = work.report.claims
    for statement in filter(str.strip, statements):
        for claim in claims_of(statement, (0, len(work.prose.text)), work.prose, work.models):
            if (
                all(claim.text != known.text for known in claims)
                and sum(not known.pillar for known in claims) < MOST_SUBCLAIMS
            ):
                claims.append(claim)
    assign_ids(claims)


def _research(work: Work, theses: list[Claim], sides: Sides) -> None:
    pages = suggested_pages(work, theses)
    if plan := plan_with_agent(work, theses):
        _add_subclaims(work, plan.subclaims)
        pages += plan.pages
    investigate(work, [*work.report.claims, *sides.probes], pages=pages, search=plan is None)
    sides.settle()
