"""What the story as a whole adds to the verdict of its claims: fabrication, an impossible timeline, and framing."""

import datetime as dt

from factaudit.report import ACCUSING, AuditVerdict, Finding, Report, overlaps

BREAKING_NEWS = dt.timedelta(days=2)
"""So young a story may be true and not yet confirmed."""
SLANTED_SHARE, SLANTED_SENTENCES = 0.2, 3
"""Loaded sentences that are enough, short of pervasive, where the factors find the writing strongly slanted too."""
LARGE_OMISSION, LARGE_OMISSION_FACTS = 0.5, 3

_SLANT = ("political_affiliation", "sensationalism", "sentiment", "toxicity")
_STRONG = 7


def weigh_fabrication(report: Report, unsourced: Finding, *, baseless: bool, today: dt.date) -> None:
    """`baseless`: the search worked and found coverage of the story's subject, yet nobody reports the claim."""
    if report.verdict == "misleading":
        return
    date = report.document.date
    if baseless and date and today - date > BREAKING_NEWS:
        why = "The subject is covered, there has been time to confirm it, and nobody has."
        _overrule(report, "misleading", 0.7, f"{unsourced.message} {why}")
    else:
        _overrule(report, "inconclusive", 0.6, f"{unsourced.message} That nothing contradicts it is no proof.")


def weigh_coherence(report: Report) -> None:
    """A story is not cleared while a pillar's dates or words cannot be right, or sources dispute its main claim."""
    for claim in report.claims:
        if report.verdict == "accurate" and claim.pillar and claim.importance == 5 and claim.verdict == "disputed":
            _overrule(report, "inconclusive", 0.6, f"Independent sources dispute a main claim: “{claim.text}”")
    pillars = [claim.span for claim in report.claims if claim.pillar and claim.verdict != "verified"]
    for finding in report.findings:
        impossible = finding.kind in ("timeline", "contradiction") and finding.severity == "error"
        in_pillar = any(overlaps(span, pillar) for span in (finding.span, *finding.related) for pillar in pillars)
        if report.verdict == "accurate" and impossible and in_pillar:
            _overrule(report, "inconclusive", 0.6, finding.message)


def weigh_framing(report: Report, loaded_share: float, *, pervasive: bool) -> None:
    """Sound facts under pervasive loaded language, or with a large omission, are `biased`.

    `loaded_share` is of the author's own sentences.
    """
    if not _facts_are_sound(report):
        return
    loaded = sum(finding.kind == "loaded_language" for finding in report.findings)
    slanted = sum((report.factors[name].score or 0) >= _STRONG for name in _SLANT if name in report.factors) >= 2
    omission = report.omission
    if pervasive or (slanted and loaded >= SLANTED_SENTENCES and loaded_share >= SLANTED_SHARE):
        why = f"The facts hold, but {loaded_share:.0%} of its sentences are worded to sway the reader."
        _overrule(report, "biased", 0.8 if slanted else 0.7, why)
    elif omission and omission.score > LARGE_OMISSION and len(omission.missing) >= LARGE_OMISSION_FACTS:
        why = f"The facts hold, but it leaves out {omission.score:.0%} of what independent sources agree on."
        _overrule(report, "biased", 0.6, why)


def _facts_are_sound(report: Report) -> bool:
    """Loaded words keep a claim from being verified whole, so the story rule may have left a sound story open."""
    if report.verdict != "inconclusive":
        return report.verdict == "accurate"
    checked = [claim for claim in report.claims if claim.verdict != "opinion"]
    verified = sum(claim.verdict == "verified" for claim in checked)
    likely = sum((claim.truth or 50) > 50 for claim in checked)
    contested = any(claim.pillar and claim.verdict in {*ACCUSING, "disputed"} for claim in checked)
    return not contested and verified >= 2 and (3 * verified >= len(checked) or 2 * likely > len(checked))


def _overrule(report: Report, verdict: AuditVerdict, confidence: float, why: str) -> None:
    report.verdict, report.confidence, report.summary = verdict, confidence, f"{why} {report.summary}"
