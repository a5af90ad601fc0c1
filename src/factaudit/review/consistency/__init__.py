"""Whether a text agrees with itself, with the calendar and with arithmetic. It takes no evidence."""

from factaudit.models import Models
from factaudit.report import Finding
from factaudit.review.consistency.arithmetic import miscalculations
from factaudit.review.consistency.contradictions import contradictions
from factaudit.review.consistency.plausibility import implausible_figures
from factaudit.review.consistency.timeline import timeline_faults
from factaudit.review.own_words import statements_of
from factaudit.text.prose import Prose

__all__ = ["check_consistency", "check_timeline", "consistency_score"]

_KEPT = {"error": 0.7, "warning": 0.9, "note": 1.0}


def check_consistency(prose: Prose, models: Models) -> list[Finding]:
    """`contradiction`, `arithmetic`, `timeline` and `implausible` findings, in the order of the text."""
    statements = statements_of(prose)
    findings = [
        *timeline_faults(statements),
        *miscalculations(statements),
        *implausible_figures(statements),
        *contradictions(statements, models),
    ]
    return sorted(findings, key=lambda finding: finding.span or (0, 0))


def check_timeline(prose: Prose) -> list[Finding]:
    """The `timeline` findings alone. They need no model."""
    return list(timeline_faults(statements_of(prose)))


def consistency_score(findings: list[Finding]) -> float:
    """1 for no findings. Each error takes 30% of what is left, and each warning 10%."""
    score = 1.0
    for finding in findings:
        score *= _KEPT[finding.severity]
    return round(score, 2)
