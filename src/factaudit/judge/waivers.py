"""Waivers: sentences that a named person vouches for, kept in the settings file."""

import json
import tomllib
from bisect import bisect_right
from collections.abc import Callable, Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from factaudit.errors import InputError, SettingsError
from factaudit.files import write_atomically
from factaudit.report import Claim, Waiver
from factaudit.text.prose import Prose


def find_waivers(
    claims: Sequence[Claim], prose: Prose, waivers: Sequence[Waiver], warn: Callable[[str], None]
) -> dict[str, Waiver]:
    """By claim id. A waiver covers its sentence's claims while that reads the same, markup and line breaks aside."""
    if not waivers or not prose.sentences:
        return {}
    sentences = _sentences(prose)
    starts = [start for start, _ in prose.sentences]
    by_sentence = {_spaced(waiver.sentence): waiver for waiver in waivers}
    found = {}
    for claim in claims:
        if claim.span:
            place = max(0, bisect_right(starts, prose.from_source(claim.span)[0]) - 1)
            if waiver := by_sentence.get(sentences[place]):
                found[claim.id] = waiver
    # One settings file serves many drafts, so a waiver with no sentence like it here belongs to another.
    for sentence in sorted(by_sentence.keys() - sentences):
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


def _sentences(prose: Prose) -> list[str]:
    return [_spaced(prose.text[start:end]) for start, end in prose.sentences]


def _spaced(text: str) -> str:
    return " ".join(text.split())
