"""Does the story hold? The rule behind `accurate`, `misleading` and `inconclusive`."""

from collections.abc import Sequence

from factaudit.report import ACCUSING, Claim, Report

SURE = 0.9
"""The confidence from which a wrong claim of some importance, though no pillar, counts against the story."""
_FIRM = 0.8
WRONG_SHARE = 0.1
"""Of the claims: from so many such details, the story is misleading. One slip in a long article does not make it so."""


def doubted_pillars(claims: Sequence[Claim]) -> list[Claim]:
    """If the lead is not firm, and half the pillars and two thirds of all claims are open, weak objections count."""
    pillars = _pillars(claims)
    if not pillars or _holds_firmly(pillars[0]) or 2 * len(_verified(pillars)) > len(pillars):
        return []
    if 3 * len(_verified(claims)) > len(_checked(claims)):
        return []
    if any(claim.verdict == "not_checked" for claim in pillars):
        return []  # what could not be checked has not failed
    return [claim for claim in pillars if claim.verdict == "unverifiable"]


def _holds_firmly(claim: Claim) -> bool:
    return claim.verdict == "verified" and claim.confidence >= _FIRM


def judge_story(report: Report) -> None:
    """Set the verdict, its confidence and the summary from the claims."""
    pillars = _pillars(report.claims)
    held = _verified(pillars)
    accused = [claim for claim in report.claims if claim.verdict in ACCUSING]
    details = [claim for claim in accused if not claim.pillar and claim.importance >= 3 and claim.confidence >= SURE]
    wrong = [claim for claim in accused if claim.pillar]
    wrong += details if len(details) >= WRONG_SHARE * len(_checked(report.claims)) else []
    if wrong:
        report.verdict, report.confidence = "misleading", max(claim.confidence for claim in wrong)
    elif _is_borne_out(report, pillars):
        sureness = sum(claim.confidence for claim in held) + 0.5 * (len(pillars) - len(held))
        report.verdict, report.confidence = "accurate", round(sureness / len(pillars), 2)
    else:
        report.verdict, report.confidence = "inconclusive", 0.5
    report.summary = _summary(pillars, sum(not claim.pillar for claim in accused))


def _is_borne_out(report: Report, pillars: list[Claim]) -> bool:
    """With two independent sources, most pillars must hold. One source may be what the story was spun from."""
    held = _verified(pillars)
    if not held or any(claim.verdict == "not_checked" for claim in pillars):
        return False
    backers = {item.source for claim in report.claims for item in claim.evidence if item.stance == "supports"}
    if len({source.origin for source in report.sources if source.id in backers}) < 2:
        checked = _checked(report.claims)
        return held == pillars and 3 * len(_verified(checked)) >= 2 * len(checked)
    likely = [claim for claim in pillars if (claim.truth or 50) > 50]
    return pillars[0] in likely and len(held) >= min(2, len(pillars)) and 2 * len(likely) > len(pillars)


def _pillars(claims: Sequence[Claim]) -> list[Claim]:
    """In reading order, so the headline is first."""
    return [claim for claim in claims if claim.pillar and claim.verdict != "opinion"]


def _checked(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.verdict not in ("opinion", "not_checked")]


def _verified(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.verdict == "verified"]


def _summary(pillars: list[Claim], other_wrong: int) -> str:
    if not pillars:
        return "The text makes no claim that evidence could settle."
    verdicts = ["wrong" if claim.verdict in ACCUSING else claim.verdict.replace("_", " ") for claim in pillars]
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts), reverse=True))
    others = {0: "", 1: " One other claim is wrong."}.get(other_wrong, f" {other_wrong} other claims are wrong.")
    return f"Of the claims that carry the story: {counts}.{others}"
