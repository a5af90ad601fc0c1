"""What the stance model is given to read: one passage with its context, or the few of a page that cover a claim."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.search import Hit
from factaudit.entail.target import Target
from factaudit.text.lexicon import pattern

MOST_PASSAGES = 5
MOST_CHARACTERS = 850
WORTH_ADDING = 0.06
"""The share of a claim's terms that a further passage must bring."""
SHORT_PAGE = 330
"""Characters up to which a page is simply read whole."""


@dataclass(frozen=True)
class Premise:
    hit: Hit
    passages: tuple[Passage, ...]
    titled: bool

    @property
    def source(self) -> IndexedPage:
        return self.hit.source

    @property
    def parts(self) -> tuple[Passage, ...]:
        return (self.source.title, *self.passages) if self.titled else self.passages

    @property
    def terms(self) -> frozenset[str]:
        return self.source.title.terms.union(*(passage.terms for passage in self.passages))

    @property
    def text(self) -> str:
        return " ".join(part.text + "." * part.text[-1:].isalnum() for part in self.parts)

    @property
    def quotes(self) -> tuple[str, ...]:
        """The page's own characters: a quote for each run of neighbouring passages, the hit's first."""
        runs: list[list[Passage]] = []
        for passage in self.passages:
            if runs and runs[-1][-1].number + 1 == passage.number:
                runs[-1].append(passage)
            else:
                runs.append([passage])
        runs.sort(key=lambda run: self.hit.passage not in run)
        return tuple(self.source.page.text[run[0].span[0] : run[-1].span[1]].strip() for run in runs)

    def coverage(self, target: Target) -> float:
        return max(self.hit.coverage, target.share_in(self.terms))

    def including(self, passages: Iterable[Passage]) -> "Premise":
        together = {*self.passages, *(passage for passage in passages if passage is not self.source.title)}
        return replace(self, passages=tuple(sorted(together, key=lambda passage: passage.number)))


def narrow_premise(hit: Hit, target: Target) -> Premise:
    """The passage, after the one that its pronoun points to, under the title where that names what it leaves out."""
    page, passage = hit.source, hit.passage
    premise = Premise(hit, (passage,), titled=target.share_in(page.title.terms - passage.terms) > 0)
    return premise.including(_antecedents(page, passage))


def wide_premise(hits: list[Hit], target: Target) -> Premise:
    """The best of one page's hits, with the passages that cover the rest of the claim."""
    premise, page = narrow_premise(hits[0], target), hits[0].source
    if len(page.page.text) <= SHORT_PAGE:
        return premise.including(page.passages)
    near = [hit.passage for hit in hits[1:] if hit.relevance >= max(0, hits[0].relevance - 3)]
    while len(premise.passages) < MOST_PASSAGES:
        room = MOST_CHARACTERS - len(premise.text)
        spare = (passage for passage in near if passage not in premise.passages and len(passage.text) <= room / 2)
        if (addition := _best_addition(premise, target, room) or next(spare, None)) is None:
            break
        premise = premise.including([addition])
    return premise


def _best_addition(premise: Premise, target: Target, room: int) -> Passage | None:
    page, held = premise.source, premise.terms
    numbers = sorted({number for term in target.weights.keys() - held for number in page.holding.get(term, ())})

    def worth(passage: Passage) -> float:
        distance = min(abs(passage.number - other.number) for other in premise.passages)
        return target.share_in(passage.terms - held) * (1 + 0.7 / distance) + 0.15 * target.share_in(passage.terms)

    fitting = (page.passages[number] for number in numbers if len(page.passages[number].text) <= room)
    return max((p for p in fitting if target.share_in(p.terms - held) >= WORTH_ADDING), key=worth, default=None)


def _antecedents(page: IndexedPage, passage: Passage) -> list[Passage]:
    leans_back = pattern(page.language, "evidence", "leans_back").search(passage.text[:50])
    return [page.passages[passage.number - 1]] if leans_back and passage.number else []
