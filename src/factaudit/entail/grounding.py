"""No quote, no verdict: the one place that decides whether a quote stands in its source."""

import re
from collections.abc import Iterable, Mapping

from factaudit.report import DECISIVE, Claim, Evidence, Page, Stance

_NEEDED: dict[str, set[Stance]] = {
    "verified": {"supports"},
    "inaccurate": {"refutes"},
    "false": {"refutes"},
    "disputed": {"supports", "refutes"},
}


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


def enforce_quote_rule(claims: Iterable[Claim], pages: Mapping[str, Page]) -> None:
    """Drop each quote that is not in its source, and with it any verdict that is left without its quote."""
    for claim in claims:
        claim.evidence = grounded(claim.evidence, pages)
        if claim.verdict in DECISIVE and not _NEEDED[claim.verdict] <= {item.stance for item in claim.evidence}:
            claim.verdict, claim.truth, claim.correction, claim.edits = "unverifiable", 50, None, []
            claim.reason = "The passage given for its verdict is not in the source, so the verdict was dropped."
