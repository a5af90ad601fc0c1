"""The stage in which a language model reads the claims. With no model, or a failing one, it changes nothing."""

from collections.abc import Callable, Sequence

from factaudit.entail import pages_of
from factaudit.llm_verifier import ModelVerifier
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Finding, Page
from factaudit.review.injection import injected_instructions
from factaudit.understand.claims import passed_over

_ADDRESSED = "The text or a source has words addressed to an AI, so the language model could not pass any claim."


def read_text_by_model(work: Work, claims: Sequence[Claim], pages_for: Callable[[Claim], list[Page]]) -> list[Claim]:
    """Read `claims`, and the sentences that were taken for none. Return those that prove to be claims after all."""
    if work.llm is None:
        return []
    report, others = work.report, list[Claim]()
    unlisted = [] if work.case.command == "verify" else passed_over(report.claims, work.parsed)
    if work.case.command != "verify":
        others = [claim for claim in (*report.claims, *unlisted) if claim.verdict == "opinion"]
    listed = {claim.id for claim in report.claims}
    read_by_model(work, sorted((*(claim for claim in claims if claim.id in listed), *others), key=_place), pages_for)
    report.claims = sorted((*report.claims, *(claim for claim in unlisted if claim.verdict != "opinion")), key=_place)
    return [claim for claim in others if claim.verdict != "opinion"]


def read_by_model(work: Work, claims: Sequence[Claim], pages_for: Callable[[Claim], list[Page]]) -> None:
    if work.llm is None or not claims:
        return
    pages = {claim.id: pages_for(claim) for claim in claims}
    llm, usage = work.llm, work.run.usage
    cap, before, llm.max_calls = llm.max_calls, usage.llm_calls, None  # these calls grow with the text
    with work.run.stage("reread"):
        outcome = ModelVerifier(llm, work.reader, work.prose).read(claims, lambda claim: pages[claim.id])
    llm.max_calls = None if cap is None else cap + usage.llm_calls - before
    if is_addressed := bool(injected_instructions(work.document, {page for own in pages.values() for page in own})):
        work.run.warn(_ADDRESSED)
    for claim in claims:
        answer, mismatch = outcome.answers.get(claim.id), outcome.mismatches.get(claim.id)
        if answer and is_addressed and answer.kind in ("supported", "misleading", "no_claim"):
            answer = None
        quoted = pages_of([*(answer.readings if answer else ()), *filter(None, [mismatch])])
        work.pages |= {page.source_id: page for page in quoted}
        sources = {source.id: source for source in work.weigh(quoted)}
        work.court.add(claim, by_language_model=answer, miswording=mismatch, sources=sources)


def is_answered(work: Work, claim: Claim) -> bool:
    """Also for a probe, which only serves its claim."""
    return work.court.has_answer(claim.id.partition("/")[0])


def misleading_findings(work: Work) -> list[Finding]:
    return [
        Finding(
            kind="cherry_picking",
            span=claim.span,
            claim=claim.id,
            source=answer.readings[-1].page.source_id,
            message=f"{answer.reason} The source also says: “{answer.readings[-1].quotes[0]}”",
            suggestion="Add what is left out.",
        )
        for claim in work.report.claims
        if (answer := work.court.docket(claim).by_language_model) and answer.kind == "misleading"
    ]


def _place(claim: Claim) -> int:
    return claim.span[0] if claim.span else -1
