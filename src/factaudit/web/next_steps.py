"""The top of a report's page: what is wrong, and what to do about it there."""

from collections import defaultdict
from dataclasses import dataclass

from factaudit.judge.gate import blocking
from factaudit.render import wording
from factaudit.render.page.notes import Note
from factaudit.web.desk import Desk

# In the order in which they are shown: what is wrong with one, with several, and what to do.
_STEPS = {
    "undecided": ("correction is ready", "corrections are ready", "Accept or reject {them}."),
    "accepted": ("correction is accepted", "corrections are accepted", "Check again to have {them} count."),
    "wrong": ("claim differs from its source", "claims differ from their sources", "Rewrite or remove {them}."),
    "error": ("fault was found", "faults were found", "Mend or waive {them}."),
    "disputed": ("claim is disputed", "claims are disputed", "Report both sides, or waive {them}."),
    "unverifiable": ("claim lacks support", "claims lack support", "Add a source, or reword or waive {them}."),
    "not_checked": ("claim was not checked", "claims were not checked", "Add a source, and check again."),
    "warning": ("warning", "warnings", "Look {them} over; the draft can pass with {them}."),
}
# These commands judge somebody else's text, so no mending is offered.
_FOR_A_READER = {
    "wrong": "Read the quoted source.",
    "error": "",
    "disputed": "Read both sides.",
    "unverifiable": "Add a source if you have one, and check again.",
    "warning": "",
}


@dataclass(frozen=True)
class Step:
    kind: str
    fault: str
    remedy: str
    notes: list[Note]


def next_steps(desk: Desk) -> list[Step]:
    is_gate = desk.report.command == "check"
    claims, findings = blocking(desk.report, desk.edition.fail_on)
    failing = {id(one) for one in (*claims, *findings)}
    by_kind: dict[str, list[Note]] = defaultdict(list)
    for note in (note for note in desk.notes if note.kind != "factor"):
        correction = desk.correction(note) if is_gate else None
        if correction and not correction.is_waived and correction.choice != "rejected":
            by_kind[correction.choice or "undecided"] += [note] if note.key == correction.keys[0] else []
        elif kind := _kind_of(note, fails=id(note.claim or note.finding) in failing):
            by_kind[kind].append(note)
    steps = []
    for kind, (one, several, remedy) in _STEPS.items():
        if notes := by_kind[kind]:
            remedy = remedy if is_gate else _FOR_A_READER.get(kind, remedy)
            them = "it" if len(notes) == 1 else "them"
            steps.append(Step(kind, wording.counted(len(notes), one, several), remedy.format(them=them), notes))
    return steps


def _kind_of(note: Note, *, fails: bool) -> str | None:
    standing = wording.standing(note.claim) if note.claim else None
    if fails:
        return "wrong" if standing in ("false", "inaccurate") else standing or "error"
    return standing if standing == "not_checked" else "warning" if note.is_problem else None
