"""A workbook's sheet or a CSV file as text: its tables row by row, each under its title."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from factaudit.intake.body import tidy
from factaudit.intake.limits import check_size
from factaudit.intake.tables import count_header_rows, has_figures, spread
from factaudit.settings import Settings
from factaudit.text.rows import BAR_IN_CELL, CELL_SEPARATOR

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|工作表) ?\d*")

Row = dict[int, str | None]
"""By column. None is a cell that the one before it spans."""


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


def sheet_text(sheet: Sheet, name: str, settings: Settings) -> str:
    width = len({column for row in sheet.rows.values() for column in row})
    covered = sum(min(len(rows), len(sheet.rows)) * min(len(columns), width) for rows, columns in sheet.merged)
    check_size(width * len(sheet.rows) + covered, f"{name}, unpacked,", settings)
    _unmerge(sheet)
    characters = sum(len(cell or "") for row in sheet.rows.values() for cell in row.values())
    check_size(characters, f"{name}, unpacked,", settings)
    return "\n\n".join(_blocks(sheet))


def _unmerge(sheet: Sheet) -> None:
    """A merged cell has its value in its first row and column only."""
    numbers, used = sorted(sheet.rows), sorted({column for row in sheet.rows.values() for column in row})
    for rows, columns in sheet.merged:
        if value := sheet.rows.get(rows.start, {}).get(columns.start):
            for number in _within(numbers, rows):
                sheet.rows[number] |= {**dict.fromkeys(_within(used, columns)), columns.start: value}


def _within(numbers: list[int], bounds: range) -> list[int]:
    return numbers[bisect_left(numbers, bounds.start) : bisect_left(numbers, bounds.stop)]


def _blocks(sheet: Sheet) -> Iterator[str]:
    lines: list[Row] = []  # of one cell each: titles, notes, or labels inside a table
    table: list[Row] = []
    titles, after_gap, count = [sheet.name], False, 0
    for number, row in _shown_rows(sheet):
        after_gap |= number - 1 not in sheet.rows
        if len(_texts(row)) < 2:
            lines.append(row)
            continue
        if table and after_gap and not has_figures(_texts(row)) and has_figures(_texts(table[-1])):
            yield from _table(titles, table)
            count += 1
            titles, table = [sheet.name or ("" if lines else f"Table {count + 1}")], []
        if table:
            table += [*lines, row]
        else:
            titles, table = titles + [_texts(line)[0] for line in lines], [row]
        lines, after_gap = [], False
    if table and not after_gap:  # the last rows of the table, with empty cells
        table += [line for line in lines if len(_texts(line)[0]) < 30]
        lines = [line for line in lines if len(_texts(line)[0]) >= 30]
    yield from _table(titles, table) if table or lines else ()
    yield from (_texts(line)[0] for line in lines)


def _shown_rows(sheet: Sheet) -> Iterator[tuple[int, Row]]:
    for number in sorted(sheet.rows.keys() - sheet.hidden_rows):
        row = {column: cell for column, cell in sheet.rows[number].items() if column not in sheet.hidden_columns}
        if _texts(row):
            yield number, row


def _texts(row: Row) -> list[str]:
    return [cell for cell in row.values() if cell]


def _table(titles: list[str], table: list[Row]) -> Iterator[str]:
    if len(titles) > 1 and _UNNAMED.fullmatch(titles[0]):
        titles = titles[1:]
    if title := " – ".join(dict.fromkeys(filter(None, titles))):
        yield title
    columns = sorted({column for row in table for column, cell in row.items() if cell})
    rows = [[row.get(column, "") for column in columns] for row in table]
    yield from map(CELL_SEPARATOR.join, spread(rows, count_header_rows(rows), ""))
