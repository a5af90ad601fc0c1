"""A page can state a claim only to pass it on, or to reject it. Neither is support."""

from collections.abc import Iterator

from factaudit.entail.checks.scene import Check, Scene
from factaudit.text.grammar import pattern

_BEFORE, _AFTER = 2, 3  # passages
_LEAST_COVERAGE = 0.65


def check_hearsay(scene: Scene) -> Iterator[Check]:
    target, hit = scene.target, scene.hits[0]
    page, passage, whole = hit.source, hit.passage, (0, len(target.text))
    if hit.coverage < _LEAST_COVERAGE or any(
        _has(target.text, target.language, name) for name in ("rumour", "rejection")
    ):
        return
    # The rumour's wording often follows the sentence that introduces it.
    told = page.around(passage, _BEFORE * (passage.text[:1] in "\"“„‘'»「"), 0)
    if not any(_has(one.text, page.language, "rumour") for one in told):
        return
    if _has(target.text, target.language, "negation") and not _has(passage.text, page.language, "negation"):
        return  # it is the denial
    if rejection := next(
        (one for one in page.around(passage, 0, _AFTER) if _has(one.text, page.language, "rejection")), None
    ):
        reason = "The source repeats the claim only to call it false."
        yield Check("hearsay", "differs", whole, (passage, rejection), proven=True, fit=2, reason=reason)
    else:
        yield Check("hearsay", "absent", whole, (passage,), reason="The source passes it on as a rumour only.")


def _has(text: str, language: str, name: str) -> bool:
    return bool(pattern(language, "evidence", name).search(text))
