"""A news report seldom names the year of what it reports. Its dateline does."""

import re

from factaudit.entail.passages import IndexedPage, Passage
from factaudit.entail.premises import Premise
from factaudit.entail.target import Target
from factaudit.text.dates import Date
from factaudit.text.lexicon import pattern

_WITHIN = 150  # passages; a saved page can open with many lines of menu
_MOST_TERMS = 12
_LEAD = 3


def find_dateline(page: IndexedPage) -> tuple[Passage, int] | None:
    """The passage that dates the page, and its year. Where the date is metadata, that passage is the title."""
    if page.page.date:
        return page.title, page.page.date.year
    for passage in page.passages[:_WITHIN]:
        if is_dateline(passage) and len(years := {date.year for date in passage.dates if date.year and date.day}) == 1:
            return passage, years.pop()
    return None


def is_dateline(passage: Passage) -> bool:
    """A short line that is no sentence, with one whole date. Two would be a range, as an archive's banner has."""
    if (
        len(passage.terms) > _MOST_TERMS
        or passage.text.endswith((".", "。"))
        or not any(map(str.isdigit, passage.text))
    ):
        return False
    whole = [date for date in passage.dates if date.year and date.day]
    return len(whole) == 1 or (
        len(whole) > 1 and bool(pattern(passage.language, "evidence", "published").search(passage.text))
    )


def newsworthiness(target: Target, premise: Premise, year: int) -> float:
    """From 0 to 1: how far the page reports the claim's event as its news, and not as background."""
    page, passage = premise.source, premise.hit.passage
    if any(date.year not in (None, year) for date in passage.dates) or pattern(
        page.language, "evidence", "looks_back"
    ).search(passage.text):
        return 0
    headline = page.title if page.title.text else page.passages[0]
    return min(1.0, 2 * target.share_in(headline.terms) + 0.3 * (passage.number < _LEAD))


def without_date(target: Target, date: Date) -> str:
    """The claim with that date and its preposition left out."""
    before, after = target.text[: date.span[0]], target.text[date.span[1] :]
    before = pattern(target.language, "evidence", "before_a_date").sub("", before)
    rest = re.sub(r"\s+(?=[\s,.)])", "", before + after).lstrip(",， ")
    return rest[:1].upper() + rest[1:]
