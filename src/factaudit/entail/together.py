"""A few short notes can bear on a claim together where none settles it."""

from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail.checks import Scene
from factaudit.entail.checks.names import is_named
from factaudit.entail.reading import Reading
from factaudit.entail.verifier import Verifier

MOST_CHARACTERS = 1500
_MOST_LEAN = 0.6
_NEUTRAL_COUNTS = 0.1  # notes that were gathered for a claim seldom have nothing to say of it


def lean_together(scene: Scene, readings: Sequence[Reading], verifier: Verifier) -> list[Reading]:
    """The readings, with the lean of all the evidence as one premise. No quote proves that, so it settles nothing."""
    target, pages = scene.target, scene.pages
    is_brief = sum(len(page.page.text) for page in pages) <= MOST_CHARACTERS
    is_english = {target.language, *(page.language for page in pages)} == {"en"}
    held = frozenset().union(*(page.terms for page in pages))
    actors = [is_named(name, held, scene) for name in target.names if name.type in ("PERSON", "ORG")]
    is_open = all(one.stance == "context" for one in readings)
    is_prose = not any(one.row for page in pages for one in page.passages)
    if not (is_open and is_brief and is_english and is_prose) or (actors and not any(actors)):
        return list(readings)
    notes = " ".join(one.text for page in pages for one in page.passages if not one.only_asks)
    scores = verifier.read(notes, target.text)
    lean = (scores.entails - scores.contradicts) / (1 - (1 - _NEUTRAL_COUNTS) * scores.neutral)
    if abs(lean) <= max(abs(one.lean) for one in readings):
        return list(readings)
    lean = min(_MOST_LEAN, max(-_MOST_LEAN, lean))
    reason = f"Taken together, the sources point {'this way' if lean > 0 else 'the other way'}, but none settles it."
    return [replace(one, lean=lean, probability=1 - abs(lean), reason=reason) for one in readings]
