"""Where a source has another value in the slot of one of the claim's: the repairs worth trying."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factaudit.entail.dateline import dates_the_event, find_dateline, newsworthiness
from factaudit.entail.passages import Passage
from factaudit.entail.premises import Premise
from factaudit.entail.reading import Repair
from factaudit.entail.target import Target
from factaudit.entail.values import Value
from factaudit.models import Models, whole_name
from factaudit.report import Entity, Span
from factaudit.text.dates import Date, dates_agree
from factaudit.text.figures import Figure, comparable, compatible
from factaudit.text.words import terms, words

_NAME_KINDS = {"PERSON": "person", "PER": "person", "ORG": "body", "FAC": "body", "GPE": "place", "LOC": "place"}
_WINDOW = 70  # characters on each side of a value that make its slot
_MOST_PASSAGES = 60
_MONTHS_OF_NEWS = 2  # before or after an event, in which a report of it is news


@dataclass(frozen=True)
class Swap:
    value: Value
    repair: Repair
    passage: Passage
    fit: float
    """From 0 to about 2: how alike the words around the two values are."""
    by_dateline: bool = False
    """The new value is the year in which the page reported the event as news."""


class _Rival(NamedTuple):
    old: Span
    """In the claim."""
    new: Span
    """In the passage."""
    bonus: float = 0.0
    """What the pair adds to the fit, or takes from it."""
    worked_out: str | None = None
    """The value, where the passage gives only the figures that it follows from."""


def find_swaps(value: Value, target: Target, premise: Premise, models: Models, tolerance: float) -> list[Swap]:
    """The likeliest first. A name is taken from the premise alone; a figure or a date from anywhere on its page."""
    passages = list(premise.passages) if isinstance(value, Entity) else _nearest_passages(target, premise)
    swaps = []
    for passage in passages:
        if isinstance(value, Entity):
            rivals = _other_names(value, target, passage, models)
        elif isinstance(value, Date):
            rivals = _other_dates(value, target, passage)
        else:
            rivals = _other_figures(value, target, passage, tolerance)
        for old, new, bonus, worked_out in rivals:
            near = passage in premise.passages
            fit = _slot_likeness(target, old, passage, new) + 0.8 * target.share_in(passage.terms) + 0.15 * near + bonus
            replacement = worked_out or passage.text[slice(*new)]
            if passage.language == target.language or replacement.isdigit():
                repair = Repair(old, target.text[slice(*old)], _cased_like(replacement, value, old, new))
                swaps.append(Swap(value, repair, passage, fit))
    if isinstance(value, Date) and (dated := _year_of_the_page(value, target, premise)):
        swaps.append(dated)
    best = {swap.repair.new: swap for swap in sorted(swaps, key=lambda swap: swap.fit)}
    return sorted(best.values(), key=lambda swap: -swap.fit)


def _year_of_the_page(claimed: Date, target: Target, premise: Premise) -> Swap | None:
    if not claimed.year or not dates_the_event(target, claimed):
        return None
    if (found := find_dateline(premise, claimed.month)) is None:
        return None
    passage, dateline = found
    old, news = claimed.parts["year"], newsworthiness(target, premise, dateline.year)
    months_apart = abs(dateline.month - (claimed.month or dateline.month))
    if dateline.year == claimed.year or old[1] - old[0] != 4 or not news or months_apart > _MONTHS_OF_NEWS:
        return None
    repair = Repair(old, target.text[slice(*old)], str(dateline.year))
    fit = 0.3 + news + 0.35 * (claimed.month == dateline.month)
    return Swap(claimed, repair, passage, fit, by_dateline=True)


def _nearest_passages(target: Target, premise: Premise) -> list[Passage]:
    page, at = premise.source, premise.hit.passage.number
    sharing = {number for term in target.weights for number in page.holding.get(term, ())}
    nearest = sorted(sharing, key=lambda number: (-target.share_in(page.passages[number].terms), number))
    around = range(max(0, at - 3), min(len(page.passages), at + 3))
    numbers = {*nearest[:_MOST_PASSAGES], *around, *(passage.number for passage in premise.passages)}
    return [page.passages[number] for number in sorted(numbers)]


def _other_figures(claimed: Figure, target: Target, passage: Passage, tolerance: float) -> Iterator[_Rival]:
    shares = [stated for stated in passage.figures if stated.kind == "percent"]
    if claimed.kind == "points" and len(shares) == 2 and (gap := abs(shares[0].value - shares[1].value)).is_integer():
        yield _Rival(claimed.number_span, shares[0].number_span, 0.6, worked_out=f"{gap:.0f}")
        return
    for stated in passage.figures:
        # A value that the claim gives too has its own slot there.
        if not comparable(claimed, stated) or any(compatible(own, stated, tolerance) for own in target.figures):
            continue
        heads = [terms(figure.head or "", target.language) for figure in (claimed, stated)]
        bonus = 0.2 if claimed.unit else 0.0
        if all(heads):
            bonus += 0.4 if set(heads[0]) & set(heads[1]) else -0.3
        if claimed.unit == stated.unit:
            yield _Rival(claimed.number_span, stated.number_span, bonus)
        else:
            yield _Rival(claimed.span, stated.span, bonus)


def _other_dates(claimed: Date, target: Target, passage: Passage) -> Iterator[_Rival]:
    if passage.dateline:
        return  # the day of a report is not the day of its event
    for stated in passage.dates:
        shared = [part for part in ("year", "month", "day") if getattr(claimed, part) and getattr(stated, part)]
        differing = [part for part in shared if getattr(claimed, part) != getattr(stated, part)]
        taken = any(
            own is not claimed and own.parts.keys() >= set(differing) and dates_agree(own, stated)
            for own in target.dates
        )
        if not differing or (taken and len(shared) == 1):
            continue
        if len(differing) == 1:
            old, new = claimed.parts[differing[0]], stated.parts[differing[0]]
            if differing == ["year"] and new[1] - new[0] != 4:
                continue  # the "15" of "2014-15" would not read as a year
            if target.text[old[0]].isdigit() == passage.text[new[0]].isdigit():
                yield _Rival(old, new, 0.35 * (len(shared) - 1))
        elif claimed.parts.keys() - {"weekday"} <= stated.parts.keys():
            yield _Rival(claimed.span, stated.span, -0.3)


def _other_names(claimed: Entity, target: Target, passage: Passage, models: Models) -> Iterator[_Rival]:
    # A name with no span stands for a pronoun, and may be the wrong guess.
    if passage.language != target.language or claimed.span is None or claimed.type not in _NAME_KINDS:
        return
    start = target.text.index(claimed.text)
    old = start, start + len(claimed.text)
    for stated in models.parse(passage.text, passage.language).ents:
        name = whole_name(stated)
        new = name.start_char, name.end_char
        if stated.label_ not in _NAME_KINDS or set(terms(name.text, passage.language)) <= target.weights.keys():
            continue
        # The parser often mistakes the kind of a name that it has never seen, so the very same slot will do too.
        if _NAME_KINDS[stated.label_] == _NAME_KINDS[claimed.type] or _slot_likeness(target, old, passage, new) >= 0.7:
            yield _Rival(old, new)


def _slot_likeness(target: Target, old: Span, passage: Passage, new: Span) -> float:
    """Shared terms around the two values, the nearer the better, and the very same word on either side."""
    claim_sides, passage_sides = _sides(target.text, old), _sides(passage.text, new)
    claimed, stated = _nearness(claim_sides, target.language), _nearness(passage_sides, passage.language)
    shared = sum((weight * stated.get(term, 0)) ** 0.5 for term, weight in claimed.items())
    same_before = words(claim_sides[0])[-1:] == words(passage_sides[0])[-1:]
    same_after = words(claim_sides[1])[:1] == words(passage_sides[1])[:1]
    return float(0.8 * shared / (sum(claimed.values()) or 1) + 0.12 * (same_before + same_after))


def _sides(text: str, span: Span) -> tuple[str, str]:
    return text[max(0, span[0] - _WINDOW) : span[0]], text[span[1] : span[1] + _WINDOW]


def _nearness(sides: tuple[str, str], language: str) -> dict[str, float]:
    near: dict[str, float] = {}
    for outward in (terms(sides[0], language)[::-1], terms(sides[1], language)):
        for distance, term in enumerate(outward, 1):
            near[term] = max(near.get(term, 0), 1 / distance)
    return near


def _cased_like(replacement: str, value: Value, old: Span, new: Span) -> str:
    """A number word has a capital only at the start of a sentence."""
    if not isinstance(value, Figure) or not replacement[1:].islower():
        return replacement
    if old[0] == 0:
        return replacement[0].upper() + replacement[1:]
    return replacement.lower() if new[0] == 0 else replacement
