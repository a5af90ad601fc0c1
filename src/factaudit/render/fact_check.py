"""The flat fact-check file that a drafting pipeline reads to decide on its next revision."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from factaudit.render import wording
from factaudit.render.inert import one_or_array
from factaudit.report import ACCUSING, DECISIVE, Claim, Report, Source, overlaps

_COUNTED = ("verified", "inaccurate", "unverifiable", "false", "disputed", "not_checked", "opinion")


def write(reports: Sequence[Report]) -> str:
    return one_or_array([_fact_check(report) for report in reports])


def _fact_check(report: Report) -> dict[str, object]:
    verdicts = Counter[str](claim.verdict for claim in report.claims)
    sources = {source.id: source for source in report.sources}
    issues = _issues(report)
    return {
        "draft_version": sha256(report.document.text.encode(errors="replace")).hexdigest()[:12],
        "checked_at": report.checked_at.isoformat(),
        "total_claims": len(report.claims),
        **{verdict: verdicts[verdict] for verdict in _COUNTED},
        "localization": sum(finding.kind == "localization" for finding in report.findings),
        "pass": report.verdict is not None and wording.badge(report.verdict).tone == "good",
        "claims": [
            _claim(claim, report, issues[claim.id], _deciding_source(claim, sources)) for claim in report.claims
        ],
        "findings": [
            finding.model_dump(include={"kind", "severity", "span", "message", "suggestion", "waiver"})
            for finding in report.findings
        ],
        "decisions": report.decisions.model_dump(),
        "reference_list": [reference.model_dump() for reference in report.references],
    }


def _issues(report: Report) -> dict[str, list[str]]:
    """By claim, why it is in doubt, and the findings that name it or begin inside it."""
    issues = {
        claim.id: [claim.reason] if claim.reason and claim.verdict not in ("verified", "opinion") else []
        for claim in report.claims
    }
    placed = sorted((claim.span, claim.id) for claim in report.claims if claim.span)
    for finding in report.findings:
        claim_id = finding.claim
        if not claim_id and finding.span and (after := bisect_right(placed, finding.span[0], key=lambda at: at[0][0])):
            span, nearest = placed[after - 1]
            claim_id = nearest if overlaps(span, finding.span) else None
        if claim_id in issues:
            issues[claim_id].append(finding.message)
    return issues


def _claim(claim: Claim, report: Report, issues: list[str], source: Source | None) -> dict[str, object]:
    return {
        "id": claim.id,
        "original_text": report.document.text[claim.span[0] : claim.span[1]] if claim.span else claim.text,
        "verdict": claim.verdict,
        "issues": issues,
        "correction": claim.correction,
        "source": source.label if source else None,
        "source_url": source.url if source else None,
    }


def _deciding_source(claim: Claim, sources: dict[str, Source]) -> Source | None:
    side = "refutes" if claim.verdict in ACCUSING else "supports"
    passages = sorted(claim.evidence, key=lambda passage: passage.stance != side)
    return sources.get(passages[0].source) if passages and claim.verdict in DECISIVE else None
