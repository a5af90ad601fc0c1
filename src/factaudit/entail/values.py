"""Figures, dates and names, compared in code. Stance models often accept a changed year or count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.premises import Premise
from factaudit.entail.reconcile import derived_figures
from factaudit.entail.target import Target
from factaudit.report import Entity
from factaudit.text.dates import Date, dates_agree
from factaudit.text.figures import Figure, agrees
from factaudit.text.lexicon import pattern
from factaudit.text.units import dimension
from factaudit.text.words import terms

Value = Figure | Date | Entity

_COUNTABLE = 12  # a spelled count up to this may have been counted off a list in the source


@dataclass(frozen=True)
class Gaps:
    """The claim's values that the evidence does not give."""

    in_premise: list[Value]
    in_evidence: list[Value]
    """In no page at all."""


def find_gaps(target: Target, premise: Premise, pages: Sequence[IndexedPage], tolerance: float) -> Gaps:
    values: list[Value] = [*target.figures, *filter(is_absolute, target.dates), *target.names]
    own = [premise.source.title, *premise.passages]
    in_premise = [
        value
        for value in values
        if not any(_is_given(form, own, target, tolerance) for form in _forms_of(value, target))
        and not _follows_from(value, own, tolerance)
    ]
    in_evidence = [
        value for value in in_premise if not any(_is_in_page(value, page, target, tolerance) for page in pages)
    ]
    return Gaps(in_premise, in_evidence)


def must_be_given(value: Value, target: Target) -> bool:
    """Whether a claim cannot count as verified while no source gives this value."""
    if isinstance(value, Entity):
        return False
    if pattern(target.language, "evidence", "opens_a_bound").search(target.text[: value.span[0]][-30:]):
        return False  # "before 1900" follows from 1871
    if isinstance(value, Date):
        return True
    return not (value.spelled and (value.kind in ("ordinal", "percent") or value.value <= _COUNTABLE))


def wording(value: Value, target: Target) -> str:
    return value.text if isinstance(value, Entity) else target.text[slice(*value.span)]


def _forms_of(value: Value, target: Target) -> list[Value]:
    """The value, and the claim's own conversions of it: "9 miles (14 km)"."""
    if not isinstance(value, Figure):
        return [value]
    return [value, *(other for other in target.figures if other.unit != value.unit and agrees(value, other))]


def is_absolute(date: Date) -> bool:
    return bool(date.year or date.month)


def _is_in_page(value: Value, page: IndexedPage, target: Target, tolerance: float) -> bool:
    if isinstance(value, Date) and (written := page.page.date) and value.year == written.year and not value.month:
        return True
    passages = [page.title, *page.passages]
    if isinstance(value, Figure):
        # A long page has most small numbers somewhere. One counts only beside another of the claim's words.
        beside = frozenset(term for term in target.weights if not term[0].isdigit())
        passages = [p for p in passages if p.language != target.language or p.terms & beside or _is_rare(value)]
    return _is_given(value, passages, target, tolerance)


def _is_rare(figure: Figure) -> bool:
    return figure.value / figure.step >= 100


def _is_given(value: Value, passages: Sequence[Passage], target: Target, tolerance: float) -> bool:
    if isinstance(value, Entity):
        return is_named(value, passages, target.language)
    if isinstance(value, Date):
        month_alone = not value.year and not value.day and terms(wording(value, target), target.language)
        if month_alone and any(passage.terms.issuperset(month_alone) for passage in passages):
            return True
        return _is_dated(value, [date for passage in passages for date in passage.dates])
    return any(
        any(agrees(value, stated, tolerance) or _same_number(value, stated) for stated in passage.figures)
        or _has_bare_digits(passage, value, target)
        for passage in passages
    )


def _has_bare_digits(passage: Passage, figure: Figure, target: Target) -> bool:
    """The same digits, where the source's own were not read as a figure: in a name, a score or a date."""
    digits = terms(target.text[slice(*figure.number_span)], target.language)
    if figure.spelled or not digits or not passage.terms.issuperset(digits):
        return False
    return not any(digits[0] in terms(passage.text[slice(*other.span)], passage.language) for other in passage.figures)


def _same_number(claimed: Figure, stated: Figure) -> bool:
    """One of the two leaves out the unit, or writes as an ordinal what the other counts."""
    units = {claimed.unit, stated.unit}
    unsaid = None in units or ("degree" in units and "temperature" in map(dimension, units))
    return unsaid and claimed.value in (stated.value, stated.upper)


def _is_dated(claimed: Date, stated: list[Date]) -> bool:
    """The day and the year may be given apart: a report says "on 3 May", and has its year in the dateline."""
    agreeing = [date for date in stated if dates_agree(claimed, date)]
    return all(
        any(_part(date, part) == wanted for date in agreeing)
        for part in ("year", "month", "day")
        if (wanted := getattr(claimed, part))
    )


def _part(date: Date, part: str) -> int | None:
    """As written, else as resolved from the page's date."""
    ends = {getattr(end, part) for end in date.period or ()}
    known: int | None = getattr(date, part) or (ends.pop() if len(ends) == 1 else None)
    return known


def is_named(name: Entity, passages: Sequence[Passage], language: str) -> bool:
    parts = terms(name.text, language)
    held = frozenset().union(*(passage.terms for passage in passages))
    if any(passage.language != language for passage in passages) or all(part in held for part in parts):
        return True
    if name.type in ("GPE", "NORP") and any(_share_a_root(part, term) for part in parts[-1:] for term in held):
        return True
    if name.type == "PERSON":
        return parts[-1] in held
    initials = "".join(word[0] for word in name.text.split() if word[0].isupper()).lower()
    return (len(initials) > 1 and initials in held) or sum(part in held for part in parts) > len(parts) / 2


def _share_a_root(one: str, other: str) -> bool:
    """As a country and its people do: "Kenya" and "Kenyan"."""
    return min(len(one), len(other)) >= 5 and (one.startswith(other) or other.startswith(one))


def _follows_from(value: Value, passages: Iterable[Passage], tolerance: float) -> bool:
    return isinstance(value, Figure) and any(agrees(value, result, tolerance) for result in derived_figures(passages))
