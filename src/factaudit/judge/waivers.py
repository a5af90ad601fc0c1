"""Waivers: a named person's word for a sentence or one claim of it, or against a finding."""

import json
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from factaudit.errors import InputError, SettingsError
from factaudit.files import write_atomically
from factaudit.judge.gate import counts
from factaudit.report import Claim, Document, Finding, Report, Waiver
from factaudit.text.prose import Prose, prose_of
from factaudit.text.row_lines import BAR


class Subject(NamedTuple):
    """What a claim or a finding is about, in terms that stay the same when other sentences are edited."""

    sentence: str
    words: str
    finding: str | None

    def is_covered_by(self, waiver: Waiver) -> bool:
        is_named = waiver.words is None or _spaced(waiver.words) == self.words
        return is_named and waiver.finding == self.finding and _spaced(waiver.sentence) == self.sentence


def subjects_of(report: Report, prose: Prose) -> dict[str, Subject]:
    """By the keys of `Report.by_key`. What has no place in the text stands for its own sentence."""
    sentences, subjects = _sentences(prose), {}
    for key, one in report.by_key().items():
        if isinstance(one, Finding):
            marked = (prose.text[slice(*prose.from_source(span))] for span in (one.span, *one.related) if span)
            words, kind = _spaced(" … ".join(marked)) or _spaced(one.message), one.kind
        else:
            words, kind = _spaced(one.text), None
        subjects[key] = Subject(
            sentences[prose.sentence_at(one.span)] if one.span and sentences else words, words, kind
        )
    return subjects


def waiver_for(key: str, subjects: dict[str, Subject], name: str, reason: str) -> Waiver:
    """It covers that claim or finding alone. A sentence's only claim needs no naming, and stays covered if split."""
    sentence, words, kind = subjects[key]
    claims = {one.words for one in subjects.values() if one.sentence == sentence and not one.finding}
    is_alone = not kind and claims == {words}
    return Waiver(sentence=sentence, name=name, reason=reason, words=None if is_alone else words, finding=kind)


def can_be_waived(one: Claim | Finding) -> bool:
    return one.waiver is None if isinstance(one, Finding) else counts(one) and one.verdict != "verified"


def apply_late_waivers(report: Report, prose: Prose, waivers: Sequence[Waiver]) -> None:
    """Apply those that name a clause, a title or a finding, which are known only at the end."""
    targets = report.by_key()
    for key, subject in subjects_of(report, prose).items() if waivers else ():
        one = targets[key]
        if can_be_waived(one) and (waiver := next(filter(subject.is_covered_by, waivers), None)):
            one.waiver, one.edits = waiver, []
    waived = {claim.id for claim in report.claims if claim.waiver}
    for finding in report.findings:
        finding.severity = "note" if finding.claim in waived else finding.severity


def find_waivers(
    claims: Sequence[Claim], prose: Prose, waivers: Sequence[Waiver], warn: Callable[[str], None]
) -> dict[str, Waiver]:
    """By claim id. A waiver covers its sentence's claims while that reads the same, markup and line breaks aside."""
    if not waivers or not prose.sentences:
        return {}
    sentences = _sentences(prose)
    waivers = _as_read_today(waivers, sentences)
    by_sentence = {_spaced(waiver.sentence): waiver for waiver in waivers}
    whole = {_spaced(waiver.sentence): waiver for waiver in waivers if not (waiver.words or waiver.finding)}
    found = {}
    for claim in claims:
        if claim.span and (waiver := whole.get(sentences[prose.sentence_at(claim.span)])):
            found[claim.id] = waiver
    # One settings file serves many drafts, so a waiver with no sentence like it here belongs to another.
    for sentence in sorted(by_sentence.keys() - {*sentences, prose.document.title}):
        if changed := process.extractOne(sentence, sentences, scorer=fuzz.ratio, score_cutoff=75):
            warn(f"{by_sentence[sentence].name}'s waiver has lapsed, as its sentence now reads: “{changed[0]}”")
    return found


def sentence_with(words: str, prose: Prose) -> str:
    found = {sentence for sentence in _sentences(prose) if _spaced(words).casefold() in sentence.casefold()}
    if len(found) != 1:
        raise InputError(
            f"{len(found) or 'No'} sentences have “{words}”. Give words, without markup, that just one has."
        )
    return found.pop()


def setting_lines(waiver: Waiver) -> list[str]:
    fields = waiver.model_dump(exclude_none=True)
    return ["[[waivers]]", *(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())]


def add_waiver(waiver: Waiver, path: Path) -> None:
    """It is appended, so that the file's own layout and comments stay."""
    old = path.read_bytes() if path.exists() else b""
    lines = [""] * (bool(old) + (bool(old) and not old.endswith(b"\n"))) + [*setting_lines(waiver), ""]
    new = old + ("\r\n" if b"\r\n" in old else "\n").join(lines).encode(errors="replace")
    try:
        tomllib.loads(new.decode("utf-8-sig"))
    except ValueError as error:
        raise SettingsError(
            f"Cannot add a waiver to {path}: {error}. Write its waivers as [[waivers]] tables."
        ) from None
    write_atomically(path, new)


def _as_read_today(waivers: Sequence[Waiver], sentences: Sequence[str]) -> list[Waiver]:
    """Release 0.1.0 wrote a row without its empty cells, and a sentence with its note marks, as in "in 1911³"."""
    known = {_spaced(" | ".join(filter(None, BAR.split(one)))): one for one in sentences}
    known |= {one: one for one in sentences}

    def read(sentence: str) -> str:
        return known.get(sentence) or known.get(_spaced(prose_of(Document(text=sentence)).text), sentence)

    return [waiver.model_copy(update={"sentence": read(_spaced(waiver.sentence))}) for waiver in waivers]


def _sentences(prose: Prose) -> list[str]:
    return [_spaced(prose.text[start:end]) for start, end in prose.sentences]


def _spaced(text: str) -> str:
    return " ".join(text.split())
