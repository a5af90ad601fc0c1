"""No quote, no verdict: the one place that decides whether a quote stands in its source."""

import re
from collections.abc import Iterable, Mapping

from factaudit.report import Evidence, Page


def find_verbatim(quote: str, page: Page) -> str | None:
    """The page's own characters for `quote`, which may differ from them in white space alone. None if it has none."""
    parts = quote.split()
    if not parts:
        return None
    for text in (page.text, page.title or ""):
        if quote.strip() in text:
            return quote.strip()
        if parts[0] in text and (found := re.search(r"\s+".join(map(re.escape, parts)), text)):
            return found[0]
    return None


def grounded(evidence: Iterable[Evidence], pages: Mapping[str, Page]) -> list[Evidence]:
    return [
        item.model_copy(update={"quote": quote})
        for item in evidence
        if item.source in pages and (quote := find_verbatim(item.quote, pages[item.source]))
    ]
