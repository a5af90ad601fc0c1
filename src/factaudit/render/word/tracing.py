"""From a span of a Word file's extracted text back to the characters in its XML."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lxml.etree import _Element
from rapidfuzz.distance import Levenshtein

from factaudit.intake.body import Body, Run, tidy
from factaudit.intake.docx_runs import name_of
from factaudit.report import Span

_CHARACTERS = ("t", "sym", "tab", "br", "cr", "noBreakHyphen")


class Piece(NamedTuple):
    """Some or all of the characters of one child of a run."""

    element: _Element
    start: int
    end: int


class Tracer:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._starts = [0, *accumulate(len(paragraph) + 2 for paragraph in body.paragraphs)]
        self._uses = Counter(run.origin for runs in body.runs for run in runs)
        self._text = body.text

    def exactly(self, span: Span) -> list[Piece]:
        """The characters to delete. None where that would take more with it, such as a note's mark or a formula."""
        parts = list(self._parts(span))
        written = tidy("".join(run.text[start:end] for run, start, end in parts))
        is_plain = all(
            _is_in_a_run(run) and name_of(run.origin) in _CHARACTERS and not run.raised for run, _, _ in parts
        )
        # A merged cell's text is given in each row that it spans, and may be right in the others.
        is_repeated = any(self._uses[run.origin] > 1 for run, _, _ in parts)
        if written != self._text[slice(*span)] or not is_plain or is_repeated:
            return []
        return [Piece(run.origin, start, end) for run, start, end in parts]

    def under(self, span: Span | None) -> list[Piece]:
        """What a comment on `span` hangs on. With no place in the file, that is the first paragraph that has one."""
        paragraphs = zip(self._starts, self._starts[1:], strict=False)
        for place in (*([span] if span else []), *paragraphs):
            if pieces := [Piece(run.origin, start, end) for run, start, end in self._parts(place) if _is_in_a_run(run)]:
                return pieces
        return []

    def _parts(self, span: Span) -> Iterator[tuple[Run, int, int]]:
        """Within the paragraph where the span starts. The reader tidies the text, so the two have to be aligned."""
        number = min(bisect_right(self._starts, span[0]), len(self._body.paragraphs)) - 1
        runs, paragraph = self._body.runs[number], self._body.paragraphs[number]
        raw = "".join(run.text for run in runs)
        start, end = (len(_without_spaces(paragraph[: place - self._starts[number]])) for place in span)
        reached = [
            (step.dest_start + max(0, start - step.src_start), step.dest_end - max(0, step.src_end - end))
            for step in Levenshtein.opcodes(_without_spaces(paragraph), _without_spaces(raw))
            if step.tag in ("equal", "replace") and step.src_start < end and start < step.src_end
        ]
        if not reached or start == end:
            return
        places = [place for place, character in enumerate(raw) if not character.isspace()]
        first, last, at = places[reached[0][0]], places[reached[-1][1] - 1] + 1, 0
        for run in runs:
            if run.text and at < last and first < at + len(run.text):
                yield run, max(0, first - at), min(len(run.text), last - at)
            at += len(run.text)


def _is_in_a_run(run: Run) -> bool:
    return run.origin is not None and name_of(run.origin.getparent()) == "r"


def _without_spaces(text: str) -> str:
    return "".join(text.split())
