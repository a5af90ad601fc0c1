"""The positive form of a plainly negated claim. Judging that too, and mirroring it, gives both the same answer."""

import re

from factaudit.models import Models
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import table
from factaudit.understand.verbs import with_auxiliary


def positive_form(text: str, language: str, models: Models) -> str | None:
    """None unless exactly one negation denies the whole claim: "not all did" is not the opposite of "all did"."""
    rules = table(language, "negation")
    if not rules or pattern(language, "negation", "narrows").search(text):
        return None
    if frame := re.match(rules["frame"], text, re.IGNORECASE):
        return text[frame.end()].upper() + text[frame.end() + 1 :]
    if len(pattern(language, "evidence", "negation").findall(text)) != 1:
        return None
    for expression, replacement in rules["replacements"]:
        if (found := re.search(expression, text)) and not pattern(language, "negation", "subordinates").search(
            text[: found.start()]
        ):
            positive = text[: found.start()] + found.expand(replacement) + text[found.end() :]
            return _without_helper(positive, found.start(), language, models)
    return None


def _without_helper(text: str, start: int, language: str, models: Models) -> str:
    """Without the verb that only carried the negation: "did" in English, 有 before another verb in Chinese."""
    doc = models.parse(text, language)
    helper = next((token for token in doc[:-1] if token.idx == start), None)
    if helper is not None and language == "en":
        return text[:start] + with_auxiliary(helper.text, doc[helper.i + 1 :])
    if helper is not None and helper.text == table(language, "negation").get("helper") and helper.nbor().pos_ == "VERB":
        return text[:start] + text[start + len(helper) :]
    return text
