"""What independent sources agree on and the article leaves out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from factaudit.entail.passages import Passage, index_page
from factaudit.models import Models
from factaudit.report import Evidence, Finding, MissingFact, Omission, Page, Source
from factaudit.text.prose import Prose
from factaudit.text.words import terms

FLAGGED_ABOVE = 0.5
FEWEST_FACTS = 3
"""With fewer agreed facts, a share says nothing."""

_ORIGINS, _PASSAGES, _PAIRS = 5, 30, 30  # what is compared, at most
_SHARED_TERMS, _SHARED_SHARE = 3, 0.25
_SAME_MEANING = 0.55
_SAID_IN_OTHER_WORDS = 0.7
_MENTIONED = 0.5
_CONTRADICTS = 0.8


@dataclass(frozen=True, eq=False)
class _Statement:
    page: Page
    passage: Passage

    @property
    def evidence(self) -> Evidence:
        quote = self.page.text[self.passage.span[0] : self.passage.span[1]].strip()
        return Evidence(source=self.page.source_id, quote=quote, stance="supports")


_Fact = tuple[_Statement, _Statement]


def find_omission(
    prose: Prose, pages: Sequence[Page], sources: Mapping[str, Source], models: Models
) -> Omission | None:
    """`pages` cover the article's story, best first. None where no two independent ones agree on anything."""
    language = prose.language
    by_origin: dict[str, list[_Statement]] = {}
    for page in pages:
        if (indexed := index_page(page, language)).language == language:
            statements = [_Statement(page, passage) for passage in indexed.passages[:_PASSAGES]]
            by_origin.setdefault(sources[page.source_id].origin, statements)
    facts = _agreed_facts(list(by_origin.values())[:_ORIGINS], language, models)
    if not facts:
        return None
    missing = _lacking(facts, prose, models)
    # Two sentences on one matter may also disagree on it. Only the few that would be reported are worth reading.
    stances = models.stance([(one.passage.text, other.passage.text) for one, other in missing], language)
    agreed = [fact for fact, stance in zip(missing, stances, strict=True) if stance.contradicts < _CONTRADICTS]
    total = len(facts) - len(missing) + len(agreed)
    listed = [
        MissingFact(text=min((one.passage.text for one in fact), key=len), evidence=[one.evidence for one in fact])
        for fact in agreed
    ]
    return Omission(score=round(len(agreed) / total, 2), missing=listed) if total else None


def omission_finding(omission: Omission | None) -> Finding | None:
    if not omission or omission.score <= FLAGGED_ABOVE or len(omission.missing) < FEWEST_FACTS - 1:
        return None
    return Finding(
        kind="omission",
        source=omission.missing[0].evidence[0].source,
        message=f"The article lacks {omission.score:.0%} of the facts that independent sources agree on, "
        f"such as: {omission.missing[0].text}",
        suggestion="Add the missing facts, or say why they do not matter.",
    )


def _agreed_facts(origins: Sequence[Sequence[_Statement]], language: str, models: Models) -> list[_Fact]:
    """Pairs of sentences from different origins that share their words, and then their meaning."""
    overlap = {
        (one, other): share
        for first, second in combinations(origins, 2)
        for one in first
        for other in second
        if len(shared := one.passage.terms & other.passage.terms) >= _SHARED_TERMS
        and (share := len(shared) / min(len(one.passage.terms), len(other.passage.terms))) >= _SHARED_SHARE
    }
    pairs = sorted(overlap, key=lambda pair: -overlap[pair])[:_PAIRS]
    vectors = models.embed([statement.passage.text for pair in pairs for statement in pair], language)
    facts: list[_Fact] = []
    for pair, one, other in zip(pairs, vectors[::2], vectors[1::2], strict=True):
        core = _core(pair)
        if one @ other >= _SAME_MEANING and not any(2 * len(core & _core(fact)) > len(core) for fact in facts):
            facts.append(pair)
    return sorted(facts, key=lambda fact: fact[0].passage.number + fact[1].passage.number)


def _core(fact: _Fact) -> frozenset[str]:
    return fact[0].passage.terms & fact[1].passage.terms


def _lacking(facts: Sequence[_Fact], prose: Prose, models: Models) -> list[_Fact]:
    """The facts whose words are mostly not in the article, and which none of its sentences says in others."""
    language = prose.language
    sentences = [prose.document.title or "", *(prose.text[start:end] for start, end in prose.sentences)]
    sentence_terms = [frozenset(terms(sentence, language)) for sentence in sentences]
    used = Counter(term for held in sentence_terms for term in held)
    lacking = []
    for fact in facts:
        # The words of the story's subject are in every sentence, and show nothing.
        weights = {term: 1 / max(1, used[term]) for term in _core(fact)}
        if sum(weight for term, weight in weights.items() if used[term]) >= _MENTIONED * sum(weights.values()):
            continue
        wanted = fact[0].passage.terms | fact[1].passage.terms
        nearest = sorted(range(len(sentences)), key=lambda n: -len(sentence_terms[n] & wanted))[:3]
        stated = models.embed([statement.passage.text for statement in fact], language)
        if np.max(stated @ models.embed([sentences[n] for n in nearest], language).T) < _SAID_IN_OTHER_WORDS:
            lacking.append(fact)
    return lacking
