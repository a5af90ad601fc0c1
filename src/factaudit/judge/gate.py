"""May the draft be published? The rule behind `pass`, `fail` and `incomplete`, and the summary that explains it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from factaudit.report import Claim, ClaimVerdict, Finding, Report, Severity
from factaudit.settings import Settings

FAILING = ("false", "inaccurate", "disputed", "unverifiable")


def judge_draft(report: Report, fail_on: Severity = "error") -> None:
    """Set the verdict, its confidence and the summary."""
    counted = [claim for claim in report.claims if counts(claim)]
    claims, findings = blocking(report, fail_on)
    unchecked = [claim for claim in counted if claim.verdict == "not_checked"]
    missing = [*_unchecked(unchecked), *report.gaps]
    verified = [claim for claim in counted if claim.verdict == "verified"]
    if claims or findings:
        report.verdict = "fail"
        report.confidence = max([claim.confidence for claim in claims] + [0.9] * bool(findings))
        lead = f"Not ready to publish: {_faults(claims, findings)}."
        if missing:
            lead += f" Also, {'; '.join(missing)}."
    elif missing:
        report.verdict, report.confidence = "incomplete", None
        lead = f"No fault was found, but the check is incomplete: {'; '.join(missing)}."
    else:
        report.verdict = "pass"
        report.confidence = min((claim.confidence for claim in verified), default=None)
        lead = "Passed." if counted else "Passed, with nothing to check: no claim is left to verify."
    if lighter := Counter(claim.verdict for claim in _needing_action(report) if claim not in claims):
        lead += f" House policy lets through {' and '.join(_some(n, f'{kind} claim') for kind, n in lighter.items())}."
    report.summary = " ".join([lead, *_remarks(report, len(verified), len(counted), len(findings))])


def apply_severities(findings: Sequence[Finding], claims: Sequence[Claim], settings: Settings) -> list[Finding]:
    """The findings in the order of the text, with the house's severities and without those that it switched off."""
    waived = {claim.id for claim in claims if claim.waiver}
    kept = []
    for finding in findings:
        severity = settings.severity.get(finding.kind, finding.severity)
        if finding.kind == "secondary_source" and finding.severity != "note" and settings.require_primary:
            severity = "error"
        if severity != "off":
            finding.severity = "note" if finding.claim in waived else severity
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.span or (0, 0))


def claim_severities(settings: Settings) -> dict[ClaimVerdict, Severity]:
    """A claim that is switched off is still listed, as a note."""
    given: dict[ClaimVerdict, Literal[Severity, "off"]] = {
        "unverifiable": settings.severity.get("unverifiable_claim", "error"),
        "disputed": settings.severity.get("disputed_claim", "error"),
    }
    return {verdict: "note" if level == "off" else level for verdict, level in given.items() if level != "error"}


def counts(claim: Claim) -> bool:
    return claim.verdict != "opinion" and not claim.skipped and claim.waiver is None


def blocking(report: Report, fail_on: Severity) -> tuple[list[Claim], list[Finding]]:
    """The claims and the findings that fail the draft."""
    severities = get_args(Severity)
    failing = severities[: severities.index(fail_on) + 1]
    return (
        [claim for claim in _needing_action(report) if report.claim_severity.get(claim.verdict, "error") in failing],
        [finding for finding in report.findings if finding.severity in failing and not finding.waiver],
    )


def _needing_action(report: Report) -> list[Claim]:
    return [claim for claim in report.claims if counts(claim) and claim.verdict in FAILING]


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _faults(claims: list[Claim], findings: list[Finding]) -> str:
    verdicts = Counter(claim.verdict for claim in claims)
    parts = [_some(count, f"{verdict} claim") for verdict, count in verdicts.most_common()]
    for severity in get_args(Severity):
        if kinds := Counter(finding.kind for finding in findings if finding.severity == severity):
            named = (kind.replace("_", " ") + f" ×{count}" * (count > 1) for kind, count in kinds.most_common())
            parts.append(f"{_some(kinds.total(), severity)} ({', '.join(named)})")
    return ", ".join(parts)


def _unchecked(claims: list[Claim]) -> list[str]:
    if not claims:
        return []
    reason = Counter(claim.reason for claim in claims).most_common(1)[0][0].rstrip(".")
    return [f"{_some(len(claims), 'claim')} could not be checked" + f" ({reason})" * bool(reason)]


def _remarks(report: Report, verified: int, counted: int, failing_findings: int) -> list[str]:
    remarks = [f"{verified} of {_some(counted, 'claim')} verified."] if counted else []
    aside = {
        "waived claim": sum(claim.waiver is not None for claim in report.claims),
        "waived finding": sum(finding.waiver is not None for finding in report.findings),
        "skipped claim": sum(claim.skipped and claim.waiver is None for claim in report.claims),
        "unchecked link": sum(link.status == "not_checked" for link in report.links),
        "unchecked citation": sum(citation.status == "not_checked" for citation in report.citations),
    }
    if any(aside.values()):
        remarks.append(f"Left aside: {', '.join(_some(count, noun) for noun, count in aside.items() if count)}.")
    if lighter := len(report.findings) - failing_findings - aside["waived finding"]:
        remarks.append(f"{_some(lighter, 'lighter finding')} to look over.")
    return remarks
