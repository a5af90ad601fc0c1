"""From pages to the report's sources: which may be used, how credible each is, and which count as one."""

from collections.abc import Iterable

from factaudit.report import Document, Page, Source
from factaudit.research.credibility import OutsideRatings, is_listed, rate
from factaudit.research.independence import is_same_text, is_taken_from, origins_of
from factaudit.settings import Settings
from factaudit.text.sites import address_of

SHORTEST_OWN_TEXT = 200
"""Characters. A page that says the same as a mere claim is evidence for it, not a copy of it."""


def weigh(pages: Iterable[Page], settings: Settings, outside: OutsideRatings | None = None) -> list[Source]:
    """One source for each different page, in order. Origins hold among these pages, so pass all of a run's at once."""
    distinct = list({page.source_id: page for page in pages}.values())
    sources = []
    for page, origin in zip(distinct, origins_of(distinct), strict=True):
        rating = rate(page, settings, outside)
        sources.append(
            Source(
                id=page.source_id,
                url=page.url,
                title=page.title,
                date=page.date,
                sha256=page.sha256,
                credibility=rating.credibility,
                credibility_reason=rating.reason,
                primary=rating.primary,
                origin=origin,
                name=page.id,
                service=page.service,
                snippet_only=page.snippet_only,
                rating=page.rating,
            )
        )
    return sources


def is_admissible(page: Page, document: Document, settings: Settings) -> bool:
    """False for a page dated after `as_of`, one on a blocked domain, and a found page that is the text itself."""
    if settings.as_of and page.date and page.date > settings.as_of:
        return False
    if page.url and settings.blocked and is_listed(page.url, settings.blocked):
        return False
    return page.supplied or not _is_the_text(page, document)


def _is_the_text(page: Page, document: Document) -> bool:
    if page.url and document.url and address_of(page.url) == address_of(document.url):
        return True
    if len(document.text) < SHORTEST_OWN_TEXT:
        return False
    return is_same_text(page.text, document.text) or (page.snippet_only and is_taken_from(page.text, document.text))
