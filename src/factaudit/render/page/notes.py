"""The numbered notes in the margin of the text: its claims, its findings and, for `score`, its factors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from factaudit.render import wording
from factaudit.render.outline import Detail, Outline
from factaudit.render.wording import Badge
from factaudit.report import Claim, Finding, Span
from factaudit.report.assessments import factor_level
from factaudit.text.lexicon import HAN

_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[^\W\d{HAN}]+|\s+|.")
_FACTOR_LOOKS: dict[str, tuple[str, wording.Tone]] = {
    "low": ("i", "quiet"),
    "some": ("!", "doubt"),
    "strong": ("!", "bad"),
}


@dataclass(eq=False)
class Note:
    key: str
    """What a decision on it is stored under: a claim's id, or `finding-` and the finding's position."""
    kind: Literal["claim", "finding", "factor"]
    badge: Badge
    text: str
    spans: list[Span]
    details: list[Detail] = field(default_factory=list)
    mends: list[tuple[str, str]] = field(default_factory=list)
    """Each correction, as the wording before and after."""
    claim: Claim | None = None
    finding: Finding | None = None
    number: int = 0

    @property
    def anchor(self) -> str:
        return f"note-{self.number}"

    @property
    def is_problem(self) -> bool:
        return self.badge.tone in ("bad", "doubt")

    @property
    def gravity(self) -> int:
        return ("quiet", "good", "doubt", "bad").index(self.badge.tone)


def notes_of(outline: Outline) -> list[Note]:
    """In the order of the text: the headline's claim first, and findings about the whole text last."""
    report = outline.report
    end = len(report.document.text)
    notes = [*(_claim_note(claim, outline) for claim in report.claims), *_finding_notes(outline)]
    if report.command == "score":
        notes += _factor_notes(outline)
    notes.sort(key=lambda note: note.spans[0][1] if note.spans else -1 if note.claim else end + 1)
    for number, note in enumerate(notes, 1):
        note.number = number
    return notes


def _claim_note(claim: Claim, outline: Outline) -> Note:
    return Note(
        claim.id,
        "claim",
        wording.badge(wording.standing(claim)),
        claim.text,
        [claim.span] if claim.span else [],
        outline.decisions(claim),
        mends=[(claim.text, claim.correction)] if claim.correction else [],
        claim=claim,
    )


def _finding_notes(outline: Outline) -> Iterator[Note]:
    text = outline.report.document.text
    for key, finding in outline.report.by_key().items():
        if not isinstance(finding, Finding):
            continue
        severity = wording.badge("waived" if finding.waiver else finding.severity)
        yield Note(
            key,
            "finding",
            Badge(f"{severity.label}: {wording.spoken(finding.kind)}", severity.sign, severity.tone),
            finding.message,
            [finding.span, *finding.related] if finding.span else [],
            outline.finding(finding).details,
            [(text[edit.span[0] : edit.span[1]], edit.replacement) for edit in finding.edits],
            finding=finding,
        )


def _factor_notes(outline: Outline) -> Iterator[Note]:
    for name, factor in outline.report.factors.items():
        if factor.score is not None and factor.spans:
            label = f"{wording.FACTORS[name]} {factor.score:.1f}"
            badge = Badge(label, *_FACTOR_LOOKS[factor_level(factor.score)])
            yield Note(name, "factor", badge, factor.explanation, factor.spans, outline.factor_details(factor))


def word_diff(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Runs of words, each with the element that shows it: `span`, `del` or `ins`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    kept = [
        block
        for block in SequenceMatcher(None, old, new).get_matching_blocks()
        # A space between two changed words would cut one new phrase into alternating pieces.
        if "".join(old[block.a : block.a + block.size]).strip() or not block.size
    ]
    old_done = new_done = 0
    for old_start, new_start, size in kept:
        runs = {
            "del": old[old_done:old_start],
            "ins": new[new_done:new_start],
            "span": old[old_start : old_start + size],
        }
        yield from ((element, "".join(words)) for element, words in runs.items() if words)
        old_done, new_done = old_start + size, new_start + size
