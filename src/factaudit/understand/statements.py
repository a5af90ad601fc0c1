"""`verify`'s one normalisation: whatever was asked or stated, as the claims that all later stages see."""

from factaudit.models import Models
from factaudit.report import Claim, Document, Span
from factaudit.text.prose import Prose, prose_of
from factaudit.understand.claims import assign_ids, extract_claims
from factaudit.understand.comparisons import distribute
from factaudit.understand.parse import ParsedText, parse
from factaudit.understand.questions import as_statement, is_open_question

LONGEST_QUESTION = 3
"""Sentences. In anything longer, a question is the writer's rhetoric and not the user's."""


def is_put_as_a_claim(prose: Prose) -> bool:
    return len(prose.sentences) <= LONGEST_QUESTION


def state_claims(parsed: ParsedText, models: Models) -> list[Claim]:
    """The claims of a short input. An open question gives none."""
    language, prose = parsed.prose.language, parsed.prose
    written = [prose.text[slice(*span)] for span in prose.sentences]
    stated = [None if is_open_question(text, language) else as_statement(text, language, models) for text in written]
    if stated == written:
        claims = extract_claims(parsed, models, every_sentence=True)
    else:
        claims = [
            claim
            for statement, span in zip(stated, prose.sentences, strict=True)
            if statement
            for claim in claims_of(statement, span, prose, models)
        ]
    claims = [part for claim in claims for part in distribute(claim, language)]
    assign_ids(claims)
    return claims


def claims_of(statement: str, place: Span, prose: Prose, models: Models) -> list[Claim]:
    """The claims of a sentence that the text does not hold in these words, tied to a span of its prose."""
    document = Document(text=statement, language=prose.document.language, date=prose.document.date, format="text")
    claims = extract_claims(parse(prose_of(document), models), models, every_sentence=True)
    for claim in claims:
        claim.span = prose.to_source(place)
        for entity in claim.entities:
            start = prose.text.find(entity.text, *place)
            entity.span = prose.to_source((start, start + len(entity.text))) if start >= 0 else None
    return claims
