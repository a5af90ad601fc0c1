"""The numbered notes in the margin of the text: its claims, its findings and, for `score`, its factors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from factaudit.render import wording
from factaudit.render.outline import Detail, Outline
from factaudit.render.wording import Badge
from factaudit.report import Claim, Edit, Span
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
    edits: list[Edit] = field(default_factory=list)
    mends: list[tuple[str, str]] = field(default_factory=list)
    """Each correction, as the wording before and after."""
    claim: Claim | None = None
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

    def differences(self) -> list[list[tuple[str, str]]]:
        return [list(_word_diff(before, after)) for before, after in self.mends]


def notes_of(outline: Outline) -> list[Note]:
    """In the order of the text: the headline's claim first, and findings about the whole text last."""
    report = outline.report
    end = len(report.document.text)
    notes = [*map(_claim_note, report.claims), *_finding_notes(outline)]
    if report.command == "score":
        notes += _factor_notes(outline)
    notes.sort(key=lambda note: note.spans[0][1] if note.spans else -1 if note.claim else end + 1)
    for number, note in enumerate(notes, 1):
        note.number = number
    return notes


def _claim_note(claim: Claim) -> Note:
    return Note(
        claim.id,
        "claim",
        wording.badge(wording.standing(claim)),
        claim.text,
        [claim.span] if claim.span else [],
        edits=[] if claim.waiver else claim.edits,
        mends=[(claim.text, claim.correction)] if claim.correction else [],
        claim=claim,
    )


def _finding_notes(outline: Outline) -> Iterator[Note]:
    text = outline.report.document.text
    for position, finding in enumerate(outline.report.findings):
        severity = wording.badge(finding.severity)
        yield Note(
            f"finding-{position}",
            "finding",
            Badge(f"{severity.label}: {wording.spoken(finding.kind)}", severity.sign, severity.tone),
            finding.message,
            [finding.span, *finding.related] if finding.span else [],
            outline.finding(finding).details,
            finding.edits,
            [(text[edit.span[0] : edit.span[1]], edit.replacement) for edit in finding.edits],
        )


def _factor_notes(outline: Outline) -> Iterator[Note]:
    for name, factor in outline.report.factors.items():
        if factor.score is not None and factor.spans:
            label = f"{wording.FACTORS[name]} {factor.score:.1f}"
            badge = Badge(label, *_FACTOR_LOOKS[wording.factor_level(factor.score)])
            yield Note(name, "factor", badge, factor.explanation, factor.spans, outline.factor_details(factor))


def _word_diff(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Runs of words, each with the element that shows it: `span`, `del` or `ins`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if old_end > old_start:
            yield "span" if change == "equal" else "del", "".join(old[old_start:old_end])
        if new_end > new_start and change != "equal":
            yield "ins", "".join(new[new_start:new_end])
