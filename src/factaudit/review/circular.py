"""Copies of one report that pass as corroboration."""

from collections.abc import Mapping, Sequence

from factaudit.entail import Reading
from factaudit.report import Claim, Finding, Source, Span
from factaudit.text.grammar import pattern
from factaudit.text.prose import Prose
from factaudit.text.sites import site_of

COPIES_THAT_IMPRESS = 3
NEARBY_CHARACTERS = 300


def find_circular_reporting(
    claims: Sequence[Claim], readings: Mapping[str, Sequence[Reading]], sources: Mapping[str, Source], prose: Prose
) -> list[Finding]:
    """Flag a claim that rests on copies of one report, if it is the main one or the text counts them as several."""
    publishers: dict[str, set[str]] = {}
    for source in sources.values():
        publishers.setdefault(source.origin, set()).add(site_of(source.url) if source.url else source.id)
    if all(len(names) == 1 for names in publishers.values()):
        return []
    boasts = [
        prose.to_source(m.span()) for m in pattern(prose.language, "research", "corroboration").finditer(prose.text)
    ]
    backed = [(claim, found) for claim in claims if (found := _backers(readings.get(claim.id, ()), sources))]
    findings: dict[str, Finding] = {}
    for place, (claim, backers) in enumerate(sorted(backed, key=lambda pair: -pair[0].importance)):
        origin, copies = backers[0].origin, len(publishers[backers[0].origin])
        if copies == 1 or any(source.origin != origin or source.primary for source in backers):
            continue
        boast = next((span for span in boasts if _is_near(span, claim.span)), None)
        if boast or (place == 0 and copies >= COPIES_THAT_IMPRESS):
            findings.setdefault(origin, _finding(claim, backers[0], copies, boast))
    return list(findings.values())


def _backers(readings: Sequence[Reading], sources: Mapping[str, Source]) -> list[Source]:
    return [sources[reading.page.source_id] for reading in readings if reading.stance == "supports"]


def _is_near(one: Span, other: Span | None) -> bool:
    return other is not None and max(one[0] - other[1], other[0] - one[1]) <= NEARBY_CHARACTERS


def _finding(claim: Claim, source: Source, copies: int, boast: Span | None) -> Finding:
    return Finding(
        kind="circular_reporting",
        span=claim.span,
        related=[boast] if boast else [],
        claim=claim.id,
        source=source.id,
        message=f"The {copies} sources that carry this go back to one report, so they do not confirm one another.",
        suggestion="Credit that one report, or find a source with knowledge of its own.",
    )
