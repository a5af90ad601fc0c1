"""A few short notes can bear on a claim together where none does alone, so they are also read as one premise."""

from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail.passages import IndexedPage
from factaudit.entail.reading import Reading
from factaudit.entail.target import Target
from factaudit.entail.values import is_named
from factaudit.models import Models

MOST_CHARACTERS = 1500
_MOST_LEAN = 0.6
_NEUTRAL_COUNTS = 0.1  # evidence that was gathered for a claim seldom has nothing to say of it


def lean_together(
    target: Target, pages: Sequence[IndexedPage], readings: list[Reading], models: Models
) -> list[Reading]:
    """The readings, with the lean of all pages together. No single quote proves that, so it settles nothing."""
    is_english = all(language == "en" for language in (target.language, *(page.language for page in pages)))
    is_brief = sum(len(page.page.text) for page in pages) <= MOST_CHARACTERS
    if not (readings and is_english and is_brief) or any(reading.stance != "context" for reading in readings):
        return readings
    passages = [passage for page in pages for passage in page.passages]
    actors = [name for name in target.names if name.type in ("PERSON", "ORG")]
    if actors and not any(is_named(name, [*passages, *(page.title for page in pages)], "en") for name in actors):
        return readings
    (scores,) = models.stance([(" ".join(passage.text for passage in passages), target.text)], "en", careful=True)
    lean = (scores.entails - scores.contradicts) / (1 - (1 - _NEUTRAL_COUNTS) * scores.neutral)
    if abs(lean) <= max(abs(reading.lean) for reading in readings):
        return readings
    lean = min(_MOST_LEAN, max(-_MOST_LEAN, lean))
    reason = f"Taken together, the sources point {'this way' if lean > 0 else 'the other way'}, but none settles it."
    return [replace(reading, lean=lean, probability=1 - abs(lean), reason=reason) for reading in readings]
