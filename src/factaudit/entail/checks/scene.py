"""What a check in code is given, and what it answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.reading import Repair
from factaudit.entail.search import Hit
from factaudit.entail.target import Target
from factaudit.entail.verifier import Verifier
from factaudit.models import Models
from factaudit.report import Span
from factaudit.text.words import terms, words

_SLOT = 70  # characters on each side of a value


@dataclass(frozen=True)
class Check:
    """What code found out about some words of a claim. A check that does not apply gives none."""

    name: str
    outcome: Literal["agrees", "differs", "absent"]
    span: Span
    """In the claim."""
    passages: tuple[Passage, ...] = ()
    """What it rests on."""
    new: str | None = None
    """What the source has in place of those words, where that can be put into the sentence."""
    proven: bool = False
    """The difference is certain. Otherwise a verifier must bear out the mended claim."""
    fit: float = 0.0
    """From 0 to about 2: how sure it is that the source speaks of the same thing."""
    vetoes: bool = True
    """The claim cannot count as verified while this value differs or is absent."""
    reason: str | None = None
    working: str | None = None
    note: str | None = None
    """What a verifier is told beside the passages, since it cannot work it out."""
    spelled: str | None = None
    """The source's other spelling of the same value."""
    rises: bool | None = None
    """For a change that was worked out: which way it went."""
    clues: tuple[str, ...] = ()
    """Signals for the fitted layer, on whether a difference is a slip or another fact."""

    def repair(self, target: Target) -> Repair | None:
        return None if self.new is None else Repair(self.span, target.at(self.span), self.new)


@dataclass(frozen=True, eq=False)
class Scene:
    target: Target
    hits: Sequence[Hit]
    """On the pages that are being read together. There is at least one."""
    pages: Sequence[IndexedPage]
    """All the evidence, also what is not being read now."""
    models: Models
    verifier: Verifier
    tolerance: float
    leads: bool
    """True for the best pages. Another may be on a side matter, so no check counts as proven there."""
    own_sources: bool
    """The text was written from these pages. Other outlets may spell a name or give a title in their own way."""

    @cached_property
    def sources(self) -> list[IndexedPage]:
        return list(dict.fromkeys(hit.source for hit in self.hits))

    @cached_property
    def close(self) -> list[Passage]:
        """The few passages that are about the claim's subject, the best first."""
        return [hit.passage for hit in self.hits[:4] if hit.promise >= max(0.3, 0.6 * self.hits[0].promise)]

    def promise(self, passage: Passage) -> float:
        """As a share of the best hit's."""
        return self._promises.get(passage, 0.0)

    def source_of(self, passage: Passage) -> IndexedPage:
        return next(page for page in self.pages if page.page is passage.page)

    def nearby(self) -> list[Passage]:
        """The hits, and the neighbours of the best."""
        beside = (one for passage in self.close[:2] for one in self.source_of(passage).around(passage, 2, 2))
        return list(dict.fromkeys((*(hit.passage for hit in self.hits), *(one for one in beside if not one.only_asks))))

    def fit(self, old: Span, passage: Passage, new: Span) -> float:
        """How far a value of the claim and one of a passage stand in the same slot of the same statement."""
        same_language = passage.language == self.target.language
        slot = slot_likeness(self.target, old, passage, new) if same_language else 0.25 * self.promise(passage)
        return slot + 0.6 * self.target.share_in(passage.terms) + 0.4 * self.promise(passage)

    @cached_property
    def _promises(self) -> dict[Passage, float]:
        return {hit.passage: hit.promise / max(0.5, self.hits[0].promise) for hit in self.hits}


def likeliest(rivals: Iterable[Check]) -> list[Check]:
    """The best two that would mend the claim differently."""
    ranked = sorted(rivals, key=lambda rival: (rival.proven, rival.fit))
    distinct = {rival.new: rival for rival in ranked}
    return [rival for rival in reversed(ranked) if distinct[rival.new] is rival][:2]


def slot_likeness(target: Target, old: Span, passage: Passage, new: Span) -> float:
    """Shared terms around the two values, the nearer the better, and the very same word on either side."""
    claim_sides, passage_sides = _sides(target.text, old), _sides(passage.text, new)
    claimed, stated = _nearness(claim_sides, target.language), _nearness(passage_sides, passage.language)
    shared = sum((weight * stated.get(term, 0)) ** 0.5 for term, weight in claimed.items())
    same_before = words(claim_sides[0])[-1:] == words(passage_sides[0])[-1:]
    same_after = words(claim_sides[1])[:1] == words(passage_sides[1])[:1]
    return float(0.8 * shared / (sum(claimed.values()) or 1) + 0.12 * (same_before + same_after))


def _sides(text: str, span: Span) -> tuple[str, str]:
    return text[max(0, span[0] - _SLOT) : span[0]], text[span[1] : span[1] + _SLOT]


def _nearness(sides: tuple[str, str], language: str) -> dict[str, float]:
    near: dict[str, float] = {}
    for outward in (terms(sides[0], language)[::-1], terms(sides[1], language)):
        for distance, term in enumerate(outward, 1):
            near[term] = max(near.get(term, 0), 1 / distance)
    return near
