"""A text's claims: its clauses, each readable alone and tied to its place."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from factaudit.models import whole_name
from factaudit.report import Claim, DateMention, Entity
from factaudit.text.dates import find_dates
from factaudit.text.lexicon import pattern
from factaudit.text.prose import Prose
from factaudit.understand.checkable import kind_of, states_something, why_uncheckable
from factaudit.understand.clauses import Clause, split_clauses
from factaudit.understand.parse import ParsedText
from factaudit.understand.pronouns import Discourse

_NOT_NAMES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})


def extract_claims(parsed: ParsedText, *, every_sentence: bool = False) -> list[Claim]:
    """In reading order, with opinions marked. `every_sentence` is for a text that was put forward as a claim."""
    discourse, claims = Discourse(parsed), []
    for sentence in parsed.sentences:
        clauses = split_clauses(sentence)
        resolved = discourse.resolve(sentence, clauses)
        if every_sentence or states_something(sentence, sum(map(len, resolved))):
            claims += [
                _claim(clause, clause.text(names), names.values(), parsed.prose)
                for clause, names in zip(clauses, resolved, strict=True)
            ]
    assign_ids(claims)
    return claims


def headline_claim(title: ParsedText, body: Prose) -> Claim | None:
    """The title as one claim. It has a span only where it also opens the text."""
    sentence = max(title.sentences, key=lambda sentence: len(sentence.doc), default=None)
    if sentence is None or sentence.doc.text.endswith(("?", "？")):
        return None
    claim = _claim(Clause(sentence, list(sentence.doc), list(sentence.doc)), sentence.doc.text, (), title.prose)
    opens_text = bool(body.blocks) and body.text[slice(*body.blocks[0].span)] == title.prose.text
    claim.span = body.to_source(sentence.span) if opens_text else None
    # Headlines capitalise every word, which makes names of them all.
    claim.entities = [
        Entity(text=name.text, type=name.type)
        for name in claim.entities
        if name.text in body.text[claim.span[1] if claim.span else 0 :]
    ]
    return claim


def assign_ids(claims: Iterable[Claim]) -> None:
    """An id is a hash of the claim's words, so it is the same in every run. A repeat gets a number."""
    seen: Counter[str] = Counter()
    for claim in claims:
        digest = "c" + hashlib.sha256(" ".join(claim.text.casefold().split()).encode()).hexdigest()[:8]
        seen[digest] += 1
        claim.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"


def _claim(clause: Clause, wording: str, antecedents: Iterable[str], prose: Prose) -> Claim:
    language = prose.language
    text = _without_padding(wording, language)
    entities = _entities(clause, prose)
    entities += [Entity(text=name, type="PERSON") for name in antecedents if name.istitle()]
    entities = [entity for entity in entities if entity.text in text]
    reason = why_uncheckable(clause, text)
    return Claim(
        id="",
        text=text,
        span=prose.to_source(clause.span),
        kind=kind_of(text, language, [entity.type for entity in entities]),
        verdict="opinion" if reason else "not_checked",
        reason=reason or "",
        entities=entities,
        dates=[
            DateMention(text=text[slice(*date.span)], resolved=date.resolved)
            for date in find_dates(text, language, prose.document.date)
        ],
    )


def _without_padding(text: str, language: str) -> str:
    """Without linking words such as "However,", and pointers such as "according to the passage"."""
    bare = " ".join(pattern(language, "claims", "padding").sub("", text).split()).lstrip(",，:： ")
    bare = bare.replace(" .", ".").replace(",.", ".")
    return text if bare == text or len(bare) < 8 else bare[:1].upper() + bare[1:]


def _entities(clause: Clause, prose: Prose) -> list[Entity]:
    entities, tokens = [], set(clause.tokens)
    for found in clause.sentence.doc.ents:
        if found.label_ in _NOT_NAMES or found.root not in tokens:
            continue
        name = whole_name(found)
        span = prose.to_source(clause.sentence.place(name[0], name[-1]))
        entities.append(Entity(text=name.text, type="PERSON" if found.label_ == "PER" else found.label_, span=span))
    return entities
