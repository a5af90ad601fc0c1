"""Spending the stance models on a claim: the small one on a few premises, the large one on those that decide."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage
from factaudit.entail.premises import Premise, narrow_premise, wide_premise
from factaudit.entail.reconcile import reconciled
from factaudit.entail.search import Hit
from factaudit.entail.target import Target
from factaudit.models import Models, StanceScores

PLAIN = 0.9
"""From this score, the small model's support needs no further premise."""
_WITH_A_VALUE = 7  # a wider margin, since a page that disputes a figure lacks the claim's rarest term


@dataclass(frozen=True)
class Effort:
    pages: int
    premises: int
    """Narrow ones, in all. A page that is read gets at least one."""
    wide_pages: int
    margin: float
    """How far a hit may fall short of the most promising one, and still be read."""
    careful_everywhere: bool


STANDARD = Effort(pages=5, premises=3, wide_pages=2, margin=3, careful_everywhere=False)
ACCURATE = Effort(pages=8, premises=6, wide_pages=3, margin=7, careful_everywhere=True)


@dataclass
class View:
    """One premise, as the models read it."""

    premise: Premise
    coverage: float
    wide: bool
    quick: StanceScores
    careful: StanceScores | None = None

    @property
    def best(self) -> StanceScores:
        return self.careful or self.quick

    @property
    def support(self) -> float:
        return (self.quick.entails + self.best.entails) / 2

    @property
    def objection(self) -> float:
        """Stance models cry "contradiction" at any neighbouring fact, so it counts as far as the subject is shared."""
        shared = min(1.0, max(0.0, 0.35 + self.premise.hit.relevance / 16 + self.coverage / 3))
        return (self.quick.contradicts + 2 * self.best.contradicts) / 3 * shared * (0.9 if self.wide else 1)


def read_premise(premise: Premise, text: str, target: Target, models: Models, *, careful: bool = False) -> StanceScores:
    """`text` is the target's own, or a mended form of it."""
    language = target.language if premise.source.language == target.language else "multilingual"
    return models.stance([(reconciled(premise, text, target), text)], language, careful=careful)[0]


def examine(target: Target, hits: Sequence[Hit], models: Models, effort: Effort) -> list[list[View]]:
    """The views of each page that is on the subject, the most promising page first."""
    views: list[View] = []
    for premise, wide in _premises(target, hits, effort, views):
        if all(view.premise.passages != premise.passages for view in views):
            quick = read_premise(premise, target.text, target, models)
            views.append(View(premise, premise.coverage(target), wide, quick))
    for view in views if effort.careful_everywhere else _deciding(views):
        if target.language == view.premise.source.language == "en":
            view.careful = read_premise(view.premise, target.text, target, models, careful=True)
    by_page: dict[IndexedPage, list[View]] = defaultdict(list)
    for view in views:
        by_page[view.premise.source].append(view)
    return list(by_page.values())


def _premises(target: Target, hits: Sequence[Hit], effort: Effort, read: list[View]) -> Iterator[tuple[Premise, bool]]:
    """The next premise worth reading, and whether it is wide, given those `read` so far."""

    def is_plain() -> bool:
        return any(view.quick.entails >= PLAIN and view.coverage >= 0.5 for view in read)

    def is_within(hit: Hit, margin: float) -> bool:
        return hit.promise > (-7 if hit is hits[0] else max(0.0, hits[0].promise - margin))

    firsts = sorted({hit.source: hit for hit in reversed(hits)}.values(), key=hits.index)[: effort.pages]
    for hit in firsts:
        if is_within(hit, _WITH_A_VALUE if target.figures or target.dates else effort.margin + 2 * (not is_plain())):
            yield narrow_premise(hit, target), False
    pages = [view.premise.source for view in read]
    for hit in firsts[: effort.wide_pages]:
        if hit.source in pages and not is_plain():
            yield wide_premise([other for other in hits if other.source is hit.source], target), True
    for hit in hits:
        room = sum(not view.wide for view in read) < effort.premises
        if room and hit.source in pages and is_within(hit, effort.margin) and not is_plain():
            yield narrow_premise(hit, target), False


def _deciding(views: list[View]) -> list[View]:
    """The strongest support unless it is beyond doubt, and the strongest objection; or else the fullest premise."""
    if not views:
        return []
    support = max(views, key=lambda view: view.quick.entails + view.coverage / 5)
    beyond_doubt = support.quick.entails >= PLAIN and support.coverage >= 0.6
    rivals = [view for view in views if not (beyond_doubt and view.premise.source is support.premise.source)]
    objection = max(rivals, key=lambda view: view.objection, default=None)
    chosen = [support] if support.quick.entails >= 0.2 and not beyond_doubt else []
    worth_rereading = 0.6 if support.quick.entails >= PLAIN else 0.4
    if objection and objection.objection >= worth_rereading and objection not in chosen:
        chosen.append(objection)
    if chosen or beyond_doubt:
        return chosen
    fullest = max(views, key=lambda view: view.coverage + view.premise.hit.relevance / 20)
    return [fullest] if fullest.coverage + fullest.premise.hit.relevance / 20 >= 0.8 else []
