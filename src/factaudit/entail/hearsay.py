"""A page can state a claim only to pass it on, or to reject it. Neither is support."""

from factaudit.entail.passages import Passage
from factaudit.entail.premises import Premise
from factaudit.entail.target import Target
from factaudit.text.lexicon import pattern

_BEFORE, _AFTER = 2, 3  # passages


def is_hearsay(premise: Premise, target: Target, support: float) -> bool:
    """Whether the passage holds the claim, but as a rumour, while the claim gives it as a fact."""
    if premise.hit.coverage < (0.65 if support >= 0.5 else 0.85):
        return False
    if any(_has(target.text, target.language, name) for name in ("rumour", "rejection")):
        return False
    if _has(target.text, target.language, "negation") and support < 0.5:
        return False  # it may be the denial
    page, passage = premise.source, premise.hit.passage
    if _has(passage.text, page.language, "rumour"):
        return True
    # The rumour's wording often follows the sentence that introduces it.
    quoted = _has(passage.text[:1], page.language, "opens_quotation")
    before = page.passages[max(0, passage.number - _BEFORE) : passage.number]
    return quoted and any(_has(earlier.text, page.language, "rumour") for earlier in before)


def find_rejection(premise: Premise) -> Passage | None:
    """The passage in which the page calls a rumour false."""
    page, at = premise.source, premise.hit.passage.number
    return next((p for p in page.passages[at : at + _AFTER + 1] if _has(p.text, page.language, "rejection")), None)


def _has(text: str, language: str, name: str) -> bool:
    return bool(pattern(language, "evidence", name).search(text))
