"""A news report seldom names the year of what it reports. Its dateline does."""

import datetime as dt

from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.passages import DATELINE_WITHIN, Passage
from factaudit.entail.search import Hit
from factaudit.text.dates import Date
from factaudit.text.grammar import pattern

NEAR_YEARS = 10
"""A year that is further off is seldom a slip of the pen."""
_LEAD = 3  # passages
_LEAST_COVERAGE = 0.35
_DAYS_OF_NEWS = 4
_MONTHS_OF_NEWS = 2  # before or after an event, in which a report of it is news


def year_of_the_report(scene: Scene, claimed: Date) -> Check | None:
    """Where the page reported the claim's event as news, in another year."""
    target, hit = scene.target, scene.hits[0]
    before = target.text[: claimed.span[0]]
    # In "the 2014 strike", the year belongs to something else than the sentence's event.
    dates_the_event = pattern(target.language, "evidence", "before_a_date").search(before) or before[-1:] in ("(", "")
    if not claimed.year or not (dates_the_event or claimed.month) or (found := _dateline(hit, claimed.month)) is None:
        return None
    passage, day = found
    old, news = claimed.parts["year"], _newsworthiness(scene, day.year)
    months_apart = abs(day.month - (claimed.month or day.month))
    if day.year == claimed.year or old[1] - old[0] != 4 or not news or months_apart > _MONTHS_OF_NEWS:
        return None
    reason = f"The source reported this as news in {day.year}, and the claim puts it in {claimed.year}."
    is_near = abs(day.year - claimed.year) <= NEAR_YEARS
    fit = 0.3 + news + 0.35 * (claimed.month == day.month)
    return Check(
        "dateline",
        "differs",
        old,
        (hit.passage, passage),
        str(day.year),
        fit=fit,
        reason=reason,
        note=f"That was in {day.year}.",
        clues=("page_year", *("near",) * is_near),
    )


def day_of_the_report(scene: Scene, claimed: Date) -> Check | None:
    """Where the claim's event is the page's news of another day in that month. News is not a week old."""
    if not claimed.day or (found := _dateline(scene.hits[0], claimed.month)) is None:
        return None
    passage, day = found
    news = _newsworthiness(scene, day.year) if (claimed.year or day.year, claimed.month) == (day.year, day.month) else 0
    if (
        not news
        or day.day - claimed.day < _DAYS_OF_NEWS
        or any(date.day for date in scene.hits[0].passage.dates if not scene.hits[0].passage.dateline)
    ):
        return None
    reason = f"The source reported this as news on {day}, and the claim puts it {day.day - claimed.day} days earlier."
    note = f"That was on {day:%B} {day.day}."
    passages = (scene.hits[0].passage, passage)
    return Check(
        "dateline",
        "differs",
        claimed.parts["day"],
        passages,
        str(day.day),
        fit=0.3 + news,
        reason=reason,
        note=note,
    )


def year_of_page(scene: Scene) -> int | None:
    found = _dateline(scene.hits[0], None)
    return found[1].year if found else None


def _dateline(hit: Hit, month: int | None) -> tuple[Passage, dt.date] | None:
    """A saved page has the dates of other stories too. One in the claim's month counts, else the last above the hit."""
    page = hit.source
    if page.page.date:
        return page.title, page.page.date
    found = [(passage, passage.dateline) for passage in page.passages[:DATELINE_WITHIN] if passage.dateline]
    ordered = [line for line in reversed(found) if line[0].number <= hit.passage.number] or found
    return next((line for line in ordered if line[1].month == month), ordered[0] if ordered else None)


def _newsworthiness(scene: Scene, year: int) -> float:
    """From 0 to 1: how far the page reports the claim's event as its news, and not as background."""
    target, page, passage = scene.target, scene.hits[0].source, scene.hits[0].passage
    looks_back = pattern(page.language, "evidence", "looks_back").search(passage.text)
    if looks_back or any((date.year or year) < year for date in passage.dates):
        return 0
    # A text of the same year knows what year it is: another one in it is background.
    covered = target.share_in(page.title.terms.union(*(one.terms for one in scene.close)))
    if (target.today and target.today.year == year) or covered < _LEAST_COVERAGE:
        return 0
    headings = [one for one in page.passages[: passage.number + 1] if one.text.startswith("#")]
    headlines = [page.title] if page.title.text else [*page.passages[:2], *headings[-1:]]
    return min(1.0, 2 * max(target.share_in(one.terms) for one in headlines) + 0.3 * (passage.number < _LEAD))
