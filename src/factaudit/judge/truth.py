"""How true is it? `truth` from 0 to 100, and its bands."""

from factaudit.report import Report, VerifyVerdict

_BANDS: tuple[tuple[int, VerifyVerdict], ...] = (
    (86, "true"),
    (72, "mostly_true"),
    (58, "leaning_true"),
    (43, "unverified"),
    (29, "leaning_false"),
    (15, "mostly_false"),
    (0, "false"),
)


def band(truth: int, contested: bool) -> VerifyVerdict:
    """`contested`: there is real evidence on both sides."""
    verdict = next(name for floor, name in _BANDS if truth >= floor)
    return "mixed" if verdict == "unverified" and contested else verdict


def judge_truth(report: Report) -> None:
    """The claims of one sentence are a conjunction, which is as true as its weakest part."""
    weakest = min(report.claims, key=lambda claim: 50 if claim.truth is None else claim.truth, default=None)
    if weakest is None:
        report.verdict, report.truth, report.confidence = "unverified", 50, 0.0
        return
    report.truth = 50 if weakest.truth is None else weakest.truth
    report.verdict = band(report.truth, contested=weakest.verdict == "disputed")
    leans = weakest.verdict == "unverifiable" and report.verdict != "unverified"
    report.confidence = round(1 - weakest.confidence, 2) if leans else weakest.confidence
    report.summary = weakest.reason
