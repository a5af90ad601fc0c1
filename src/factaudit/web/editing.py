"""An editor's decisions on a report: corrections accepted or rejected, claims waived, and the mended draft."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Response

from factaudit.judge import gate
from factaudit.judge.waivers import setting_lines
from factaudit.render.outline import Outline
from factaudit.render.page.notes import Note, notes_of
from factaudit.report import Claim, Report, Waiver, overlaps
from factaudit.store import Decisions
from factaudit.text.edits import apply_edits
from factaudit.text.prose import prose_of
from factaudit.web.backend import Backend, Served
from factaudit.web.responses import download, see

router = APIRouter(prefix="/runs/{run_id}", include_in_schema=False)

Words = Annotated[str, Form(pattern=r"\S", max_length=1_000)]


@dataclass(frozen=True)
class Edition:
    """A stored report with its waivers applied. The stored one never changes."""

    report: Report
    decisions: Decisions
    notes: dict[str, Note]

    def corrections(self) -> list[Note]:
        return [note for note in self.notes.values() if note.edits]

    def accepted(self) -> list[Note]:
        return [note for note in self.corrections() if self.choice(note) == "accepted"]

    def undecided(self) -> list[Note]:
        return [note for note in self.corrections() if self.choice(note) is None]

    def choice(self, note: Note) -> str | None:
        return self.decisions.corrections.get(note.key)

    def can_waive(self, note: Note) -> bool:
        return note.claim is not None and note.claim.verdict != "verified" and gate.counts(note.claim)

    def waiver_setting(self, note: Note) -> str | None:
        """The lines of `factaudit.toml` that carry a waiver made here into later runs."""
        waiver = self.decisions.waivers.get(note.key)
        return "\n".join(setting_lines(waiver)) if waiver else None

    def note(self, key: str) -> Note:
        if key not in self.notes:
            raise HTTPException(404, "The report has no such claim or finding. Reload its page.")
        return self.notes[key]


def open_edition(backend: Backend, run_id: str) -> Edition:
    report, decisions = backend.store.runs.finished_report(run_id), backend.store.decisions.of(run_id)
    if decisions.waivers:
        for claim in report.claims:
            claim.waiver = decisions.waivers.get(claim.id, claim.waiver)
            for finding in report.findings if claim.waiver else ():
                finding.severity = "note" if finding.claim == claim.id else finding.severity
        report.count_coverage()
        if report.command == "check":
            gate.judge_draft(report, backend.store.runs.request(run_id).apply(backend.settings).fail_on)
    return Edition(report, decisions, {note.key: note for note in notes_of(Outline(report))})


@router.post("/corrections/{key}")
def decide(
    run_id: str, key: str, backend: Served, choice: Annotated[Literal["accepted", "rejected"] | None, Form()] = None
) -> Response:
    note = open_edition(backend, run_id).note(key)
    backend.store.decisions.decide(run_id, key, choice)
    return _back_to(run_id, note)


@router.post("/corrections")
def accept_the_rest(run_id: str, backend: Served) -> Response:
    for note in open_edition(backend, run_id).undecided():
        backend.store.decisions.decide(run_id, note.key, "accepted")
    return see(f"/runs/{run_id}")


@router.post("/waivers/{key}")
def waive(run_id: str, key: str, backend: Served, name: Words, reason: Words) -> Response:
    edition = open_edition(backend, run_id)
    note = edition.note(key)
    if not note.claim or not edition.can_waive(note):
        raise HTTPException(409, "Only a claim that counts against the text can be waived. Reload the page.")
    waiver = Waiver(sentence=_sentence_of(note.claim, edition.report), name=name.strip(), reason=reason.strip())
    backend.store.decisions.waive(run_id, key, waiver)
    return _back_to(run_id, note)


@router.post("/waivers/{key}/withdraw")
def withdraw_waiver(run_id: str, key: str, backend: Served) -> Response:
    note = open_edition(backend, run_id).note(key)
    backend.store.decisions.waive(run_id, key, None)
    return _back_to(run_id, note)


@router.get("/draft")
def mended_draft(run_id: str, backend: Served) -> Response:
    edition = open_edition(backend, run_id)
    document = edition.report.document
    text = apply_edits(document.text, (edit for note in edition.accepted() for edit in note.edits))
    stem = re.sub(r"[^\w.-]+", "-", PurePosixPath(document.path or "").stem, flags=re.ASCII).strip(".-") or "draft"
    suffix, media_type = ("md", "text/markdown") if document.format == "markdown" else ("txt", "text/plain")
    return download(text, media_type, f"{stem}.mended.{suffix}")


def _back_to(run_id: str, note: Note) -> Response:
    return see(f"/runs/{run_id}#{note.anchor}")


def _sentence_of(claim: Claim, report: Report) -> str:
    prose = prose_of(report.document)
    place = prose.from_source(claim.span) if claim.span else None
    return next((prose.text[start:end] for start, end in prose.sentences if overlaps((start, end), place)), claim.text)
