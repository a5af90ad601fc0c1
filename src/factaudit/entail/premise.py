"""What a verifier is given to read: the passages that together cover a claim, each knowing where it came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.reading import Excerpt
from factaudit.entail.search import Hit
from factaudit.entail.target import Target
from factaudit.text.grammar import pattern

_WORTH_ADDING = 0.06  # the share of a claim's terms that a passage must bring, unless it is close in meaning
_BYTES_A_CHARACTER = 1.5  # at most; a Chinese character says about as much as two letters and a half


@dataclass(frozen=True)
class Premise:
    target: Target
    sources: tuple[IndexedPage, ...]
    passages: tuple[Passage, ...]
    """In the order in which they were chosen, the best first."""
    notes: tuple[str, ...] = ()
    """What code has worked out from the passages, in plain sentences."""
    respelled: tuple[tuple[str, str], ...] = ()
    """Values that code found equal: the source's spelling, and the claim's that is read in its place."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(part.terms for part in self.passages), *(page.title.terms for page in self._used))

    @property
    def coverage(self) -> float:
        return self.target.share_in(self.terms)

    @cached_property
    def text(self) -> str:
        """In the sources' order, with a title where that names what the passages leave out, and each speaker."""
        parts = []
        for page in self._used:
            own = self._on(page)
            if self.target.share_in(page.title.terms.difference(*(passage.terms for passage in own))):
                parts.append(page.title.text)
            for speaker, said in groupby(own, key=lambda passage: passage.speaker):
                parts += [f"{speaker}: " * (bool(speaker) and not n) + one.text for n, one in enumerate(said)]
        text = " ".join(part + "." * part[-1:].isalnum() for part in parts)
        for stated, claimed in self.respelled:
            text = re.sub(rf"(?<![\d.,]){re.escape(stated)}(?![.,]?\d)", claimed.replace("\\", ""), text)
        return " ".join((text, *self.notes))

    def including(self, passages: Iterable[Passage]) -> "Premise":
        return replace(self, passages=tuple(dict.fromkeys((*self.passages, *(p for p in passages if p.number >= 0)))))

    @property
    def _used(self) -> list[IndexedPage]:
        return [page for page in self.sources if self._on(page)]

    def _on(self, page: IndexedPage) -> list[Passage]:
        return sorted((one for one in self.passages if one.page is page.page), key=lambda passage: passage.number)


def gather(target: Target, hits: Sequence[Hit], needed: Iterable[Passage], size: int, least: float = 0.4) -> Premise:
    """The best hit and the `needed` passages, then whatever adds most, up to about `size` characters.

    `least` is the worth from which a passage is taken: about its promise, as a share of the best hit's.
    """
    sources = {hit.passage.page: hit.source for hit in hits}
    premise = Premise(target, tuple(sorted(sources.values(), key=lambda page: page.page.source_id)), ())
    premise = premise.including(_with_antecedent(hits[0].source, hits[0].passage)).including(needed)
    promise = {hit.passage: hit.promise / max(0.1, hits[0].promise) for hit in hits}
    nearby = [other for hit in hits[:3] for other in hit.source.around(hit.passage, 1, 1) if not other.row]
    lacking = target.weights.keys() - premise.terms
    holding = [
        page.passages[n]
        for page in sources.values()
        for term in sorted(lacking)
        for n in page.holding.get(term, [])[:3]
    ]
    spare = [
        passage
        for passage in dict.fromkeys((*promise, *nearby, *holding))
        if passage in promise or not passage.only_asks
    ]

    def worth(passage: Passage) -> float:
        gain = target.share_in(passage.terms - premise.terms)
        follows = any(
            other.page is passage.page and abs(other.number - passage.number) == 1 for other in premise.passages
        )
        return 2.5 * gain * (gain >= _WORTH_ADDING) + promise.get(passage, 0.2) + 0.2 * (follows and not passage.row)

    while True:
        room = size - sum(map(_length, premise.passages))
        best = max(
            (one for one in spare if one not in premise.passages and _length(one) <= room), key=worth, default=None
        )
        if best is None or worth(best) < least:
            return premise
        premise = premise.including(_with_antecedent(sources[best.page], best))


def excerpts_of(passages: Sequence[Passage]) -> list[Excerpt]:
    """The pages' own characters: one for each run of neighbours, in the order given, and a table's header for a row."""
    return list(
        dict.fromkeys(
            excerpt for passage in passages if passage.number >= 0 for excerpt in _excerpts(passage, passages)
        )
    )


def _excerpts(passage: Passage, among: Sequence[Passage]) -> Iterator[Excerpt]:
    by_number = {other.number: other for other in among if other.page is passage.page and other.number >= 0}
    first = last = passage
    while not first.row and (before := by_number.get(first.number - 1)) and not before.row:
        first = before
    while not last.row and (after := by_number.get(last.number + 1)) and not after.row:
        last = after
    head = passage.row.table.head if passage.row else None
    for start, end in filter(None, ((first.span[0], last.span[1]), head)):
        yield Excerpt(passage.page, passage.page.text[start:end].strip())


def _length(passage: Passage) -> float:
    return max(len(passage.text), len(passage.text.encode(errors="replace")) / _BYTES_A_CHARACTER)


def _with_antecedent(page: IndexedPage, passage: Passage) -> list[Passage]:
    leans_back = pattern(page.language, "evidence", "leans_back").search(passage.text[:50])
    return [passage, *(one for one in page.around(passage, 1, -1) if leans_back and not one.only_asks)]
