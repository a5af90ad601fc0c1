"""Search queries that a language model writes."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel

from factaudit.llm import LanguageModel, label
from factaudit.report import Claim
from factaudit.sources.web import Query

_CLAIMS_WITH_QUERIES = 20


class WrittenQuery(BaseModel):
    id: str
    query: str
    intent: Annotated[Literal["confirming", "adversarial"], label()]
    language: str


class Queries(BaseModel):
    queries: list[WrittenQuery]


def write_queries(claims: Sequence[Claim], own: str, llm: LanguageModel) -> dict[str, list[Query]]:
    """By claim id. One in another language than the text's `own` comes first. Give the most important claim first."""
    texts = {claim.id: claim.text for claim in claims[:_CLAIMS_WITH_QUERIES]}
    reply = llm.try_ask("queries", "queries", Queries, language=own, claims=texts)
    queries: dict[str, list[Query]] = {}
    for item in sorted(reply.queries if reply else (), key=lambda item: item.language == own):
        # The code becomes a part of Wikipedia's host name.
        language = item.language.lower() if re.fullmatch("[A-Za-z]{2}", item.language) else own
        if item.id in texts and item.query.strip():
            queries.setdefault(item.id, []).append(Query(item.query.strip(), item.intent, language))
    return queries
