"""The quote rule, applied to what a language model says that it copied."""

from collections.abc import Iterable

from factaudit.entail import find_verbatim
from factaudit.report import Page, Span
from factaudit.text.prose import Prose

SHORTEST = 12
"""Bytes in a quote. Less stands in any page, and proves nothing."""


def locate_quote(quote: str, pages: Iterable[Page]) -> tuple[Page, str] | None:
    """The first page that has `quote`, and its own characters. Quotation marks around the whole do not count."""
    bare = quote.strip().strip('"“”„«»')
    if len(bare.encode(errors="replace")) < SHORTEST:
        return None
    return next(((page, found) for page in pages if (found := find_verbatim(bare, page))), None)


def locate_span(quote: str, prose: Prose) -> Span | None:
    """Where `quote` stands in `document.text`."""
    if (found := locate_quote(quote, [Page(text=prose.text)])) is None:
        return None
    start = prose.text.index(found[1])
    return prose.to_source((start, start + len(found[1])))
