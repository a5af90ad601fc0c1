"""The steps that a language model improves, one call each. With no model, or a failing one, they change nothing."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel

from factaudit.judge.claims import judge_claim
from factaudit.judge.critique import find_faults
from factaudit.judge.second_reading import choose_unsure, reread
from factaudit.llm import label
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Finding
from factaudit.run import Event
from factaudit.sources.web import Query

MOST_CHARACTERS = 40_000
_CLAIMS_WITH_QUERIES = 20


class WrittenQuery(BaseModel):
    id: str
    query: str
    intent: Annotated[Literal["confirming", "adversarial"], label()]
    language: str


class Queries(BaseModel):
    queries: list[WrittenQuery]


def today(work: Work) -> dt.date:
    return work.settings.as_of or work.report.checked_at.date()


def text_for_model(work: Work) -> str:
    if len(work.prose.text) > MOST_CHARACTERS:
        work.run.warn(
            f"The language model read only the first {MOST_CHARACTERS:,} characters; the local models read all."
        )
    return work.prose.text[:MOST_CHARACTERS]


def write_queries(work: Work, claims: Sequence[Claim]) -> dict[str, list[Query]]:
    """By claim id, search queries; a translated one comes first. `claims` are given from the most important down."""
    if work.llm is None or not claims:
        return {}
    own, texts = work.document.language, {claim.id: claim.text for claim in claims[:_CLAIMS_WITH_QUERIES]}
    reply = work.llm.try_ask("queries", "queries", Queries, language=own, claims=texts)
    queries: dict[str, list[Query]] = {}
    for item in sorted(reply.queries if reply else (), key=lambda item: item.language == own):
        # The code becomes a part of Wikipedia's host name.
        language = item.language.lower() if re.fullmatch("[A-Za-z]{2}", item.language) else own
        if item.id in texts and item.query.strip():
            queries.setdefault(item.id, []).append(Query(item.query.strip(), item.intent, language))
    return queries


def reread_unsure(work: Work) -> None:
    """Judge the unsure claims again, with the model's reading of a page in place of the local one."""
    if work.llm is None or not (unsure := choose_unsure(work.report.claims, work.readings)):
        return
    with work.run.stage("reread"):
        sources = work.sources
        second = reread(unsure, work.readings, sources, work.document.language, work.llm)
        for claim in unsure:
            reading, first = second.get(claim.id), work.readings[claim.id]
            if reading is None or any(
                old.page == reading.page and old.repair for old in first if old.stance == reading.stance
            ):
                continue  # a proven correction says more
            work.readings[claim.id] = [reading, *(old for old in first if old.page != reading.page)]
            judge_claim(claim, work.readings[claim.id], sources, work.prose)
            work.run.emit(Event("claim", claim.text, claim))


def critique(work: Work) -> list[Finding]:
    """Fallacies, implausible claims, contradictions, cherry-picking and injected instructions not yet reported."""
    if work.llm is None or not work.prose.text:
        return []
    with work.run.stage("critique"):
        return find_faults(work.report, text_for_model(work), work.prose, work.pages, work.llm, today(work))
