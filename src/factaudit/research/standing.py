"""Where the research on a claim stands: whether to go on, what else to read, and what a silence means."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from factaudit.entail.passages import index_page
from factaudit.report import Claim, Page, Source
from factaudit.text.words import terms

SHARED_PAGES = 4
SHARED_TERMS = 0.5
"""The share of a claim's terms that one passage of another claim's page must have, to be worth reading."""


@dataclass
class Searched:
    """The record of the web research on one claim."""

    worked: bool = False
    """Its main query was answered, no cap cut the research short, and not all that it found was unreadable."""
    found_coverage: bool = False
    """Some page that was found speaks of the claim, or names its subject."""
    gap: str | None = None
    """Why it was not searched for at all, or why nothing that was found could be read."""
    snippets: set[str] = field(default_factory=set)
    """The addresses of which only the snippet could be read."""


def is_settled(claim: Claim, sources: Mapping[str, Source]) -> bool:
    """One credible source may confirm a claim. To accuse it takes two, or one of the best."""
    stance = "supports" if claim.verdict == "verified" else "refutes"
    side = [sources[item.source] for item in claim.evidence if item.stance == stance]
    if claim.verdict == "verified":
        return any(source.credibility >= 0.5 for source in side)
    return len({source.origin for source in side}) > 1 or any(source.credibility >= 0.8 for source in side)


def pages_bearing_on(claim: Claim, pages: Iterable[Page], language: str) -> list[Page]:
    """The few that are worth a reader's time, by their words alone."""
    wanted, scored = set(terms(claim.text, language)), []
    for page in pages:
        holding = index_page(page, language).holding
        best = max(Counter(number for term in wanted for number in holding.get(term, ())).values(), default=0)
        if best >= max(2, SHARED_TERMS * len(wanted)):
            scored.append((best, page))
    return [page for _, page in sorted(scored, key=lambda entry: -entry[0])[:SHARED_PAGES]]


def share_subject(one: Claim, other: Claim, language: str) -> bool:
    """Whether one page is likely to speak of both: they have a name in common, or much of their wording."""
    ours, theirs = (set(terms(claim.text, language)) for claim in (one, other))
    names = [{entity.context_match or entity.text for entity in claim.entities} for claim in (one, other)]
    return bool(names[0] & names[1]) or len(ours & theirs) >= max(2, SHARED_TERMS * min(len(ours), len(theirs)))


def names_subject(claim: Claim, page: Page) -> bool:
    return any(entity.text in page.text for entity in claim.entities)
