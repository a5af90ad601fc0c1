"""Is a study, a statistic or a quotation confirmed at first hand, and is there a better source than the cited one?"""

from collections.abc import Collection, Mapping, Sequence

from factaudit.report import Claim, Finding, Source

_NEEDS_FIRST_HAND = {"study": "study", "statistic": "statistic", "quote": "quotation"}
_CLEARLY_MORE_CREDIBLE = 0.2


def supporters(claim: Claim, sources: Mapping[str, Source]) -> list[Source]:
    """The best first."""
    found = {item.source: sources[item.source] for item in claim.evidence if item.stance == "supports"}
    return sorted(found.values(), key=lambda source: (not source.primary, -source.credibility))


def find_secondary_sourcing(
    claims: Sequence[Claim], sources: Mapping[str, Source], cited: Mapping[str, Collection[str]]
) -> list[Finding]:
    """`cited` gives, by claim, the sources that the text links to. Supplied evidence is the user's own choice."""
    findings = []
    for claim in claims:
        backing = supporters(claim, sources)
        if claim.verdict != "verified" or claim.kind not in _NEEDS_FIRST_HAND or not backing:
            continue
        noun, best = _NEEDS_FIRST_HAND[claim.kind], backing[0]
        linked = [source for source in backing if source.id in cited.get(claim.id, ())]
        better = bool(linked and best.url and _is_better(best, linked[0]))
        finding = Finding(
            kind="secondary_source",
            span=claim.span,
            claim=claim.id,
            source=best.id,
            message=f"Only secondary sources, such as {best.label}, confirm this {noun}.",
            suggestion=f"Cite {best.label} instead: {best.url}" if better else "Find the original, and cite that.",
        )
        if not any(source.primary or source.service is None for source in backing):
            findings.append(finding)
        elif better:
            finding.severity = "note"
            finding.message = f"A better source than {linked[0].label} confirms this {noun}."
            findings.append(finding)
    return findings


def _is_better(one: Source, other: Source) -> bool:
    return not other.primary and (one.primary or one.credibility >= other.credibility + _CLEARLY_MORE_CREDIBLE)
