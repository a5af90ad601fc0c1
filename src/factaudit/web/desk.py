"""A report as an editor works on it: what can be decided on each note, and what changed since the last check."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote as escaped
from urllib.parse import urlencode

from factaudit.engine.editions import Correction, Edition
from factaudit.engine.revisions import ChangedPassage, Changes, Result
from factaudit.judge.waivers import can_be_waived, setting_lines
from factaudit.render import wording
from factaudit.render.outline import Detail
from factaudit.render.page.notes import Note, word_diff
from factaudit.render.page.view import ReportView
from factaudit.report import Edit, Report, Source, Span
from factaudit.web.rewording import in_web_words, reworded


@dataclass(frozen=True)
class ChangeRow:
    words: list[tuple[str, str]]
    was: list[wording.Badge]
    now: list[Note]


class Desk(ReportView):
    def __init__(self, edition: Edition, outgoing: Report) -> None:
        super().__init__(reworded(outgoing, in_web_words).as_decided())
        self.edition = edition
        self.note_of = {note.key: note for note in self.notes}

    def source_link(self, source: Source, quote: str | None = None, note: Note | None = None) -> str:
        address = f"/runs/{self.edition.run_id}/sources/{escaped(source.id, safe='', errors='replace')}"
        query = {"quote": quote and name_of(quote), "note": note and note.key}
        given = urlencode({name: value for name, value in query.items() if value})
        return address + f"?{given}" * bool(given) + "#passage" * bool(quote)

    def details_of(self, note: Note) -> list[Detail]:
        """The choice on a correction is shown with its buttons."""
        return [detail for detail in super().details_of(note) if detail.label != "decision"]

    def differences(self, note: Note) -> list[list[tuple[str, str]]]:
        """Whatever Accept would change is in sight, also where another note proposes it or it was rejected."""
        if note.claim and note.mends:
            return super().differences(note)
        text, correction = self.report.document.text, self.correction(note)
        edits = correction.edits if correction else []
        return [list(word_diff(text[slice(*edit.span)], edit.replacement)) for edit in edits]

    def correction(self, note: Note) -> Correction | None:
        return self._corrections.get(note.key)

    def sharing(self, note: Note) -> list[Note]:
        """The other notes that mend the same words."""
        return [self.note_of[key] for key in self._corrections[note.key].keys if key != note.key]

    def is_waived_here(self, note: Note) -> bool:
        return note.key in self.report.decisions.waivers

    def can_waive(self, note: Note) -> bool:
        one = note.claim or note.finding
        return one is not None and can_be_waived(one) and not self.is_waived_here(note)

    def waiver_setting(self, note: Note) -> str:
        """The lines of `factaudit.toml` that carry a waiver made here to the command line."""
        return "\n".join(setting_lines(self.report.decisions.waivers[note.key]))

    def place_in_editor(self, note: Note) -> Span:
        """Its words in the mended text, counted as a browser does: in UTF-16 units, and a line end as one."""

        def moved(offset: int) -> int:
            growth = (
                len(edit.replacement) - edit.span[1] + edit.span[0] for edit in self._edits if edit.span[1] <= offset
            )
            before = self.mended_text[: offset + sum(growth)].replace("\r\n", "\n")
            return len(before.encode("utf-16-le", "replace")) // 2

        return moved(note.spans[0][0]), moved(note.spans[0][1])

    def change_rows(self, changes: Changes) -> list[ChangeRow]:
        return [self._row(passage) for passage in changes.passages]

    @cached_property
    def mended_text(self) -> str:
        return self.edition.mended_text()

    @cached_property
    def _edits(self) -> list[Edit]:
        return self.edition.edits()

    @cached_property
    def _corrections(self) -> dict[str, Correction]:
        return {key: correction for correction in self.edition.corrections for key in correction.keys}

    def _row(self, passage: ChangedPassage) -> ChangeRow:
        was = dict.fromkeys(map(_badge, passage.was))
        now = [self.note_of[result.key] for result in passage.now]
        return ChangeRow(list(word_diff(passage.before, passage.after)), list(was), now)


def name_of(quote: str) -> str:
    """It stands for the quote in an address, which may end up in a proxy's log."""
    return hashlib.sha256(quote.encode(errors="replace")).hexdigest()[:12]


def _badge(result: Result) -> wording.Badge:
    badge = wording.badge(result.standing)
    return wording.Badge(wording.spoken(result.finding), badge.sign, badge.tone) if result.finding else badge
