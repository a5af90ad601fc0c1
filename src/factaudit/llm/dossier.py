"""What a language model is shown of a run: claims with their quoted evidence, conflicts and findings."""

from collections.abc import Iterator, Mapping

from factaudit.report import ACCUSING, Claim, Report, Source

_ARTICLE_CHARACTERS = 12_000
_MOST_QUOTES = 6
_MOST_OTHERS = 8


def dossier_of(report: Report, article: str) -> str:
    """The panel's brief. It leaves out the rules' verdict on the story, so that the members reach their own."""
    sources = {source.id: source for source in report.sources}
    in_conflict = {conflict.claim for conflict in report.conflicts}
    pillars = [claim for claim in report.claims if claim.pillar]
    others = [c for c in report.claims if not c.pillar and (c.verdict in ACCUSING or c.id in in_conflict)]
    shown = {claim.id: claim for claim in [*pillars, *others[:_MOST_OTHERS]]}
    weightiest = sorted(report.findings, key=lambda finding: ("error", "warning", "note").index(finding.severity))
    sections = {
        f"ARTICLE ({report.document.date or 'undated'})": [report.document.title or "", article[:_ARTICLE_CHARACTERS]],
        "PILLARS": [describe_claim(claim, sources) for claim in pillars],
        "OTHER CONTESTED CLAIMS": [describe_claim(claim, sources) for claim in others[:_MOST_OTHERS]],
        "CONFLICTS": [f"[{c.claim}] {c.kind}: {c.reason}" for c in report.conflicts if c.claim in shown],
        "FINDINGS": [f"{finding.kind}: {finding.message}" for finding in weightiest[:_MOST_OTHERS]],
    }
    return "\n\n".join("\n".join([name, *filter(None, lines)]) for name, lines in sections.items() if lines)


def describe_claim(claim: Claim, sources: Mapping[str, Source]) -> str:
    return "\n".join(_lines(claim, sources))


def describe_source(source: Source) -> str:
    traits = [source.label, str(source.date or "undated"), f"credibility {source.credibility}", source.origin]
    return ", ".join(traits + ["primary"] * source.primary)


def _lines(claim: Claim, sources: Mapping[str, Source]) -> Iterator[str]:
    yield f"[{claim.id}] {claim.text} (first reading: {claim.verdict})"
    if argument := claim.argument:
        yield f"  argument: {argument.subject} / {argument.action} / {argument.consequence or 'no consequence stated'}"
    if change := claim.change:
        yield f"  change ({change.verb}), from: {change.old or 'not stated'}; to: {change.new or 'not stated'}"
    # Each stance gets its share, so that many supporting copies cannot crowd out one refutation.
    for stance in ("refutes", "supports", "context"):
        for item in [item for item in claim.evidence if item.stance == stance][: _MOST_QUOTES // 2]:
            yield f"  {stance} ({describe_source(sources[item.source])}): {item.quote}"
