"""What stands between quotation marks."""

import re
from dataclasses import dataclass

from factaudit.report import Span
from factaudit.text.lexicon import HAN, table

_APOSTROPHES = "'’"
_LONGEST_SINGLE = 600  # further off, a single mark is an apostrophe and no closing mark
_SPELLED = re.compile(rf"[^\W_{HAN}]")
_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")
_ELISION = re.compile(r"\d\ds?\b(?!['’%])|(?:em|til|tis|twas|cause|n|bout)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Marks:
    closers: dict[str, str]
    """By opening mark, those that close it."""
    any: re.Pattern[str]


def quoted_spans(text: str, language: str) -> list[Span]:
    """The outermost quotations, marks included, in order. One that runs over several paragraphs gives a span each."""
    closers: dict[str, str] = (table(language, "quotations") or table("en", "quotations"))["marks"]
    marks = _Marks(closers, re.compile(f"[{''.join(closers)}{''.join(closers.values())}]"))
    spans: list[Span] = []
    unclosed: list[Span] = []
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        closed, opened = _scan(text, start, end, marks)
        # A paragraph may leave its quotation open only if the next one opens it again.
        resumes = bool(unclosed) and text[start:end].lstrip()[:1] == text[unclosed[-1][0]]
        spans += unclosed if resumes else []
        spans += closed
        unclosed = [] if opened is None else [(opened, start + len(paragraph[0].rstrip()))]
    return spans


def _scan(text: str, start: int, end: int, marks: _Marks) -> tuple[list[Span], int | None]:
    """A paragraph's closed quotations, and where one starts that is still open at its end."""
    spans: list[Span] = []
    opened: int | None = None
    depth = 0
    for match in marks.any.finditer(text, start, end):
        at, mark = match.start(), match[0]
        if opened is not None and text[opened] in "'‘" and (at - opened > _LONGEST_SINGLE):
            opened = None
        if opened is None:
            if mark in marks.closers and _opens(text, at):
                opened, depth = at, 0
        elif mark in marks.closers[text[opened]] and _closes(text, at, opened, end):
            if depth:
                depth -= 1
            else:
                spans.append((opened, at + 1))
                opened = None
        elif mark == text[opened] and mark not in _APOSTROPHES and _opens(text, at):
            if text[at - 1] == "\n":
                spans.append((opened, opened + len(text[opened:at].rstrip())))  # opened again after a single line break
                opened = at
            else:
                depth += 1
    return spans, opened


def _opens(text: str, at: int) -> bool:
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    if text[at] in _APOSTROPHES + "‘":
        return (
            not _SPELLED.match(before)
            and before not in tuple(".,!?)")
            and after.isalnum()
            and not _ELISION.match(text, at + 1)
        )
    if text[at] == '"':
        return not _SPELLED.match(before) and bool(after.strip())
    return True


def _closes(text: str, at: int, opened: int, end: int) -> bool:
    before, after = text[at - 1], text[at + 1 : at + 2]
    if text[at] in _APOSTROPHES:
        if before.isspace() or _SPELLED.match(after):
            return False
        # The mark of "the workers' pay" closes nothing if a likelier one follows.
        following = re.compile(r"(\s['‘]\w)|[.,!?]['’](?!\w)").search(text, at + 1, min(end, opened + _LONGEST_SINGLE))
        return not (before == "s" and after == " " and following and not following[1])
    return text[at] != '"' or not (before.isspace() and _SPELLED.match(after))


def quoted_share(sentence: str, language: str) -> float:
    """How much of it is quotation, from 0 to 1. With an odd number of marks it is part of a longer one, so all."""
    if sum(map(sentence.count, '"“”„')) % 2:
        return 1.0
    return sum(end - start for start, end in quoted_spans(sentence, language)) / max(1, len(sentence))


def without_quotations(text: str, language: str) -> str:
    """The author's own words: `text` at the same length, with a blank for each character inside quotation marks."""
    characters = list(text)
    for start, end in quoted_spans(text, language):
        characters[start + 1 : end - 1] = " " * (end - start - 2)
    return "".join(characters)
