"""Does the cited page say what it is cited for?

The stance model often fails to see that a page supports a sentence, so its silence alone accuses nobody:
the page must contradict the claim, or lack one of its figures or much of its wording.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from factaudit.entail import Reading
from factaudit.entail.passages import IndexedPage, index_page
from factaudit.report import Claim, Finding, Page
from factaudit.review.citing import Citing
from factaudit.text.figures import find_figures, missing_from
from factaudit.text.grammar import pattern
from factaudit.text.words import terms

LEAST_OVERLAP = 0.5
"""The share of a claim's terms that a page's best few passages must hold, for the page perhaps to say the same."""
SURER_OVERLAP = 0.75
"""The share needed if the page is short, or the model confirmed the claim elsewhere: it then seldom misses support."""
_SHORT_PAGE = 8
_PASSAGES = 3
_LEANS_FOR = 0.4

Read = Callable[[Claim, Page], Reading | None]


def find_mismatches(cited: Sequence[tuple[Citing, Page]], read: Read, language: str) -> Iterator[Finding]:
    pages_of: defaultdict[str, set[str]] = defaultdict(set)
    for citing, page in cited:
        for claim in citing.claims:
            pages_of[claim.id].add(page.source_id)
    for citing, page in cited:
        readings = [(claim, read(claim, page)) for claim in citing.claims]
        if against := [(claim, reading) for claim, reading in readings if reading and reading.stance == "refutes"]:
            claim, reading = against[0]
            yield _finding(citing, claim, page, f"The cited page says otherwise: “{' … '.join(reading.quotes)}”")
        elif not page.snippet_only and not any(
            _may_say(citing, claim, index_page(page, language), reading, language, len(pages_of[claim.id]))
            for claim, reading in readings
        ):
            claim = citing.claims[-1]
            yield _finding(citing, claim, page, f"The cited page does not say this: “{claim.text}”")


def _may_say(
    citing: Citing, claim: Claim, page: IndexedPage, reading: Reading | None, language: str, sharing: int
) -> bool:
    """Where `sharing` pages are cited for one claim, each need bear out only its part."""
    if reading and (reading.stance == "supports" or reading.lean >= _LEANS_FOR):
        return True
    label = citing.link.label
    wording = claim.text if citing.states_it or not label else claim.text.replace(label, " ")
    if citing.states_it and len(terms(label, language)) >= 3:
        wording, sharing = label, 1
    if sharing == 1 and _lacks_a_figure(wording, page, language):
        return False
    surer = claim.verdict == "verified" or len(page.passages) <= _SHORT_PAGE
    if page.language != language:
        return reading is not None and (reading.lean > 0 or not surer)
    return overlap(wording, page, language) >= (SURER_OVERLAP if surer else LEAST_OVERLAP) / sharing


def overlap(wording: str, page: IndexedPage, language: str) -> float:
    for kind in ("according_to", "works", "reports"):
        wording = pattern(language, "citing", kind).sub(" ", wording)
    wanted = set(terms(wording, language))
    missing = wanted - page.title.terms
    for _ in range(_PASSAGES):
        near = {number for term in missing for number in page.holding.get(term, ())}
        missing = min((missing - page.passages[number].terms for number in sorted(near)), key=len, default=missing)
    return 1 - len(missing) / len(wanted) if wanted else 1.0


def _lacks_a_figure(wording: str, page: IndexedPage, language: str) -> bool:
    """Small counts and numbers in words are left out: a writer often gets them by counting."""
    claimed = [figure for figure in find_figures(wording, language) if not figure.spelled]
    claimed = [figure for figure in claimed if figure.kind in ("money", "percent", "measure") or figure.value > 12]
    stated = find_figures(page.page.text, page.language) if claimed else []
    numbers = {figure.value for figure in stated}  # a page may leave the unit unsaid
    return any(figure.value not in numbers for figure in missing_from(stated, claimed))


def _finding(citing: Citing, claim: Claim, page: Page, message: str) -> Finding:
    return Finding(
        kind="citation_mismatch",
        span=citing.span,
        related=[claim.span] if claim.span else [],
        claim=claim.id,
        source=page.source_id,
        message=message,
        suggestion="Cite a page that says it, or write what this one says.",
    )
