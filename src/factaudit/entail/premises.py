"""Choosing what the stance model reads: for each page, the few passages that cover a sentence."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.models import Models
from factaudit.text.lexicon import pattern
from factaudit.text.words import terms

CANDIDATES = 8
"""Passages that the ranking model sees for one sentence."""
MOST_PASSAGES = 4
MOST_CHARACTERS = 750
WORTH_ADDING = 0.07
"""The share of a sentence's term weight that a further passage must bring."""


@dataclass(frozen=True, eq=False)
class Premise:
    source: IndexedPage
    anchor: Passage
    """The passage nearest in meaning. The others give it context, or cover the rest of the sentence."""
    passages: tuple[Passage, ...]
    titled: bool
    relevance: float
    """The ranking model's logit for the anchor."""
    coverage: float
    """The share of the sentence's term weight that the premise holds."""
    anchor_coverage: float

    @property
    def text(self) -> str:
        lead = [f"{self.source.page.title}."] if self.titled else []
        return " ".join(lead + [_as_sentence(passage.text) for passage in self.passages])

    @property
    def quotes(self) -> tuple[str, ...]:
        """The page's own characters, one quote for each run of neighbouring passages."""
        runs: list[list[Passage]] = []
        for passage in self.passages:
            if runs and runs[-1][-1].number + 1 == passage.number:
                runs[-1].append(passage)
            else:
                runs.append([passage])
        runs.sort(key=lambda run: self.anchor not in run)
        return tuple(self.source.page.text[run[0].span[0] : run[-1].span[1]].strip() for run in runs)


def select_premises(sentence: str, language: str, pages: Sequence[IndexedPage], models: Models) -> list[Premise]:
    """Premises around the best passages, most relevant first. A page can give several."""
    weights = _term_weights(terms(sentence, language), pages)
    candidates = _candidates(weights, pages)
    texts = [_with_context(page, passage) for page, passage in candidates]
    relevance = models.rank(sentence, texts).tolist()
    scored = [r + 6 * _share(weights, p.terms | page.title_terms) for r, (page, p) in zip(relevance, candidates)]
    premises: list[Premise] = []
    for _, rel, (page, passage) in sorted(zip(scored, relevance, candidates), key=lambda row: -row[0]):
        if not any(passage in premise.passages for premise in premises):
            premises.append(_grow(page, passage, weights, rel))
    return premises


def _term_weights(wanted: list[str], pages: Sequence[IndexedPage]) -> dict[str, float]:
    """Rarer terms weigh more, and all together weigh 1."""
    passages = sum(len(page.passages) for page in pages)
    rarity = {
        term: math.log(2 + (passages + 4) / (2 + sum(len(page.holding.get(term, ())) for page in pages)))
        for term in wanted
    }
    total = sum(rarity.values())
    return {term: weight / total for term, weight in rarity.items()}


def _share(weights: dict[str, float], held: frozenset[str]) -> float:
    return sum(weight for term, weight in weights.items() if term in held)


def _candidates(weights: dict[str, float], pages: Sequence[IndexedPage]) -> list[tuple[IndexedPage, Passage]]:
    scored = []
    for page in pages:
        scores: Counter[int] = Counter()
        for term, weight in weights.items():
            # The title's terms go without saying in the text under it.
            for number in page.holding.get(term, ()):
                scores[number] += weight * (0.5 if term in page.title_terms else 1)
        titled = _share(weights, page.title_terms) / 2
        scored += [(score + titled, page, page.passages[number]) for number, score in scores.items()]
    scored.sort(key=lambda row: -row[0])
    return [(page, passage) for score, page, passage in scored[:CANDIDATES] if score >= scored[0][0] * 0.4]


def _with_context(page: IndexedPage, passage: Passage) -> str:
    title = page.page.title
    return f"{title}. {passage.text}" if title and len(title) < 60 else passage.text


def _grow(page: IndexedPage, anchor: Passage, weights: dict[str, float], relevance: float) -> Premise:
    chosen = [anchor]
    if anchor.number and _leans_back(anchor, page.language):
        chosen.append(page.passages[anchor.number - 1])
    held = frozenset().union(*(passage.terms for passage in chosen))
    titled = _share(weights, page.title_terms - held) > 0
    held |= page.title_terms
    while len(chosen) < MOST_PASSAGES:
        room = MOST_CHARACTERS - sum(len(passage.text) for passage in chosen)
        numbers = {number for term in weights.keys() - held for number in page.holding.get(term, ())}
        gains = [
            (
                _share(weights, p.terms - held) * (1.5 if abs(p.number - anchor.number) <= 1 else 1)
                + 0.15 * _share(weights, p.terms),
                -abs(p.number - anchor.number),
                p.number,
            )
            for p in (page.passages[number] for number in numbers)
            if len(p.text) <= room and _share(weights, p.terms - held) >= WORTH_ADDING
        ]
        if not gains:
            break
        chosen.append(page.passages[max(gains)[2]])
        held |= chosen[-1].terms
    chosen.sort(key=lambda passage: passage.number)
    return Premise(
        page,
        anchor,
        tuple(chosen),
        titled,
        relevance,
        _share(weights, held),
        _share(weights, anchor.terms | page.title_terms),
    )


def _leans_back(passage: Passage, language: str) -> bool:
    return bool(pattern(language, "evidence", "leans_back").search(passage.text[:40]))


def _as_sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text
