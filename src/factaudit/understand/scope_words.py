"""The words of a statement that say which matter it is about: a court, a way of measuring, a place, a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from factaudit.report import Entity, Span, overlaps
from factaudit.text.dates import find_dates
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import CAPITALISED, word_set
from factaudit.text.words import terms

KINDS = ("proceeding", "method", "jurisdiction", "period", "condition")
"""Where a text could be divided in several ways, the first of these that divides it is taken."""
NAMED_KINDS = ("proceeding", "method")
"""Two of these are two matters, whatever is said of them."""
NEARLY_IDENTICAL = 92

_PLACES = ("GPE", "LOC")
_WORD_BEFORE = re.compile(r"(?<![\w'’-])([A-Za-zÄÖÜäöüß][\wß-]*) $")
_OPENING = r"(?:^|[,;] (?:(?:and|but|yet|while|whereas|(?:al)?though) )?)"
_LOOK_BACK = 40  # characters


@dataclass(frozen=True)
class Marker:
    kind: str
    name: str
    span: Span = field(default=(0, 0), compare=False)
    is_specific: bool = field(default=False, compare=False)
    """It names one matter, as "the civil case" does. "The trial" and "the court" may well be the same one."""


def markers_in(text: str, kind: str, names: Sequence[Entity], language: str) -> list[Marker]:
    """The likeliest first."""
    find = {"period": _times, "jurisdiction": _places, "condition": _conditions}.get(kind, _qualified_nouns)
    kept: list[Marker] = []
    for marker in find(text, kind, names, language):
        if not any(overlaps(marker.span, other.span) for other in kept):
            kept.append(marker)
    return kept


def same_matter(one: Marker, other: Marker, language: str) -> bool:
    stems = [" ".join(sorted(terms(marker.name, language))) or marker.name.lower() for marker in (one, other)]
    if any(map(str.isdigit, stems[0])):
        return stems[0] == stems[1]
    return one.kind == other.kind and fuzz.ratio(*stems) >= NEARLY_IDENTICAL


def _qualified_nouns(text: str, kind: str, names: Sequence[Entity], language: str) -> list[Marker]:
    found = []
    for noun in pattern(language, "scopes", kind).finditer(text):
        start, end = noun.span()
        if name := next((span for span in _spans_of(names, text) if span[0] <= start and end <= span[1]), None):
            start, end = name
        elif (word := _WORD_BEFORE.search(text, max(0, start - _LOOK_BACK), start)) and _qualifies(word[1], language):
            start = word.start()
        is_specific = (start, end) != noun.span() or bool(pattern(language, "scopes", "specific").search(noun[0]))
        found.append(Marker(kind, text[start:end], (start, end), is_specific))
    if verbs := "|".join(sorted(word_set(language, "scopes", f"{kind}_verbs"))):
        for subject in re.finditer(rf"{_OPENING}(?:[Tt]he |[Aa]n? )?(?P<name>[\w-]+(?: [\w-]+)??) (?:{verbs})\b", text):
            if all(_qualifies(word, language) for word in subject["name"].split()):
                found.append(Marker(kind, subject["name"], subject.span("name")))
    return sorted(found, key=lambda marker: (not marker.is_specific, marker.name[1:].islower(), -len(marker.name)))


def _qualifies(word: str, language: str) -> bool:
    joints = word_set(language, "grammar", "contrast") | word_set(language, "scopes", "each")
    return bool(terms(word, language)) and word.lower() not in joints


def _places(text: str, kind: str, names: Sequence[Entity], language: str) -> list[Marker]:
    """The parser takes many a place that it does not know for a firm or a person, so the words before it count most."""
    known = _spans_of([name for name in names if name.type in _PLACES], text)
    people = _spans_of([name for name in names if name.type == "PERSON" and " " in name.text], text)
    named = [*_spans_of(names, text), *(run.span() for run in re.finditer(rf"(?<= ){CAPITALISED}", text))]
    preposition = pattern(language, "scopes", "in_place")
    placed = [span for span in named if preposition.search(text[max(0, span[0] - _LOOK_BACK) : span[0]])]
    levels = [level.span() for level in pattern(language, "scopes", "levels_of_law").finditer(text)]
    subjects = [found.span("name") for found in pattern(language, "scopes", "subject").finditer(text)]
    others = [span for span in subjects if terms(text[slice(*span)], language)]
    others = [span for span in others if not any(overlaps(span, one) for one in people)]
    dates = [date.span for date in find_dates(text, language)]
    return [
        Marker(kind, text[slice(*span)], span, is_specific=span in (*placed, *levels, *known))
        for span in (*placed, *levels, *known, *others)
        if not any(overlaps(span, date) for date in dates)
    ]


def _times(text: str, kind: str, names: Sequence[Entity], language: str) -> Iterator[Marker]:
    spans = [found.span() for found in pattern(language, "scopes", "period").finditer(text)]
    spans += [date.span for date in find_dates(text, language)]
    for span in sorted(spans, key=lambda span: span[0] - span[1]):
        yield Marker(kind, text[slice(*span)], span)


def _conditions(text: str, kind: str, names: Sequence[Entity], language: str) -> Iterator[Marker]:
    for found in pattern(language, "scopes", "condition").finditer(text):
        yield Marker(kind, found[0], found.span())


def _spans_of(names: Sequence[Entity], text: str) -> list[Span]:
    return [found.span() for name in names for found in re.finditer(re.escape(name.text), text)]
