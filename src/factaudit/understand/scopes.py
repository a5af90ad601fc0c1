"""The separate matters that one question can hide: proceedings, jurisdictions, methods, periods and subjects."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz import fuzz

from factaudit.report import Claim, Entity, Scope
from factaudit.text.dates import find_dates
from factaudit.text.lexicon import CAPITALISED, pattern
from factaudit.text.words import terms

KINDS = ("proceeding", "jurisdiction", "method", "period")
"""Where a text could be divided in several ways, the first of these that divides it is taken."""
NEARLY_IDENTICAL = 92


@dataclass(frozen=True)
class Marker:
    kind: str
    name: str


def scope_id(marker: Marker, subject: str, time: str, language: str) -> str:
    """The first 10 hex digits of the SHA-256 of kind, name, subject and time; names as their sorted stems."""
    name, about = (" ".join(sorted(set(terms(text, language)))) for text in (marker.name, subject))
    return "scope-" + hashlib.sha256("|".join((marker.kind, name, about, time)).encode()).hexdigest()[:10]


def find_scopes(claims: Sequence[Claim], language: str) -> list[Scope]:
    """The claims by matter, where they concern more than one. A claim that names none belongs to no scope."""
    for kind in KINDS:
        marked = [
            (marker, claim) for claim in claims if (marker := marker_of(kind, claim.text, claim.entities, language))
        ]
        groups = _grouped(marked, language)
        if len(groups) > 1 and (kind != "period" or _repeat_one_statement(groups, language)):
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


def marker_of(kind: str, text: str, names: Sequence[Entity], language: str) -> Marker | None:
    if kind == "period":
        years = {date.year for date in find_dates(text, language) if date.year}
        return Marker(kind, str(years.pop())) if len(years) == 1 else None
    cue = pattern(language, "scopes", kind)
    if kind == "jurisdiction":
        persons = {name.text for name in names if name.type == "PERSON"}
        places = [name.text for name in names] + re.findall(rf"(?<= ){CAPITALISED}", text)
        places = [place for place in places if cue.search(text.partition(place)[0][-20:])]
        places.sort(key=lambda place: (text.startswith(place), place in persons))
        name = next(iter(places), None) if pattern(language, "scopes", "regulated").search(text) else None
    else:
        named = next((name.text for name in names if cue.search(name.text)), None)
        name = named or max((found[0] for found in cue.finditer(text)), key=len, default=None)
    return Marker(kind, name.strip()) if name else None


def same_matter(one: Marker, other: Marker, language: str) -> bool:
    stems = [" ".join(sorted(terms(marker.name, language))) for marker in (one, other)]
    return one.kind == other.kind and fuzz.ratio(*stems) >= NEARLY_IDENTICAL


def subject_of(claims: Sequence[Claim]) -> str:
    return next((entity.context_match or entity.text for claim in claims[:1] for entity in claim.entities), "")


def time_of(claims: Sequence[Claim]) -> str:
    return min((date.resolved[:4] for claim in claims for date in claim.dates if date.resolved), default="")


def _grouped(marked: list[tuple[Marker, Claim]], language: str) -> dict[Marker, list[Claim]]:
    groups: dict[Marker, list[Claim]] = {}
    for marker, claim in marked:
        groups.setdefault(next((known for known in groups if same_matter(known, marker, language)), marker), []).append(
            claim
        )
    return groups


def _repeat_one_statement(groups: dict[Marker, list[Claim]], language: str) -> bool:
    """Two years make two periods only if the same thing is measured in both, not for two events of one history."""
    held = [{term for term in terms(own[0].text, language) if not term[0].isdigit()} for own in groups.values()]
    return any(len(one & other) >= 0.7 * max(len(one), len(other)) for one, other in combinations(held, 2))
