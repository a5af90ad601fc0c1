"""The text that is extracted from an HTML, PDF or DOCX file, with the places of its links."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from factaudit.intake.header_rows import count_header_rows, spread
from factaudit.report import Anchor, PlaceMark, Span
from factaudit.text.mojibake import mend
from factaudit.text.raised import read_raised
from factaudit.text.row_lines import BAR_IN_CELL, CELL_SEPARATOR
from factaudit.text.traced import Traced

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_WIDEST_SPAN = 100  # columns
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff\ufffe\ud800-\udfff]")


class Run(NamedTuple):
    """A stretch of a paragraph, and the address that it links to."""

    text: str
    url: str | None = None
    raised: bool = False
    origin: Any = None
    """The element of a Word file that it was read from."""


class TableCell(NamedTuple):
    runs: list[Run]
    across: int = 1
    down: int = 1


class Table(NamedTuple):
    rows: list[list[TableCell]]
    headers: int = 0
    """How many rows the file itself marks as the header."""


@dataclass
class Body:
    paragraphs: list[str] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    place_marks: list[PlaceMark] = field(default_factory=list)
    title: str | None = None
    date: dt.date | None = None
    url: str | None = None
    runs: list[list[Run]] = field(default_factory=list)
    """The runs of each paragraph, as they were before it was tidied."""
    set_off: list[Span] = field(default_factory=list)
    _length: int = 0

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def mark(self, place: str, offset: int = 0) -> None:
        """The text is from `place`, beginning `offset` characters into the next paragraph."""
        if not self.place_marks or self.place_marks[-1].name != place:
            self.place_marks.append(PlaceMark(self._length + offset, place))

    def add(self, runs: Iterable[Run], prefix: str = "") -> None:
        """Append a paragraph, unless it is blank. `prefix` is its bullet or its number as a note."""
        self._append([runs], prefix)

    def add_set_off(self, runs: Iterable[Run], prefix: str = "") -> None:
        """Append a paragraph that the file shows as a quotation or as code."""
        start = self._length
        self.add(runs, prefix)
        self.set_off += [(start, self._length - 2)] * (self._length > start)

    def add_table(self, table: Table) -> None:
        """A row a paragraph. A first row of one cell is the table's title."""
        rows = _grid(table.rows)
        texts = [[None if cell is None else "".join(run.text for run in cell).strip() for cell in row] for row in rows]
        titles = 0
        while titles < len(rows) - 1 and texts[titles][:1] and texts[titles][0] and not any(texts[titles][1:]):
            titles += 1
        self.add([run for row in rows[:titles] for run in (Run(" – "), *(row[0] or ()))][1:])
        headers = max(table.headers - titles, count_header_rows(texts[titles:]))
        for row in spread(rows[titles:], headers, []):
            self.add_row(row)

    def add_row(self, cells: list[list[Run]]) -> None:
        self._append([[run._replace(text=run.text.replace("|", BAR_IN_CELL)) for run in cell] for cell in cells])

    def _append(self, cells: list[Iterable[Run]], prefix: str = "") -> None:
        text, anchors, runs = prefix, [], [Run(prefix)]
        for number, cell in enumerate(map(list, cells)):
            runs += [Run(CELL_SEPARATOR * bool(number)), *cell]
            text += CELL_SEPARATOR * bool(number)
            opening = len(text)
            for url, group in groupby(on_the_line(cell), key=lambda run: run.url):
                piece = tidy("".join(run.text for run in group))
                if not text or text.endswith(" "):
                    piece = piece.lstrip()
                if url is not None and (label := piece.strip()):
                    start = self._length + len(text) + piece.index(label)
                    anchors.append(Anchor(url=url, span=(start, start + len(label))))
                text += piece
            text = text[:opening] + text[opening:].rstrip()
        if text[len(prefix) :].strip(CELL_SEPARATOR):
            self.paragraphs.append(text)
            self.runs.append(runs)
            self.anchors += anchors
            self._length += len(text) + 2


def on_the_line(runs: Iterable[Run]) -> Iterator[Run]:
    """With raised type written out as a power or a note's number."""
    groups = [list(group) for _, group in groupby((run for run in runs if run.text), key=lambda run: run.raised)]
    texts = ["", *("".join(run.text for run in group) for group in groups), ""]
    for group, before, text, after in zip(groups, texts, texts[1:], texts[2:], strict=False):
        if group[0].raised:
            yield Run(read_raised(text, before, after), next((run.url for run in group if run.url), None))
        else:
            yield from group


def _grid(rows: list[list[TableCell]]) -> list[list[list[Run] | None]]:
    """Each cell in its column, repeated in each row that it spans. None is a cell merged with its left one."""
    grid: list[dict[int, list[Run] | None]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            runs = cell.runs if any(run.text.strip() for run in cell.runs) else []
            spanned = range(column + 1, min(column + cell.across, _WIDEST_SPAN))
            for covered in grid[number : number + cell.down]:
                covered |= {column: runs, **dict.fromkeys(spanned)}
    columns = sorted({column for row in grid for column, cell in row.items() if cell is not None})
    return [[row.get(column, []) for column in columns] for row in grid]


def tidy(text: str) -> str:
    """On one line, without mojibake, ligatures and invisible characters."""
    return re.sub(r"\s+", " ", _UNSEEN.sub("", mend(Traced.of(text)).text)).translate(_LIGATURES)
