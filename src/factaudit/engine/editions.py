"""A stored report with its editors' decisions: the corrections that they chose, and the verdict after their waivers."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from factaudit.errors import InputError, StorageError
from factaudit.judge.gate import judge_draft
from factaudit.judge.waivers import Subject, can_be_waived, subjects_of, waiver_for
from factaudit.report import Choice, Claim, Decisions, Edit, Finding, Report, Severity, Span, overlaps
from factaudit.settings import Settings
from factaudit.store import Store, UnknownRun
from factaudit.store.journal import CIRCUMSTANCES, read_reply
from factaudit.text.edits import apply_edits, collide, compatible
from factaudit.text.prose import Prose, prose_of


class UnknownKey(InputError):
    def __init__(self, key: str) -> None:
        super().__init__(f"The report has no claim or finding {key[:40]!r}. Load the report again.")


class CannotDecide(InputError):
    """The claim or finding has no correction, or nothing to waive."""


@dataclass(frozen=True)
class Correction:
    """A claim and a finding may mend the same words. One decision then holds for both."""

    keys: tuple[str, ...]
    edits: list[Edit]
    choice: Choice | None
    is_waived: bool

    @property
    def applies(self) -> bool:
        return self.choice == "accepted" and not self.is_waived


@dataclass(frozen=True)
class Edition:
    run_id: str
    report: Report
    """As it was stored, with `decisions`, `final_verdict` and `final_summary` filled in."""
    fail_on: Severity

    @cached_property
    def prose(self) -> Prose:
        return prose_of(self.report.document)

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return subjects_of(self.report, self.prose)

    @cached_property
    def corrections(self) -> list[Correction]:
        targets, decisions = self.report.by_key(), self.report.decisions
        waived = {key for key, one in self.report.as_decided().by_key().items() if one.waiver}
        corrections = []
        for keys in _mending_the_same_words(self.report):
            choices = {decisions.corrections.get(key) for key in keys}
            choice: Choice | None = "rejected" if "rejected" in choices else "accepted" if any(choices) else None
            edits = compatible(edit for key in keys for edit in targets[key].edits)
            corrections.append(Correction(tuple(keys), edits, choice, not waived.isdisjoint(keys)))
        return corrections

    def correction(self, key: str) -> Correction | None:
        return next((correction for correction in self.corrections if key in correction.keys), None)

    def accepted(self) -> list[Correction]:
        return [correction for correction in self.corrections if correction.applies]

    def undecided(self) -> list[Correction]:
        return [correction for correction in self.corrections if not (correction.choice or correction.is_waived)]

    def edits(self) -> list[Edit]:
        return compatible(edit for correction in self.accepted() for edit in correction.edits)

    def mended_text(self) -> str:
        return apply_edits(self.report.document.text, self.edits())

    def with_decisions(self, decisions: Decisions) -> "Edition":
        report = self.report
        report = report.model_copy(
            update={"decisions": decisions, "final_verdict": report.verdict, "final_summary": report.summary}
        )
        if report.command == "check" and decisions.waivers:
            judge_draft(decided := report.as_decided(), self.fail_on)
            report.final_verdict, report.final_summary = decided.verdict, decided.summary
        return Edition(self.run_id, report, self.fail_on)


def open_edition(store: Store, run_id: str, settings: Settings) -> Edition:
    """It is judged by the policy that the run had, so that every server and command gives one verdict."""
    report = store.runs.finished_report(run_id)
    if stored := read_reply(store.database, run_id, CIRCUMSTANCES):
        fail_on = json.loads(stored)["options"].get("fail_on", "error")
    else:
        fail_on = settings.fail_on
    return Edition(run_id, report, fail_on).with_decisions(store.decisions.of(run_id))


def decide(
    store: Store,
    edition: Edition,
    corrections: Mapping[str, Choice | None],
    waivers: Mapping[str, tuple[str, str] | None],
) -> None:
    """A waiver is given as a name and a reason. None takes a decision back. If one is refused, none is stored."""
    targets = edition.report.by_key()
    choices: dict[str, Choice | None] = {}
    for key in (corrections.keys() | waivers.keys()) - targets.keys():
        raise UnknownKey(key)
    for key, choice in corrections.items():
        correction = edition.correction(key)
        if choice and not correction:
            raise CannotDecide(f"{key} has no correction to accept or reject. Edit the text instead.")
        choices |= dict.fromkeys(correction.keys if correction else [key], choice)
    if any(word and not can_be_waived(targets[key]) for key, word in waivers.items()):
        raise CannotDecide("Only a finding, or a claim that counts against the text, can be waived.")
    signed = {key: waiver_for(key, edition.subjects, *word) if word else None for key, word in waivers.items()}
    store.decisions.change(
        edition.run_id, choices, signed, lambda decisions: edition.with_decisions(decisions).report.final_verdict
    )


def store_missing_verdicts(store: Store, settings: Settings) -> None:
    """Call it before listing runs. It has work only once, after an upgrade."""
    for run_id in store.decisions.runs_without_their_verdict():
        with suppress(UnknownRun, StorageError):  # a damaged run must not hide the others
            decide(store, open_edition(store, run_id, settings), {}, {})


def _mending_the_same_words(report: Report) -> list[list[str]]:
    """The keys of all that has a correction, in groups."""
    targets = report.by_key()
    groups = [[claim.id] for claim in report.claims if claim.edits or claim.verdict == "inaccurate"]
    for key, one in targets.items():
        if isinstance(one, Finding) and one.edits:
            if group := next((group for group in groups if _repeats(one, targets[group[0]])), None):
                group.append(key)
            else:
                groups.append([key])
    return [group for group in groups if any(targets[key].edits for key in group)]


def _repeats(finding: Finding, other: Claim | Finding) -> bool:
    """A claim with no edits of its own may be inaccurate only for the misquotation in it."""
    mended: list[Span | None] = [edit.span for edit in other.edits] or [other.span]
    if finding.kind == "misquote" and any(overlaps(finding.span, span) for span in mended):
        return True
    return any(collide(one, edit) for one in finding.edits for edit in other.edits)
