"""Spending the stance models on a claim: the small one on a few premises, the large one on those that decide."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage
from factaudit.entail.premises import Premise, narrow_premise, wide_premise
from factaudit.entail.reconcile import reconciled
from factaudit.entail.search import Hit
from factaudit.entail.target import Target
from factaudit.models import Models, StanceScores

PLAIN = 0.9
"""From this score, the small model's support needs no further premise."""


@dataclass(frozen=True)
class Effort:
    pages: int
    premises: int
    """Narrow ones, in all. Each page gets at least one."""
    wide_pages: int
    careful_everywhere: bool


STANDARD = Effort(pages=5, premises=4, wide_pages=2, careful_everywhere=False)
ACCURATE = Effort(pages=8, premises=6, wide_pages=3, careful_everywhere=True)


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


def read_premise(premise: Premise, text: str, language: str, models: Models, *, careful: bool = False) -> StanceScores:
    reading_language = language if premise.source.language == language else "multilingual"
    return models.stance([reconciled(premise, text, language)], reading_language, careful=careful)[0]


def examine(target: Target, hits: Sequence[Hit], models: Models, effort: Effort) -> list[list[View]]:
    """The views of each page that is on the subject, the most promising page first."""
    relevant = [hit for hit in hits if _is_on_subject(hit, hits[0])]
    by_page: dict[IndexedPage, list[Hit]] = defaultdict(list)
    for hit in relevant:
        by_page[hit.source].append(hit)
    views: dict[IndexedPage, list[View]] = {page: [] for page in list(by_page)[: effort.pages]}

    def look(premise: Premise, wide: bool) -> None:
        seen = views[premise.source]
        if all(view.premise.passages != premise.passages for view in seen):
            quick = read_premise(premise, target.text, target.language, models)
            seen.append(View(premise, premise.coverage(target), wide, quick))

    def everything() -> list[View]:
        return [view for seen in views.values() for view in seen]

    def is_plain() -> bool:
        return any(view.quick.entails >= PLAIN and view.coverage >= 0.5 for view in everything())

    for page in views:
        look(narrow_premise(by_page[page][0], target), wide=False)
    for page in list(views)[: effort.wide_pages]:
        if not is_plain():
            look(wide_premise([hit for hit in hits if hit.source is page], target), wide=True)
    for hit in relevant:
        if hit.source in views and sum(not view.wide for view in everything()) < effort.premises and not is_plain():
            look(narrow_premise(hit, target), wide=False)
    for view in everything() if effort.careful_everywhere else _deciding(everything()):
        if target.language == view.premise.source.language == "en":
            view.careful = read_premise(view.premise, target.text, "en", models, careful=True)
    return list(views.values())


def _is_on_subject(hit: Hit, best: Hit) -> bool:
    if hit is best:
        return hit.promise > -7
    return hit.promise > max(0.0, best.promise - 7)


def _deciding(views: list[View]) -> list[View]:
    """The strongest support unless it is beyond doubt, and the strongest objection; or else the fullest premise."""
    if not views:
        return []
    support = max(views, key=lambda view: view.quick.entails + view.coverage / 5)
    beyond_doubt = support.quick.entails >= 0.97 and support.coverage >= 0.8
    rivals = [view for view in views if not (beyond_doubt and view.premise.source is support.premise.source)]
    objection = max(rivals, key=lambda view: view.objection, default=None)
    chosen = [support] if support.quick.entails >= 0.2 and not beyond_doubt else []
    if (
        objection
        and objection.objection >= (0.6 if support.quick.entails >= PLAIN else 0.25)
        and objection not in chosen
    ):
        chosen.append(objection)
    if chosen or beyond_doubt:
        return chosen
    fullest = max(views, key=lambda view: view.coverage + view.premise.hit.relevance / 20)
    return [fullest] if fullest.coverage + fullest.premise.hit.relevance / 20 >= 0.55 else []
