"""Telling a line break that only wraps a sentence from one that the writer meant."""

import re
from collections.abc import Iterator

from factaudit.report import Span
from factaudit.text.lexicon import HAN, word_set

BULLET = re.compile(r"(?:[-*+–]\s+|[•◦▪‣●■·]\s*|\d{1,2}[.)]\s+|\d{1,2}、)(?=\S)")
NOTE_LABEL = re.compile(r"\[(?:\^[^\]\s]{1,40}|\d{1,3})\]:?\s*")

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[^\S\r\n]*+[\r\n]|[\f\u2029]")
_WIDE = re.compile(f"[{HAN}\u3000-\u30ff\uff00-\uff60]")
_FINISHED = re.compile(r"[.!?…。！？][\"'”’“»«」』)）\]]*$")
_FIRST_WORD = re.compile(rf"[^\s{HAN}]+|.")
_NARROWEST, _USUAL, _WIDEST = 28, 72, 135  # columns at which people wrap text


def _paragraphs(text: str) -> Iterator[list[Span]]:
    """The trimmed lines of each stretch between blank lines."""
    lines: list[Span] = []
    for line in _LINE.finditer(text):
        if lines and _BLANK_LINE.search(text, lines[-1][1], line.start()):
            yield lines
            lines = []
        lines.append(line.span())
    if lines:
        yield lines


def passages(text: str, language: str) -> Iterator[list[Span]]:
    """The trimmed lines of `text`, in groups that only hard wraps divide."""
    for spans in _paragraphs(text):
        first = 0
        for index, wrapped in enumerate(_wraps([text[start:end] for start, end in spans], language), 1):
            if not wrapped:
                yield spans[first:index]
                first = index
        yield spans[first:]


def joint(before: str, after: str) -> str:
    """What to join two wrapped lines with: a space, but nothing in Chinese or after the hyphen of "well-known"."""
    if _WIDE.match(before[-1]) or _WIDE.match(after[0]):
        return ""
    hyphenated = before[-1] == "-" and before[-2:-1].isalnum() and not re.match(r"(?:and|or|to|und|oder)\b", after)
    return "" if hyphenated or before[-1] == "\xad" else " "


def is_finished(line: str) -> bool:
    """Does it end as a sentence does?"""
    return bool(_FINISHED.search(line[-8:]))


def is_label(line: str) -> bool:
    """Whether it is short and ends without punctuation, as a heading does."""
    return len(line.encode()) <= 100 and not is_finished(line) and line[-1] not in ":：,，;；"


def _wraps(lines: list[str], language: str) -> list[bool]:
    """For each line but the last, whether the next one carries it on."""
    if len(lines) == 1:
        return []
    widths = [len(line) + len(_WIDE.findall(line)) for line in lines]
    margin = max(widths)
    # A line is full where the next word would not have fitted. The slack is for proportional type and later edits.
    full = [
        _NARROWEST <= margin <= _WIDEST and width + 1 + len(_first_word(following)) > 0.8 * min(margin, _USUAL)
        for width, following in zip(widths, lines[1:], strict=False)
    ]
    justified = 2 * sum(full) >= len(full) and any(map(is_finished, lines))
    return [
        _carries_on(line, following, language, full=justified and is_full, narrow=margin <= _WIDEST)
        for line, following, is_full in zip(lines, lines[1:], full, strict=False)
    ]


def _carries_on(line: str, following: str, language: str, *, full: bool, narrow: bool) -> bool:
    if NOTE_LABEL.match(following) or " | " in line or " | " in following:
        return False
    dangling = line.rsplit(maxsplit=1)[-1] in word_set(language, "words", "function_words")
    if BULLET.match(following) and not (dangling and following[0].isdigit()):
        return False
    if is_finished(line):
        return narrow and (full or is_finished(following))
    if full or dangling or line[-1] in ",，、\xad" or following[0] in ",.;，。、；":
        return True
    if narrow and len(_WIDE.findall(line)) >= _NARROWEST // 2 and "，" in line:
        return True
    return _first_word(following).islower() and (line.count(" ") > 1 or is_finished(following))


def _first_word(line: str) -> str:
    return match[0] if (match := _FIRST_WORD.match(line)) else ""
