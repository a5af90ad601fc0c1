"""The steps that a language model improves, one call each. With no model, or a failing one, they change nothing."""

import datetime as dt

from factaudit.pipeline.work import Work
from factaudit.report import Finding
from factaudit.review.critique import find_faults

MOST_CHARACTERS = 40_000


def today(work: Work) -> dt.date:
    return work.settings.as_of or work.report.checked_at.date()


def text_for_model(work: Work) -> str:
    if len(work.prose.text) > MOST_CHARACTERS:
        work.run.warn(
            f"For the story's main claims and its reasoning, the language model read only the first "
            f"{MOST_CHARACTERS:,} characters."
        )
    return work.prose.text[:MOST_CHARACTERS]


def critique(work: Work) -> list[Finding]:
    """Fallacies, implausible claims, contradictions, cherry-picking and injected instructions not yet reported."""
    if work.llm is None or not work.prose.text:
        return []
    with work.run.stage("critique"):
        return find_faults(work.report, text_for_model(work), work.prose, work.pages, work.llm, today(work))
