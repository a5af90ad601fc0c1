"""The factors as one score and one assessment."""

import math
from collections.abc import Mapping
from statistics import fmean

from factaudit.report import Factor, FactorName
from factaudit.report.assessments import factor_level
from factaudit.review.factors.definitions import DEFINITIONS

NOT_TRUTH = "This describes the writing, and does not show whether it is true."


def combined_veracity(factors: Mapping[FactorName, Factor]) -> float | None:
    """The root mean square of those that were judged. In a plain mean, five low factors would hide one strong one."""
    scores = _judged(factors).values()
    return round(math.sqrt(fmean(score**2 for score in scores)), 2) if scores else None


def overall_assessment(factors: Mapping[FactorName, Factor]) -> str:
    scores = _judged(factors)
    if not scores:
        return "None of the six factors could be judged."
    ranked = sorted(scores, key=lambda name: -scores[name])
    found = [
        f"{degree.capitalize()} signs of: {'; '.join(names)}."
        for degree in ("strong", "some")
        if (names := [DEFINITIONS[name].measures for name in ranked if factor_level(scores[name]) == degree])
    ]
    unjudged = len(factors) - len(scores)
    gaps = [f"{unjudged} of the six factors could not be judged."] if unjudged else []
    return " ".join([*(found or ["The writing is plain and measured."]), *gaps, NOT_TRUTH])


def _judged(factors: Mapping[FactorName, Factor]) -> dict[FactorName, float]:
    return {name: factor.score for name, factor in factors.items() if factor.score is not None}
