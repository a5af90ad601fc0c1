"""Measures for drafts whose sentences are labelled: what an editor loses by a false alarm, and by a miss."""

from collections.abc import Iterable, Sequence
from typing import Literal

from factaudit.judge.gate import FAILING
from factaudit.report import ACCUSING, Model, Report, Span, overlaps

PartLabel = Literal["sound", "no_claim", "unsupported", "wrong"]
Outcome = Literal["passed", "blocked", "accused"]
"""An accused sentence is blocked too."""

_MEASURES: dict[str, tuple[PartLabel, tuple[Outcome, ...]]] = {
    "sound_blocked": ("sound", ("blocked", "accused")),
    "sound_accused": ("sound", ("accused",)),
    "no_claim_blocked": ("no_claim", ("blocked", "accused")),
    "wrong_caught": ("wrong", ("accused",)),
    "wrong_slipped": ("wrong", ("passed",)),
    "invention_slipped": ("unsupported", ("passed",)),
}


class Part(Model):
    span: Span
    label: PartLabel


class Judged(Part):
    outcome: Outcome


def judge_parts(parts: Sequence[Part], report: Report) -> list[Judged]:
    return [Judged(span=part.span, label=part.label, outcome=_outcome(part.span, report)) for part in parts]


def measure_drafts(clean_passed: Sequence[bool], parts: Iterable[Judged]) -> dict[str, float]:
    """Only those that the cases allow."""
    flags: dict[str, list[bool]] = {"clean_passed": list(clean_passed)} | {name: [] for name in _MEASURES}
    for part in parts:
        for name, (label, outcomes) in _MEASURES.items():
            if part.label == label:
                flags[name].append(part.outcome in outcomes)
    return {name: round(sum(own) / len(own), 6) for name, own in flags.items() if own}


def _outcome(span: Span, report: Report) -> Outcome:
    verdicts = {claim.verdict for claim in report.claims if overlaps(claim.span, span)}
    has_error = any(finding.severity == "error" and overlaps(finding.span, span) for finding in report.findings)
    return "accused" if has_error or verdicts & set(ACCUSING) else "blocked" if verdicts & set(FAILING) else "passed"
