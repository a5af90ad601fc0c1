"""A news report seldom names the year of what it reports. Its dateline does."""

import datetime as dt
import re

from factaudit.entail.passages import DATELINE_WITHIN, Passage
from factaudit.entail.premises import Premise
from factaudit.entail.target import Target
from factaudit.text.dates import Date
from factaudit.text.lexicon import pattern

_LEAD = 3  # passages
_LEAST_COVERAGE = 0.45


def find_dateline(premise: Premise, month: int | None) -> tuple[Passage, dt.date] | None:
    """The passage that dates the page, and that date. Where the date is metadata, the passage is the title.

    A saved page has the dates of other stories too. One in the claim's month counts, else the last above the hit.
    """
    page = premise.source
    if page.page.date:
        return page.title, page.page.date
    found = [(passage, passage.dateline) for passage in page.passages[:DATELINE_WITHIN] if passage.dateline]
    ordered = [line for line in reversed(found) if line[0].number <= premise.hit.passage.number] or found
    return next((line for line in ordered if line[1].month == month), ordered[0] if ordered else None)


def newsworthiness(target: Target, premise: Premise, year: int) -> float:
    """From 0 to 1: how far the page reports the claim's event as its news, and not as background."""
    page, passage = premise.source, premise.hit.passage
    if any(date.year not in (None, year) for date in passage.dates) or pattern(
        page.language, "evidence", "looks_back"
    ).search(passage.text):
        return 0
    # A text of the same year knows what year it is: another one in it is background.
    if (target.today and target.today.year == year) or premise.coverage(target) < _LEAST_COVERAGE:
        return 0
    headline = page.title if page.title.text else page.passages[0]
    return min(1.0, 2 * target.share_in(headline.terms) + 0.3 * (passage.number < _LEAD))


def dates_the_event(target: Target, date: Date) -> bool:
    """As "in 2014" and "(2014)" do. In "the 2014 strike", the year belongs to something else."""
    before = target.text[: date.span[0]]
    introduces = pattern(target.language, "evidence", "before_a_date").search(before)
    return bool(introduces or date.month or before.endswith("(")) or not before


def without_date(target: Target, date: Date) -> str:
    """The claim with that date and its preposition left out."""
    before, after = target.text[: date.span[0]], target.text[date.span[1] :]
    before = pattern(target.language, "evidence", "before_a_date").sub("", before)
    rest = re.sub(r"\s+(?=[\s,.)])", "", before + after).lstrip(",， ")
    return rest[:1].upper() + rest[1:]
