"""The six factors from a language model: an agent for each, all at once, and then a combiner."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, Field

from factaudit.entail import grounded
from factaudit.entail.passages import index_page
from factaudit.llm import LanguageModel, Trusted, in_parallel, label
from factaudit.report import Evidence, Factor, FactorName, Page, Span, Stance
from factaudit.report.assessments import factor_level
from factaudit.review.factors.combine import NOT_TRUTH
from factaudit.review.factors.definitions import DEFINITIONS
from factaudit.review.factors.local import missing_part
from factaudit.review.factors.strategies import Plan
from factaudit.review.factors.voice import omit_quotations, quotations, unquoted_parts
from factaudit.text.prose import Prose
from factaudit.text.words import terms

Search = Callable[[str], Sequence[Page]]
"""The product's own search. It raises `ServiceError` where it fails."""

MOST_CHARACTERS = 24_000
_PASSAGES = 8
_PLACES_TRIED = 20
_RESULTS = 5
_EXCERPTS = 3

_Score = Annotated[float, Field(ge=0, le=10, description="0-3 low, 4-6 some, 7-10 strong. Higher is worse.")]


class _Citation(BaseModel):
    source: str = Field(description="The `source` of a search result.")
    quote: str = Field(description="Copied from that result.")
    stance: Annotated[Stance, label()] = Field("context", description="How it bears on what the text says.")


class FactorJudgement(BaseModel):
    reasoning: str = Field("", description="Your working, if you were asked for steps.")
    passages: list[str] = Field([], description="The author's own words that drove the score, copied exactly.")
    citations: list[_Citation] = Field([], description="The search results that you rely on, if any.")
    score: _Score
    explanation: str = Field(description="Why, for the reader of the report.")


class _Revision(BaseModel):
    factor: Annotated[FactorName, label()]
    score: _Score
    reason: str


class Combination(BaseModel):
    reasoning: str = Field("", description="Your working, if you were asked for steps.")
    revisions: list[_Revision] = Field([], description="Empty, unless you were asked to reconcile the scores.")
    combined_veracity: float = Field(ge=0, le=10, description="From 0, reads as reliable, to 10, reads as unreliable.")
    overall_assessment: str


@dataclass
class Agents:
    llm: LanguageModel
    plan: Plan
    prose: Prose
    search: Search | None
    """None where there is nowhere to look."""
    pages: dict[str, Page] = field(default_factory=dict)
    """By source id, all that the searches found."""

    def judge(self, local: Mapping[FactorName, Factor]) -> dict[FactorName, Factor]:
        """Each agent's factor. Where an agent fails, or cannot show what drove its score, the local one stands."""
        run = self.llm.run
        if self.plan.searches and not self.search:
            run.warn("The factor agents had nowhere to search. Give --evidence, or let a web source be searched.")
        if len(self.prose.text) > MOST_CHARACTERS:
            run.warn(f"The factor agents read only the first {MOST_CHARACTERS:,} characters of the text.")
        return dict(zip(local, in_parallel(lambda name: self._judge(name, local[name]), local), strict=True))

    def combine(self, factors: dict[FactorName, Factor]) -> Combination | None:
        """None where the combiner fails, or has nothing to combine. One that reconciles changes `factors`."""
        if all(factor.score is None for factor in factors.values()):
            return None
        scores = {
            name: factor.model_dump(include={"score", "explanation", "evidence"}) for name, factor in factors.items()
        }
        method = self.llm.prompt(f"factors/{self.plan.combiner}")
        reply = self.llm.try_ask("factors.combiner", "factors/combiner", Combination, method=method, factors=scores)
        if reply is None:
            return None
        for revision in reply.revisions if self.plan.reconciles else ():
            factors[revision.factor] = _revised(factors[revision.factor], revision)
        return reply.model_copy(update={"overall_assessment": f"{reply.overall_assessment.strip()} {NOT_TRUTH}"})

    def _judge(self, name: FactorName, local: Factor) -> Factor:
        if missing_part(name, self.prose) or (reply := self._ask(name, local.probability)) is None:
            return local
        passages = [passage for given in reply.passages[:_PASSAGES] if (passage := _as_pattern(given))]
        spans = [span for passage in passages for span in self._locate(passage, name)]
        if factor_level(reply.score) != "low" and not spans and not any(self._in_title(p, name) for p in passages):
            self.llm.run.warn(
                f"The language model's score for {name} rests on no words of the author's. The local result stands."
            )
            return local
        cited = [Evidence(source=item.source, quote=item.quote, stance=item.stance) for item in reply.citations]
        return Factor(
            score=reply.score,
            explanation=reply.explanation.strip(),
            spans=list(dict.fromkeys(map(self.prose.to_source, spans))),
            probability=local.probability,
            evidence=grounded(cited, self.pages),
        )

    def _ask(self, name: FactorName, probability: float | None) -> FactorJudgement | None:
        searches = self.plan.searches and self.search is not None
        parts = [*self.plan.agent, *["search"] * searches]
        method = "\n\n".join(self.llm.prompt(f"factors/{part.format(factor=name)}") for part in parts)
        return self.llm.try_ask(
            f"factors.{name}",
            "factors/agent",
            FactorJudgement,
            tools=[self.search_sources] if searches else [],
            factor=Trusted(name),
            measures=Trusted(DEFINITIONS[name].measures),
            method=Trusted(method),
            probability=Trusted("not available" if probability is None else f"{probability:.2f}"),
            title=self.prose.document.title or "",
            text=self.prose.text[:MOST_CHARACTERS],
        )

    def search_sources(self, query: str) -> list[dict[str, object]]:
        """Search other sources, to see how they report a matter. Give a few keywords."""
        pages = self.search(query)[:_RESULTS] if self.search else []
        self.pages.update({page.source_id: page for page in pages})
        return [
            {"source": page.source_id, **page.model_dump(include={"title", "url", "date"})}
            | {"excerpts": _excerpts(page, query, self.prose.language)}
            for page in pages
        ]

    def _locate(self, passage: re.Pattern[str], name: FactorName) -> list[Span]:
        """Its first place outside quotations. For the factors that judge the headline, quotations count too."""
        text, quoted = self.prose.text, [] if DEFINITIONS[name].needs_title else quotations(self.prose)
        places = (unquoted_parts(text, match.span(), quoted) for match in islice(passage.finditer(text), _PLACES_TRIED))
        return next(filter(None, places), [])

    def _in_title(self, passage: re.Pattern[str], name: FactorName) -> bool:
        title = self.prose.document.title or ""
        own = title if DEFINITIONS[name].needs_title else omit_quotations(title, self.prose.language)
        return bool(passage.search(own))


def _as_pattern(passage: str) -> re.Pattern[str] | None:
    """The passage letter for letter, white space aside."""
    return re.compile(r"\s+".join(map(re.escape, passage.split()))) if any(map(str.isalpha, passage)) else None


def _excerpts(page: Page, query: str, language: str) -> list[str]:
    indexed = index_page(page, language)
    wanted = set(terms(query, indexed.language))
    best = sorted(indexed.passages, key=lambda passage: -len(passage.terms & wanted))[:_EXCERPTS]
    return [passage.text for passage in sorted(best, key=lambda passage: passage.number)]


def _revised(factor: Factor, revision: _Revision) -> Factor:
    """The combiner has not read the text, so it may not score an unjudged factor, or raise one with no passages."""
    if factor.score is None or factor.score == revision.score or (revision.score > factor.score and not factor.spans):
        return factor
    explanation = f"{factor.explanation} The combiner changed this from {factor.score:g}: {revision.reason.strip()}"
    return factor.model_copy(update={"score": revision.score, "explanation": explanation})
