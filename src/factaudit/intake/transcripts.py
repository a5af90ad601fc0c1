"""Subtitles and meeting transcripts (VTT, SRT) as turns: "Speaker: sentences"."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from factaudit.errors import InputError
from factaudit.intake.archives import damaged
from factaudit.intake.body import tidy
from factaudit.intake.encoding import decode
from factaudit.intake.formats import Warn
from factaudit.report import Page, PlaceMark
from factaudit.settings import Settings
from factaudit.text.wraps import is_finished, joint

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}")
_SOUND = re.compile(r"[\[(](?:music|applause|laugh\w*|silence|noise|musik|applaus|音乐|掌声)[\])]|[♪♫]", re.IGNORECASE)
_NEW_TURN = re.compile(r">>+\s*|[-–]\s+|-(?=[A-Z])")
_LABEL = re.compile(r"\[(?P<bracketed>[^\[\]]{1,50})\]:?\s*|(?P<name>[^\W\d][^:：!?]{0,60}?)(?::\s+|:$|：)")
_NAME_IN_IDENTIFIER = re.compile(r'\d+ "([^"]+)"')  # as Webex writes it
_PAUSE = 3  # seconds


@dataclass
class _Line:
    text: str
    speaker: str | None
    opens_turn: bool
    after_pause: bool
    time: str


def read_transcript(content: bytes, name: str, settings: Settings, warn: Warn) -> list[Page]:
    source = re.split(r"\r\n?|\n", decode(content, name).text.strip())
    format = "vtt" if source[0].startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.from_buffer([line.strip() if format == "srt" else line for line in source], format).captions
    except (MalformedFileError, MalformedCaptionError):
        raise damaged(name, "VTT or SRT") from None
    if (lost := sum("-->" in line for line in source) - len(cues)) > 0:
        warn(f"In {name}, cues that are cut short or damaged were left out: {lost:,}. Export it again.")
    lines = list(_lines(cues))
    if not any(line.speaker for line in lines):
        _find_labels(lines)
    if not (turns := list(_turns(lines))):
        raise InputError(f"{name} holds no speech. Export it again.")
    parts, marks, length = [], [], 0
    for turn in turns:
        for words, time in turn:
            marks.append(PlaceMark(length, time))
            parts.append(words)
            length += len(words)
        parts.append("\n\n")
        length += 2
    return [Page(text="".join(parts[:-1]), id=name, place_marks=tuple(marks))]


def _lines(cues: list[webvtt.Caption]) -> Iterator[_Line]:
    previous: list[str] = []
    end = 0
    for cue in cues:
        named = _NAME_IN_IDENTIFIER.match(cue.identifier or "")
        speaker, gap, shown = named[1] if named else None, cue.start_in_seconds - end, []
        for raw in (part for line in cue.lines for part in re.split(r"(?=<v[ .])", line)):
            if voice := _VOICE.search(raw):
                speaker = tidy(html.unescape(voice[1])).strip()
            if not (text := tidy(_SOUND.sub("", html.unescape(_MARKUP.sub("", raw)))).strip()):
                continue
            shown.append(f"{speaker} {text}")
            # Automatic captions scroll: a cue begins with the last line of the one before.
            if len(shown) > 1 or shown != previous[-1:] or gap > 0:
                dash = _NEW_TURN.match(text)
                pauses, time = gap >= _PAUSE and len(shown) == 1, cue.start.partition(".")[0]
                yield _Line(text[dash.end() if dash else 0 :], speaker, bool(dash), pauses, time)
        previous, end = shown or previous, cue.end_in_seconds


def _find_labels(lines: list[_Line]) -> None:
    """In a file without voice tags, take a name before a colon for the speaker, but not "Remember: it shut"."""
    labels = [(line, label) for line in lines if (label := _LABEL.match(line.text))]
    counts = Counter(label[0] for _, label in labels)
    for line, label in labels:
        name = (label["bracketed"] or label["name"]).strip()
        words = re.sub(r"\(.*\)|\b(?:v[ao]n|d[aeiu]|de[lnr]|l[ae]|bin|al)\b", "", name).split()
        is_capitalised = not any(word.islower() for word in words)
        is_plain = len(words) > 1 or name.isupper() or line.opens_turn or line is lines[0] or not name.isascii()
        is_usual = 2 * len(labels) > len(lines)
        if len(words) <= 5 and ((is_capitalised and (is_plain or is_usual)) or counts[label[0]] > 1):
            line.speaker, line.text = name, line.text[label.end() :]


def _turns(lines: list[_Line]) -> Iterator[list[tuple[str, str]]]:
    """Each as the pieces of its text, with the time at which a piece was said."""
    speaker: str | None = None
    said: list[tuple[str, str]] = []
    for line in lines:
        changes = line.speaker != speaker if line.speaker else line.opens_turn
        if said and (changes or (not speaker and line.after_pause and is_finished(said[-1][0]))):
            yield said
            said = []
        speaker = line.speaker if changes else speaker
        if line.text and said:
            said[-1] = said[-1][0] + joint(said[-1][0], line.text), said[-1][1]
            said.append((line.text, line.time))
        elif line.text:
            said.append((f"{speaker}: {line.text}" if speaker else line.text, line.time))
    if said:
        yield said
