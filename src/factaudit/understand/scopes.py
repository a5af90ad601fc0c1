"""The separate matters that one question can hide: proceedings, methods, jurisdictions, periods and conditions."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import combinations

from factaudit.report import Claim, Scope
from factaudit.text.grammar import pattern
from factaudit.text.words import terms
from factaudit.understand.scope_words import KINDS, NAMED_KINDS, Marker, markers_in, same_matter

Clash = Callable[[str, str], bool]
"""Whether two statements cannot both hold."""

_SAME_WORDING, _LIKE_WORDING = 0.7, 0.5


def scope_id(marker: Marker, subject: str, time: str, language: str) -> str:
    """The first 10 hex digits of the SHA-256 of kind, name, subject and time; names as their sorted stems."""
    name, about = (" ".join(sorted(set(terms(text, language)))) or text.lower() for text in (marker.name, subject))
    return "scope-" + hashlib.sha256("|".join((marker.kind, name, about, time)).encode()).hexdigest()[:10]


def find_scopes(claims: Sequence[Claim], language: str, clash: Clash | None = None) -> list[Scope]:
    """The claims by matter, where they concern more than one. A claim that names none belongs to no scope."""
    for kind in KINDS:
        groups = _grouped(claims, kind, language)
        if len(groups) > 1 and _are_separate(groups, language, clash):
            subject = subject_of(claims)
            return [
                Scope(
                    id=scope_id(marker, subject, time_of(own), language),
                    name=marker.name,
                    kind=kind,
                    claims=[claim.id for claim in own],
                )
                for marker, own in groups.items()
            ]
    return []


def own_markers(found: Sequence[Sequence[Marker]], language: str) -> list[Marker | None]:
    """Of each statement's markers, the likeliest one that not all the statements have."""

    def is_common(marker: Marker) -> bool:
        return all(any(same_matter(marker, other, language) for other in others) for others in found)

    return [next((marker for marker in markers if not is_common(marker)), None) for markers in found]


def subject_of(claims: Sequence[Claim]) -> str:
    return next((entity.context_match or entity.text for claim in claims[:1] for entity in claim.entities), "")


def time_of(claims: Sequence[Claim]) -> str:
    return min((date.resolved[:4] for claim in claims for date in claim.dates if date.resolved), default="")


def _grouped(claims: Sequence[Claim], kind: str, language: str) -> dict[Marker, list[Claim]]:
    markers = own_markers([markers_in(claim.text, kind, claim.entities, language) for claim in claims], language)
    groups: dict[Marker, list[Claim]] = {}
    for marker, claim in zip(markers, claims, strict=True):
        if marker:
            known = next((known for known in groups if same_matter(known, marker, language)), marker)
            groups.setdefault(known, []).append(claim)
    return groups


def _are_separate(groups: dict[Marker, list[Claim]], language: str, clash: Clash | None) -> bool:
    """Two named courts or methods are two matters. Two places or years may be just two steps of one history.

    They are matters where they are about the law, or where each has its own answer to the same question.
    """
    kind, texts = next(iter(groups)).kind, [own[0].text for own in groups.values()]
    specific = sum(marker.is_specific for marker in groups)
    firsts = [own[0] for own in groups.values()]
    if kind in NAMED_KINDS and (specific > 1 or (specific and _evidence_divides(firsts))):
        return True
    if kind == "jurisdiction":
        regulated = sum(bool(pattern(language, "scopes", "regulated").search(text)) for text in texts)
        if regulated > 1:
            return True
        if specific < 2 and not regulated:
            return False
    bare = [" ".join(text.replace(marker.name, "").split()) for marker, text in zip(groups, texts, strict=True)]
    pairs = [(one, other, _shared_wording(one, other, language)) for one, other in combinations(bare, 2)]
    if kind == "condition":  # any phrase may look like one, so both signs are needed
        return any(shared >= _LIKE_WORDING and clash and clash(one, other) for one, other, shared in pairs)
    if all(one == other for one, other, _ in pairs):
        return _evidence_divides(firsts)
    return any(shared >= _SAME_WORDING or (shared and clash and clash(one, other)) for one, other, shared in pairs)


def _evidence_divides(claims: Sequence[Claim]) -> bool:
    """Whether they got different verdicts, or got them from different sources."""
    answers = {(one.verdict, *(item.source for item in one.evidence[:1] if item.stance != "context")) for one in claims}
    return len(answers) > 1


def _shared_wording(one: str, other: str, language: str) -> float:
    ours, theirs = ({term for term in terms(text, language) if not term[0].isdigit()} for text in (one, other))
    return len(ours & theirs) / max(len(ours), len(theirs), 1)
