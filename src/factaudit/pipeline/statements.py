"""`verify`'s one normalisation: whatever was asked or stated, as the claims that all later stages see."""

from factaudit.pipeline.work import Work
from factaudit.report import Claim, Document, Span
from factaudit.text.prose import prose_of
from factaudit.understand.claims import assign_ids, extract_claims
from factaudit.understand.comparisons import distribute
from factaudit.understand.parse import parse
from factaudit.understand.questions import as_statement, is_open_question

LONGEST_QUESTION = 3
"""Sentences. In anything longer, a question is the writer's rhetoric and not the user's."""


def is_put_as_a_claim(work: Work) -> bool:
    return len(work.prose.sentences) <= LONGEST_QUESTION


def state_claims(work: Work) -> list[Claim]:
    """The claims of a short input. An open question gives none."""
    language, prose = work.document.language, work.prose
    written = [prose.text[slice(*span)] for span in prose.sentences]
    stated = [
        None if is_open_question(text, language) else as_statement(text, language, work.models) for text in written
    ]
    if stated == written:
        claims = extract_claims(work.parsed, every_sentence=True)
    else:
        claims = [
            claim
            for statement, span in zip(stated, prose.sentences, strict=True)
            if statement
            for claim in claims_of(statement, span, work)
        ]
    claims = [part for claim in claims for part in distribute(claim, language)]
    assign_ids(claims)
    return claims


def claims_of(statement: str, place: Span, work: Work) -> list[Claim]:
    """The claims of a sentence that the text does not hold in these words, tied to a span of its prose."""
    document = Document(text=statement, language=work.document.language, date=work.document.date, format="text")
    claims = extract_claims(parse(prose_of(document), work.models), every_sentence=True)
    for claim in claims:
        claim.span = work.prose.to_source(place)
        for entity in claim.entities:
            start = work.prose.text.find(entity.text, *place)
            entity.span = work.prose.to_source((start, start + len(entity.text))) if start >= 0 else None
    return claims
