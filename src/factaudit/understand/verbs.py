"""English verb forms, for dropping the "do" of a question or a negation."""

import re
from typing import TYPE_CHECKING

from factaudit.text.lexicon import table, word_set

if TYPE_CHECKING:
    from spacy.tokens import Span


def with_auxiliary(auxiliary: str, predicate: "Span") -> str:
    """ "did" and "win the cup" are "won the cup". Any other auxiliary is simply put in front."""
    if auxiliary not in ("do", "does", "did") or not predicate or predicate[0].lower_ == "not":
        return f"{auxiliary} {predicate.text}"
    verb = next((token for token in predicate if token.pos_ != "ADV"), predicate[0])
    inflect = {"does": _third_person, "did": _past}.get(auxiliary, lambda verb: verb)
    verbs = {verb, *(other for other in verb.conjuncts if other.tag_ == "VB" and not any(other.lefts))}
    parts = (inflect(token.text) + token.whitespace_ if token in verbs else token.text_with_ws for token in predicate)
    return "".join(parts).strip()


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(?:s|x|z|ch|sh|[^o]o)$", verb) else "s")


def _past(verb: str) -> str:
    irregular: dict[str, str] = dict(pair.split(":") for pair in table("en", "verbs")["past"].split())
    for prefix in ("", *table("en", "verbs")["prefixes"].split()):
        if verb.startswith(prefix) and (form := irregular.get(verb.removeprefix(prefix))):
            return prefix + form
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if re.fullmatch("[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]", verb) or verb in word_set("en", "verbs", "doubling"):
        return verb + verb[-1] + "ed"
    return verb + ("d" if verb.endswith(("e", "ed")) else "ed")
