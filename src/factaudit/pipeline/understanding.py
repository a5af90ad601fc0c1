"""The stage that finds a text's claims and quotations."""

from importlib.util import find_spec

from factaudit.models import load_models
from factaudit.pipeline.assist import text_for_model
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Document
from factaudit.text.prose import prose_of
from factaudit.text.words import words
from factaudit.understand.answers import with_question
from factaudit.understand.argued_pillars import adopt_pillars, ask_for_pillars
from factaudit.understand.change import mark_changes
from factaudit.understand.claims import assign_ids, extract_claims, headline_asserts, headline_claim
from factaudit.understand.entities import TRANSFORMER_PIPELINE, NameMap, sharpen_entities
from factaudit.understand.parse import parse
from factaudit.understand.pillars import choose_pillars, rank_claims


def understand(work: Work) -> Claim | None:
    """Fill the report's claims. In `audit`, the pillars are marked, and the headline's claim is returned."""
    with work.run.stage("understand"):
        claims = with_question(extract_claims(work.parsed, work.models), work.parsed, work.models)
        headline = _headline(work, claims) if work.case.command != "verify" else None
        ranked = rank_claims(claims, work.document)
        if work.case.command == "audit":
            choose_pillars(ranked, headline)
            if work.llm and work.prose.text:
                adopt_pillars(claims, ask_for_pillars(text_for_model(work), work.llm), headline, work.prose)
        _resolve_names(work, claims)
        mark_changes(claims, work.prose)
        work.report.claims = claims
        return headline


def _resolve_names(work: Work, claims: list[Claim]) -> None:
    pillars = [claim for claim in claims if claim.pillar]
    if pillars and work.document.language == "en":
        settings, transformer = work.settings, None
        if find_spec(TRANSFORMER_PIPELINE):
            transformer = load_models(settings.replace(parsers=settings.parsers | {"en": TRANSFORMER_PIPELINE}))
        for pillar in pillars:
            sharpen_entities(pillar, work.prose, work.models, transformer)
    names = NameMap(work.parsed)
    for claim in claims:
        for entity in claim.entities:
            names.resolve(entity)


def _headline(work: Work, claims: list[Claim]) -> Claim | None:
    """The title's claim, which is put first among `claims` unless the text already has it."""
    title, prose = work.document.title, work.prose
    if not title:
        return None
    if known := next((claim for claim in claims[:3] if words(claim.text) == words(title)), None):
        return known
    document = Document(text=title, language=work.document.language, date=work.document.date, format="text")
    parsed = parse(prose_of(document), work.models)
    if work.case.command == "check":
        # `audit` always checks the headline. In `check`, a title may be a mere label.
        is_in_the_text = any(words(prose.text[slice(*block.span)]) == words(title) for block in prose.blocks[:5])
        if is_in_the_text or not headline_asserts(parsed, work.models):
            return None
    if headline := headline_claim(parsed, prose):
        claims.insert(0, headline)
        assign_ids(claims)
    return headline
