"""The quote rule, applied to what a language model says that it copied."""

import re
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
    return next(((page, found) for page in pages if (found := as_in_page(bare, page))), None)


def as_in_page(quote: str, page: Page) -> str | None:
    """A model often straightens quotation marks and dashes as it copies."""
    if found := find_verbatim(quote, page):
        return found
    marks = ("'‘’‚", '"“”„«»', "-‐‑–—−")
    loose = "".join(
        next((f"[{own}]" for own in marks if one in own), re.escape(one)) for one in " ".join(quote.split())
    )
    match = re.search(loose.replace("\\ ", r"\s+"), page.text) if loose else None
    return match[0] if match else None


def locate_span(quote: str, prose: Prose) -> Span | None:
    """Where `quote` stands in `document.text`."""
    if (found := locate_quote(quote, [Page(text=prose.text)])) is None:
        return None
    start = prose.text.index(found[1])
    return prose.to_source((start, start + len(found[1])))
