"""Each date of a claim: given by a source, at odds with one, or absent. Stance models accept a changed year."""

from collections.abc import Iterator
from dataclasses import replace

from factaudit.entail.checks.dateline import NEAR_YEARS, day_of_the_report, year_of_page, year_of_the_report
from factaudit.entail.checks.scene import Check, Scene, likeliest
from factaudit.entail.passages import Passage
from factaudit.text.dates import Date, dates_agree
from factaudit.text.grammar import grammar, pattern

_LEAST_FIT = 0.35
_PARTS = ("year", "month", "day")


def check_dates(scene: Scene) -> Iterator[Check]:
    target = scene.target
    for date in target.dates:
        if _is_a_bound(date, target.text, target.language):
            continue  # "before 1900" follows from 1871
        if date.year or date.month:
            yield from _check_absolute(scene, date)
        if scene.close and (check := _check_relative(scene, date)):
            yield check


def _is_a_bound(date: Date, text: str, language: str) -> bool:
    return not date.day and bool(pattern(language, "evidence", "opens_a_bound").search(text[: date.span[0]][-30:]))


def _check_absolute(scene: Scene, date: Date) -> Iterator[Check]:
    agreeing = [(passage, one) for passage in scene.nearby() for one in passage.dates if _shares_a_part(date, one)]
    own_fit = max((scene.fit(date.span, passage, one.span) for passage, one in agreeing), default=0.0)
    rivals = [rival for passage in scene.nearby() for rival in _rivals(scene, date, passage) if rival.fit >= _LEAST_FIT]
    confirmed = {
        span for part, span in date.parts.items() if part in _PARTS and any(getattr(one, part) for _, one in agreeing)
    }
    if agreeing and _is_dated(scene, date, [one for _, one in agreeing]):
        best = max(agreeing, key=lambda pair: scene.fit(date.span, pair[0], pair[1].span))
        yield Check("date", "agrees", date.span, (best[0],), fit=own_fit)
    elif not _is_on_the_pages(scene, date):
        yield Check("date", "absent", date.span)
        rivals = [rival for rival in rivals if rival.span not in confirmed or rival.fit > own_fit + 0.45]
        yield from likeliest(
            [*rivals, *filter(None, [year_of_the_report(scene, date) or day_of_the_report(scene, date)])]
        )
        return
    if not any(grammar(one.language, "sums").words("corrects").search(one.text) for one, _ in agreeing):
        yield from likeliest(replace(rival, vetoes=False) for rival in rivals if rival.fit >= max(0.9, own_fit + 0.45))


def _is_on_the_pages(scene: Scene, date: Date) -> bool:
    written = scene.target.terms_of([scene.target.at(date.span)])
    for page in scene.sources:
        passages = [page.title, *(page.passages[n] for term in written for n in page.holding.get(term, ())[:30])]
        if not date.year and not date.day and any(passage.terms >= written for passage in passages):
            return True
        stated = [one for passage in (*passages, *page.passages[:3]) for one in passage.dates]
        if _is_dated(scene, date, [one for one in stated if dates_agree(date, one)]):
            return True
        is_short_year = str(date.year)[2:] in page.terms and any(passage.row for passage in page.passages[:200])
        if date.year and not date.month and (str(date.year) in page.terms or is_short_year):
            return True
    return False


def _shares_a_part(claimed: Date, stated: Date) -> bool:
    return dates_agree(claimed, stated) and any(getattr(claimed, part) and _part(stated, part) for part in _PARTS)


def _is_dated(scene: Scene, claimed: Date, agreeing: list[Date]) -> bool:
    """The day and the year may be given apart: a report says "on 3 May", and has its year in the dateline."""
    known = {page.page.date.year for page in scene.sources if page.page.date}
    if scene.own_sources and scene.target.today:
        known.add(scene.target.today.year)
    return all(
        any(_part(date, part) == wanted for date in agreeing)
        or (part == "year" and wanted in known and not _has_year(scene))
        for part in _PARTS
        if (wanted := getattr(claimed, part))
    )


def _has_year(scene: Scene) -> bool:
    return any(date.year for passage in scene.close[:1] for date in passage.dates)


def _part(date: Date, part: str) -> int | None:
    """As written, else as resolved from the page's date."""
    ends = {getattr(end, part) for end in date.period or ()}
    known: int | None = getattr(date, part) or (ends.pop() if len(ends) == 1 else None)
    return known


def _rivals(scene: Scene, claimed: Date, passage: Passage) -> Iterator[Check]:
    target = scene.target
    for stated in () if passage.row else passage.dates:
        shared = [part for part in _PARTS if getattr(claimed, part) and getattr(stated, part)]
        differing = [part for part in shared if getattr(claimed, part) != getattr(stated, part)]
        same_day = differing == ["year"] and len(shared) == 3
        taken = any(
            own is not claimed and own.parts.keys() >= set(differing) and dates_agree(own, stated)
            for own in target.dates
        )
        # The day of a report is not the day of its event.
        if not differing or ((taken or passage.dateline) and not same_day):
            continue
        if _is_a_bound(stated, passage.text, passage.language):
            continue
        near = abs((claimed.year or 0) - (stated.year or 0)) <= NEAR_YEARS or "year" not in differing
        fit = scene.fit(claimed.span, passage, stated.span) - 0.3 * (not near)
        clues = {
            "near": near,
            "page_year": "year" in differing and stated.year == year_of_page(scene),
        }
        named = tuple(name for name, holds in clues.items() if holds)
        if len(differing) == 1 and (new := _written(scene, claimed, passage, stated, differing[0])):
            same_weekday = claimed.weekday is not None and claimed.weekday == stated.weekday
            fit += 0.35 * (len(shared) - 1) + 0.3 * same_weekday + 0.2 * clues["page_year"]
            yield Check("date", "differs", claimed.parts[differing[0]], (passage,), new, fit=fit, clues=named)
        elif (
            claimed.parts.keys() - {"weekday"} <= stated.parts.keys()
            and passage.language == target.language
            and len(differing) > 1
        ):
            new = passage.text[slice(*stated.span)]
            yield Check("date", "differs", claimed.span, (passage,), new, fit=fit - 0.1, clues=named)


def _written(scene: Scene, claimed: Date, passage: Passage, stated: Date, part: str) -> str | None:
    """The source's year, month or day, as the claim would write it."""
    old, value = scene.target.at(claimed.parts[part]), getattr(stated, part)
    if part == "month" and not old[0].isdigit():
        names = grammar(scene.target.language, "sums").table["months"].split()
        return str(names[value - 1]) if names and 1 <= value <= 12 else None
    return str(value) if old.isdigit() else passage.text[slice(*stated.parts[part])]


def _check_relative(scene: Scene, date: Date) -> Check | None:
    """ "On Tuesday" or "last year", against the dates that the nearest passages give."""
    target = scene.target
    if not date.relative and date.weekday is None:
        return None
    stated = [(passage, one) for passage in scene.close[:3] for one in passage.dates if one.period]
    for passage, one in stated:
        if one.period == date.period and not (date.day or date.month):
            return Check("date", "agrees", date.span, (passage,), spelled=passage.text[slice(*one.span)])
    if date.weekday is None or any(one.weekday == date.weekday for passage in scene.nearby() for one in passage.dates):
        return None
    days = [(passage, one, one.period[0]) for passage, one in stated if one.period and one.period[0] == one.period[1]]
    days = [found for found in days if found[1].weekday is not None] or days
    if date.day or not days:
        return None
    names = grammar(target.language, "sums").table["weekdays"].split()
    passage, one, day = next((found for found in days if found[2].weekday() == date.weekday), days[0])
    working = f"{day} is a {day:%A}"
    if day.weekday() == date.weekday:
        return Check("date", "agrees", date.span, (passage,), working=working, spelled=passage.text[slice(*one.span)])
    is_plain = (
        (passage is scene.close[0] or (one.weekday is not None and passage.number < 3))
        and scene.hits[0].promise >= 0.8
        and len({found[2] for found in days if found[0] is passage}) == 1
    )
    new, fit = names[day.weekday()], scene.fit(date.span, passage, one.span)
    return Check(
        "date",
        "differs",
        date.parts["weekday"],
        (passage,),
        new,
        proven=is_plain and scene.own_sources,
        fit=fit,
        vetoes=False,
        working=working,
    )
