"""A workbook's sheet or a CSV file as text: its tables row by row, each under its title."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from factaudit.intake.body import tidy
from factaudit.intake.header_rows import count_header_rows, has_figures, spread
from factaudit.intake.limits import check_size
from factaudit.report import PlaceMark
from factaudit.settings import Settings
from factaudit.text.row_lines import BAR_IN_CELL, CELL_SEPARATOR

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|工作表) ?\d*")

Row = dict[int, str | None]
"""By column. None is a cell merged with the one to its left."""


class _Block(NamedTuple):
    """A line of the text, and the row and columns of the sheet that it shows. A sheet's own name has none."""

    text: str
    row: int | None
    columns: tuple[int, ...] = ()


@dataclass
class Sheet:
    name: str = ""
    rows: dict[int, Row] = field(default_factory=dict)
    """Only cells that show something, since a sheet may have a billion that do not."""
    merged: list[tuple[range, range]] = field(default_factory=list)
    """The rows and columns of each merged cell."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_hidden: bool = False
    uncomputed: int = 0
    """Formulas that were saved without their result."""
    first: int = 0
    """The number that `rows` gives to row 1 and to column A."""

    def put(self, row: int, column: int, text: str) -> None:
        if text := text.strip():
            plain = text if text.isascii() and text.isprintable() and "  " not in text else tidy(text)
            self.rows.setdefault(row, {})[column] = plain.replace("|", BAR_IN_CELL)

    @property
    def hides_cells(self) -> bool:
        return any(
            self.is_hidden or number in self.hidden_rows or not self.hidden_columns.isdisjoint(row)
            for number, row in self.rows.items()
        )


def sheet_text(sheet: Sheet, name: str, settings: Settings) -> tuple[str, tuple[PlaceMark, ...]]:
    width = len({column for row in sheet.rows.values() for column in row})
    covered = sum(min(len(rows), len(sheet.rows)) * min(len(columns), width) for rows, columns in sheet.merged)
    check_size(width * len(sheet.rows) + covered, f"{name}, unpacked,", settings)
    _unmerge(sheet)
    characters = sum(len(cell or "") for row in sheet.rows.values() for cell in row.values())
    check_size(characters, f"{name}, unpacked,", settings)
    texts, marks, start = [], [], 0
    for text, row, columns in _blocks(sheet):
        if row is not None:
            marks.append(PlaceMark(start, sheet.name, row + 1 - sheet.first, _letters(columns, sheet.first)))
        texts.append(text)
        start += len(text) + 2
    return "\n\n".join(texts), tuple(marks)


@lru_cache(maxsize=64)
def _letters(columns: tuple[int, ...], first: int) -> str:
    return " ".join(_letter(column - first) for column in columns)


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _unmerge(sheet: Sheet) -> None:
    """A merged cell has its value in its first row and column only."""
    numbers, used = sorted(sheet.rows), sorted({column for row in sheet.rows.values() for column in row})
    for rows, columns in sheet.merged:
        if value := sheet.rows.get(rows.start, {}).get(columns.start):
            for number in _within(numbers, rows):
                sheet.rows[number] |= {**dict.fromkeys(_within(used, columns)), columns.start: value}


def _within(numbers: list[int], bounds: range) -> list[int]:
    return numbers[bisect_left(numbers, bounds.start) : bisect_left(numbers, bounds.stop)]


def _blocks(sheet: Sheet) -> Iterator[_Block]:
    lines: dict[int, Row] = {}  # of one cell each: titles, notes, or labels inside a table
    table: dict[int, Row] = {}
    titles, after_gap, count = [_Block(sheet.name, None)], False, 0
    for number, row in _shown_rows(sheet):
        after_gap |= number - 1 not in sheet.rows
        if len(_texts(row)) < 2:
            lines[number] = row
            continue
        if table and after_gap and not has_figures(_texts(row)) and has_figures(_texts(table[next(reversed(table))])):
            yield from _table(titles, table)
            count += 1
            titles, table = [_Block(sheet.name or ("" if lines else f"Table {count + 1}"), None)], {}
        if table:
            table |= lines
        else:
            titles += _lone_cells(lines)
        table[number] = row
        lines, after_gap = {}, False
    if table and not after_gap:  # the last rows of the table, with empty cells
        table |= {number: line for number, line in lines.items() if len(_texts(line)[0]) < 30}
        lines = {number: line for number, line in lines.items() if number not in table}
    yield from _table(titles, table) if table or lines else ()
    yield from _lone_cells(lines)


def _lone_cells(lines: dict[int, Row]) -> list[_Block]:
    return [_Block(cell, number, (column,)) for number, row in lines.items() for column, cell in row.items() if cell]


def _shown_rows(sheet: Sheet) -> Iterator[tuple[int, Row]]:
    for number in sorted(sheet.rows.keys() - sheet.hidden_rows):
        row = {column: cell for column, cell in sheet.rows[number].items() if column not in sheet.hidden_columns}
        if _texts(row):
            yield number, row


def _texts(row: Row) -> list[str]:
    return [cell for cell in row.values() if cell]


def _table(titles: list[_Block], table: dict[int, Row]) -> Iterator[_Block]:
    if len(titles) > 1 and _UNNAMED.fullmatch(titles[0].text):
        titles = titles[1:]
    if title := " – ".join(dict.fromkeys(block.text for block in titles if block.text)):
        yield titles[-1]._replace(text=title)
    columns = tuple(sorted({column for row in table.values() for column, cell in row.items() if cell}))
    rows = [[row.get(column, "") for column in columns] for row in table.values()]
    for number, cells in zip(table, spread(rows, count_header_rows(rows), ""), strict=True):
        yield _Block(CELL_SEPARATOR.join(cells), number, columns)
