"""A stretch of a source, laid out for the viewer: paragraphs and tables, with a quote marked and places named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from factaudit.report import Page, Span
from factaudit.sources.locating import mark_at
from factaudit.text.row_lines import CELL_SEPARATOR

REACH = 12_000
"""Characters that are shown on either side. A workbook may have millions."""
_LINE = re.compile(r"[^\r\n]*\S[^\r\n]*")

Parts = tuple[str, str, str]
"""Before the mark, inside it, and after it."""


@dataclass(frozen=True)
class Line:
    cells: list[Parts]
    """Only a table's row has more than one."""
    place: str
    """Empty where it is that of the line before."""
    columns: list[str]
    """For a workbook: the letters of the cells."""
    opens_passage: bool


@dataclass(frozen=True)
class Excerpt:
    groups: list[list[Line]]
    """Paragraphs, or the rows of one table."""
    earlier: int | None
    later: int | None
    """The middles of the stretches before and after it, where there are any."""


def excerpt_of(page: Page, middle: int, marked: Span | None) -> Excerpt:
    text = page.text
    middle = min(middle, len(text))
    start, end = _line_start(text, middle - REACH), _line_start(text, middle + REACH)
    spans = [line.span() for line in _LINE.finditer(text, start, end)]
    if spans and (head := _head_of_table(text, spans[0])):
        spans.insert(0, head)
    lines = _lines(page, spans, marked or (0, 0))
    groups = [list(group) for _, group in groupby(lines, lambda line: len(line.cells))]
    return Excerpt(
        groups, max(0, middle - 2 * REACH) if start else None, middle + 2 * REACH if end < len(text) else None
    )


def _line_start(text: str, offset: int) -> int:
    """The nearest before `offset`, unless that is far off, as in a speech without a pause."""
    if not 0 < offset < len(text):
        return max(0, min(offset, len(text)))
    return text.rfind("\n", max(0, offset - REACH // 4), offset) + 1 or offset


def _head_of_table(text: str, first: Span) -> Span | None:
    """Where the stretch begins inside a table, that table's first row."""
    head = None
    if CELL_SEPARATOR in text[slice(*first)]:
        for line in _LINE.finditer(text, 0, first[0]):
            head = (head or line.span()) if CELL_SEPARATOR in line[0] else None
    return head


def _lines(page: Page, spans: list[Span], marked: Span) -> Iterator[Line]:
    last_place = ""
    for start, end in spans:
        mark = mark_at(page, start)
        place = (str(mark.row) if mark.row else mark.name) if mark else ""
        cells, at = [], start
        for cell in page.text[start:end].split(CELL_SEPARATOR):
            first, last = (max(0, edge - at) for edge in marked)
            cells.append((cell[:first], cell[first:last], cell[last:]))
            at += len(cell) + len(CELL_SEPARATOR)
        opens = marked[0] < marked[1] and start <= marked[0] < end
        yield Line(cells, place if place != last_place else "", mark.columns.split() if mark else [], opens)
        last_place = place
