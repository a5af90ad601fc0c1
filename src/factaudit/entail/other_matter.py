"""Why a passage that seems to contradict a claim may be about something else."""

import re

from factaudit.entail.passages import IndexedPage
from factaudit.entail.premises import Premise
from factaudit.entail.target import Target
from factaudit.entail.values import Gaps, is_named, must_be_given
from factaudit.text.figures import compatible
from factaudit.text.lexicon import HAN, pattern


def find_other_matter(target: Target, premise: Premise, gaps: Gaps) -> str | None:
    """The reason, in words for the report. None where the two do speak of the same."""
    if subject := _unmentioned_subject(target, premise.source):
        return f"The nearest source does not mention {subject}."
    return find_other_occasion(target, premise, gaps)


def find_other_occasion(target: Target, premise: Premise, gaps: Gaps) -> str | None:
    """The reasons that hold whoever the passage is about."""
    if _only_announces(target, premise):
        return "The nearest source only announces what was planned."
    stated = [figure for passage in premise.passages for figure in passage.figures]
    unstated = [figure for figure in target.figures if figure in gaps.in_premise]
    if unstated and all(any(compatible(figure, other) for other in stated) for figure in unstated):
        return "The nearest source has a rounder figure, which neither shows this one nor rules it out."
    unknown = [value for value in gaps.in_evidence if must_be_given(value, target)]
    if any(value in target.dates for value in unknown) and any(value in target.figures for value in unknown):
        return "The nearest source has another figure, but for another time."
    return None


def _unmentioned_subject(target: Target, page: IndexedPage) -> str | None:
    subject = next((name for name in target.names if target.text.index(name.text) <= len(target.text) / 3), None)
    # Chinese shortens names freely, and its parser often cuts them wrongly.
    if subject is None or re.match(f"[{HAN}]", subject.text):
        return None
    return None if is_named(subject, [page.title, *page.passages], target.language) else subject.text


def _only_announces(target: Target, premise: Premise) -> bool:
    """Stance models take "is due out in May" to contradict "came out in May"."""
    announces = pattern(premise.source.language, "evidence", "announces").search(premise.hit.passage.text)
    return bool(announces) and not pattern(target.language, "evidence", "looks_ahead").search(target.text)
