"""The stage that finds a text's claims and quotations."""

from factaudit.pipeline.work import Work
from factaudit.report import Claim, Document
from factaudit.text.prose import prose_of
from factaudit.text.words import words
from factaudit.understand.claims import assign_ids, extract_claims, headline_claim
from factaudit.understand.parse import parse
from factaudit.understand.pillars import choose_pillars, rank_claims


def understand(work: Work) -> None:
    """Fill the report's claims. In `audit`, the headline is one, and the pillars are marked."""
    with work.run.stage("understand"):
        claims = extract_claims(work.parsed)
        headline = _headline(work, claims) if work.case.command == "audit" else None
        ranked = rank_claims(claims, work.document)
        if work.case.command == "audit":
            choose_pillars(ranked, headline)
        work.report.claims = claims


def _headline(work: Work, claims: list[Claim]) -> Claim | None:
    """The title's claim, which is put first among `claims` unless the text already has it."""
    title = work.document.title
    if not title:
        return None
    if claims and words(claims[0].text) == words(title):
        return claims[0]
    document = Document(text=title, language=work.document.language, date=work.document.date, format="text")
    if headline := headline_claim(parse(prose_of(document), work.models), work.prose):
        claims.insert(0, headline)
        assign_ids(claims)
    return headline
