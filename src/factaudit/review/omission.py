"""What independent sources agree on and the article leaves out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from factaudit.entail.passages import Passage, index_page
from factaudit.models import Models
from factaudit.report import Evidence, Finding, MissingFact, Omission, Page, Source
from factaudit.text.prose import Prose
from factaudit.text.quotations import quoted_share
from factaudit.text.words import terms

FLAGGED_ABOVE = 0.5
FEWEST_MISSING = 2
"""A single missing fact is never flagged, however large its share."""

_ORIGINS = 5
_PASSAGES = 10  # news puts what matters first; further down, every report picks its own details
_SAME_MEANING = ((5, 0.45), (3, 0.52), (2, 0.58), (1, 0.68))
"""Shared terms (a figure counts as three), and the cosine from which two such sentences state the same fact."""
_SAID_IN_OTHER_WORDS = 0.7
_MOST_QUOTED = 1 / 3  # of a sentence. Each reporter picks different quotations, so leaving one out is no omission.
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
            lead = indexed.passages[:_PASSAGES]
            statements = [
                _Statement(page, passage) for passage in lead if quoted_share(passage.text, language) <= _MOST_QUOTED
            ]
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
    if not omission or omission.score <= FLAGGED_ABOVE or len(omission.missing) < FEWEST_MISSING:
        return None
    return Finding(
        kind="omission",
        source=omission.missing[0].evidence[0].source,
        message=f"The article lacks {omission.score:.0%} of the facts that independent sources agree on, "
        f"such as: {omission.missing[0].text}",
        suggestion="Add the missing facts, or say why they do not matter.",
    )


def _agreed_facts(origins: Sequence[Sequence[_Statement]], language: str, models: Models) -> list[_Fact]:
    """Pairs of sentences from different origins that say the same. Each brings words that no earlier pair has."""
    pairs = [pair for first, second in combinations(origins, 2) for pair in product(first, second) if _core(pair)]
    vectors = models.embed([statement.passage.text for pair in pairs for statement in pair], language)
    likeness = {pair: float(one @ other) for pair, one, other in zip(pairs, vectors[::2], vectors[1::2], strict=True)}
    facts: list[_Fact] = []
    for pair in sorted(pairs, key=lambda pair: -likeness[pair]):
        core, known = _core(pair), frozenset[str]().union(*map(_core, facts))
        shared = len(core) + 2 * bool(_figures(core))
        needed = next((least for count, least in _SAME_MEANING if shared >= count), 1.0)
        is_new = _figures(core - known) or not any(set(pair) & set(fact) for fact in facts)
        if likeness[pair] >= needed and is_new and core - known:
            facts.append(pair)
    return sorted(facts, key=lambda fact: fact[0].passage.number + fact[1].passage.number)


def _core(fact: _Fact) -> frozenset[str]:
    return fact[0].passage.terms & fact[1].passage.terms


def _figures(shared: frozenset[str]) -> set[str]:
    return {term for term in shared if term[0].isdigit()}


def _lacking(facts: Sequence[_Fact], prose: Prose, models: Models) -> list[_Fact]:
    """The facts that the article lacks: it has neither their figures (or, with none, their words) nor a paraphrase."""
    language = prose.language
    sentences = [prose.document.title or "", *(prose.text[start:end] for start, end in prose.sentences)]
    sentence_terms = [frozenset(terms(sentence, language)) for sentence in sentences]
    used = Counter(term for held in sentence_terms for term in held)
    lacking = []
    for fact in facts:
        # The words of the story's subject are in every sentence, and show nothing.
        weights = {term: 1 / max(1, used[term]) for term in _core(fact)}
        mentioned = sum(weight for term, weight in weights.items() if used[term]) > _MENTIONED * sum(weights.values())
        figures = _figures(_core(fact))
        if figures & used.keys() if figures else mentioned:
            continue
        wanted = fact[0].passage.terms | fact[1].passage.terms
        nearest = sorted(range(len(sentences)), key=lambda n: -len(sentence_terms[n] & wanted))[:3]
        stated = models.embed([statement.passage.text for statement in fact], language)
        if np.max(stated @ models.embed([sentences[n] for n in nearest], language).T) < _SAID_IN_OTHER_WORDS:
            lacking.append(fact)
    return lacking
