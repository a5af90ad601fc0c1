"""Does the story hold? The rule behind `accurate`, `misleading` and `inconclusive`."""

from factaudit.report import ACCUSING, Report


def judge_story(report: Report) -> None:
    """Set the verdict, its confidence and the summary from the claims."""
    pillars = [claim for claim in report.claims if claim.pillar]
    wrong = [claim for claim in pillars if claim.verdict in ACCUSING]
    held = [claim for claim in pillars if claim.verdict == "verified"]
    if wrong:
        report.verdict, report.confidence = "misleading", max(claim.confidence for claim in wrong)
    elif held and len(held) >= 0.6 * len(pillars):
        report.verdict, report.confidence = "accurate", min(claim.confidence for claim in held)
    else:
        report.verdict, report.confidence = "inconclusive", 0.5
    report.summary = f"Of the {len(pillars)} claims that carry the story, {len(held)} hold and {len(wrong)} do not."
