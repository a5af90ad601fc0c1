"""Reading the evidence for a claim: which pages are read together, and which by themselves."""

from collections.abc import Iterator, Sequence

from factaudit.entail.checks import Scene
from factaudit.entail.checks.names import subject_elsewhere
from factaudit.entail.conclusion import STANDARDS, conclude
from factaudit.entail.examination import Examination, examine
from factaudit.entail.passages import IndexedPage, Passage, index_page
from factaudit.entail.reading import Reading
from factaudit.entail.search import Hit, find_hits, hits_at
from factaudit.entail.target import Target, target_of
from factaudit.entail.together import lean_together
from factaudit.entail.verifier import Remembering, StanceModel, Verifier
from factaudit.models import Models
from factaudit.report import Claim, Command, Page
from factaudit.run import Run
from factaudit.text.prose import Prose

WIDE, SHORT = 900, 350
"""Characters of a premise: of the best pages together, and of each further one."""
_OFF_THE_SUBJECT = 0.2  # a hit's promise
_FURTHER_PAGES: dict[Command, int] = {"verify": 2, "check": 4, "audit": 4}
"""Of the pages found for one claim, those after the third add more stray objections than true ones."""
_FURTHER_PAGES_IF_ACCURATE = 7


class Reader:
    """Reads evidence for the claims of one text."""

    def __init__(self, models: Models, run: Run, prose: Prose, command: Command) -> None:
        self._models, self._run, self._prose, self._command = models, run, prose, command

    def read(self, claim: Claim, pages: Sequence[Page]) -> list[Reading]:
        """One reading of the user's own sources together, and one of each further page that speaks of the claim."""
        found = self.examine(claim, pages)
        is_fitted = self._models.is_default("stance")
        readings = [
            conclude(one, [other for other in found if other is not one], STANDARDS[self._command], is_fitted=is_fitted)
            for one in found
        ]
        if self._command != "verify" or not found:
            return readings
        scene = found[0].scene
        return lean_together(scene, readings, self._verifiers(scene.target, scene.hits)[1])

    def examine(self, claim: Claim, pages: Sequence[Page]) -> list[Examination]:
        thorough = self._run.settings.profile == "accurate"
        return [
            examine(
                scene, WIDE if scene.leads else SHORT, self._verifiers(scene.target, scene.hits)[1], thorough=thorough
            )
            for scene in self.scenes(claim, pages)
        ]

    def scenes(self, claim: Claim, pages: Sequence[Page]) -> list[Scene]:
        """One for each group of pages that is read together, the best first."""
        target, indexed = self._prepare(claim, pages)
        hits = find_hits(target, indexed, self._models, paraphrased=self._command == "check")
        if not hits or hits[0].promise < _OFF_THE_SUBJECT:
            return []
        is_thorough = self._run.settings.profile == "accurate"
        groups = _groups(target, hits, _FURTHER_PAGES_IF_ACCURATE if is_thorough else _FURTHER_PAGES[self._command])
        scenes = [self._scene(target, own, indexed, leads=not place) for place, own in enumerate(groups)]
        # A further page on a neighbouring subject could neither confirm the claim nor dispute it.
        return [scene for scene in scenes if scene.leads or not subject_elsewhere(scene)]

    def passages_for(self, claim: Claim, pages: Sequence[Page]) -> list[Passage]:
        """The most promising first, each with its neighbours."""
        hits = find_hits(*self._prepare(claim, pages), self._models, paraphrased=False)
        return list(dict.fromkeys(one for hit in hits for one in (hit.passage, *hit.source.around(hit.passage, 1, 1))))

    def closeness(self, claim: Claim, passages: Sequence[Passage]) -> float:
        """The cosine of the claim's meaning and that of the nearest passage."""
        vectors = self._models.embed([claim.text, *(one.text for one in passages)], self._prose.language)
        return float(max(vectors[1:] @ vectors[0], default=0))

    def scene_at(self, claim: Claim, pages: Sequence[Page], quoted: Sequence[Passage]) -> Scene:
        """For the checks in code, where another reader has already chosen the passages."""
        target, indexed = self._prepare(claim, pages)
        return self._scene(target, hits_at(target, indexed, quoted), indexed, leads=True)

    def _scene(self, target: Target, hits: Sequence[Hit], pages: Sequence[IndexedPage], *, leads: bool) -> Scene:
        own_sources = leads and self._command == "check" and _is_the_users(hits[0])
        verifier, tolerance = self._verifiers(target, hits)[0], self._run.settings.rounding_tolerance
        return Scene(target, hits, pages, self._models, verifier, tolerance, leads, own_sources)

    def _prepare(self, claim: Claim, pages: Sequence[Page]) -> tuple[Target, list[IndexedPage]]:
        indexed = [index_page(page, self._prose.document.language) for page in dict.fromkeys(pages)]
        return target_of(claim, self._prose, indexed), indexed

    def _verifiers(self, target: Target, hits: Sequence[Hit]) -> list[Verifier]:
        """The quick one and the careful one."""
        is_english = {target.language, *(hit.source.language for hit in hits[:5])} == {"en"}
        roles = ("stance", "stance_careful") if is_english else ("stance_multilingual",) * 2
        return [Remembering(StanceModel(self._models, role), self._run) for role in roles]


def _groups(target: Target, hits: Sequence[Hit], most: int) -> Iterator[list[Hit]]:
    """Pages that cover the whole claim are read alone, so that each can confirm or dispute the best one.

    The user's other pages join the best one, to fill its gaps. Web pages are never pooled.
    """
    best = hits[0]
    firsts = sorted({hit.source: hit for hit in reversed(hits)}.values(), key=hits.index)
    further = [hit.source for hit in firsts[1 : most + 1] if hit.promise >= max(0.7, 0.7 * best.promise)]
    held = frozenset().union(*(hit.passage.terms for hit in hits[:6] if hit.source is best.source))

    def joins(hit: Hit) -> bool:
        adds = target.share_in({term for term in hit.passage.terms - held if not term[0].isdigit()})
        return _is_the_users(best) and _is_the_users(hit) and (hit.source not in further or adds >= 0.12)

    yield [hit for hit in hits if hit.source is best.source or joins(hit)]
    for page in further:
        yield [hit for hit in hits if hit.source is page]


def _is_the_users(hit: Hit) -> bool:
    return hit.source.page.supplied or hit.source.page.service == "link"
