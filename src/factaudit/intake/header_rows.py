"""A table's header rows, in any format."""

import re
from collections.abc import Sequence
from typing import TypeVar

Cell = TypeVar("Cell")

_FIGURE = re.compile(r"[-−+(<>~≈ ]*(?:[$£€¥]|[A-Z]{3} )? ?[-−(]?\d[\d.,'’ :/-]*(?:%|[$£€¥]|[^\W\d]{1,8})?\)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[/–-]\d{2,4}|-\d\d-\d\d|年| ?[A-Za-z]{1,2})?")
_MOST_HEADER_ROWS = 4


def has_figures(row: Sequence[str | None]) -> bool:
    """A year is no figure, since years head columns."""
    return any(cell and _FIGURE.fullmatch(cell) and not _PERIOD.fullmatch(cell) for cell in row)


def count_header_rows(rows: Sequence[Sequence[str | None]]) -> int:
    """A row belongs to the header if it subdivides a cell above. None stands for a cell merged with its left one."""
    if not rows or (has_figures(rows[0]) and None not in rows[0]):
        return 0
    count = 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and not has_figures(rows[count]):
        divided = [above for above, cell in zip(rows[count - 1][1:], rows[count][1:], strict=False) if cell]
        if None not in divided and not ("" in divided and any(map(has_figures, rows[count : count + 10]))):
            break
        count += 1
    return count


def spread(rows: Sequence[Sequence[Cell | None]], headers: int, empty: Cell) -> list[list[Cell]]:
    """Rows of one width. A header's cell is repeated in each column that it spans; a figure stands only once."""
    width, filled = max(map(len, rows), default=0), []
    for number, row in enumerate(rows):
        cells: list[Cell] = []
        for cell in (*row, *[empty] * (width - len(row))):
            # A format without merged cells leaves a gap after an upper header, but the first column heads the rows.
            is_spanned = (cell is None and number < headers) or (not cell and number < headers - 1 and len(cells) > 1)
            cells.append(cells[-1] if is_spanned and cells and _heads_more(rows, number, cells) else cell or empty)
        filled.append(cells)
    return filled


def _heads_more(rows: Sequence[Sequence[Cell | None]], number: int, cells: Sequence[Cell]) -> bool:
    """Whether the last of `cells` spans the next column too: the two are merged, or both have a subheader below."""
    column = len(cells)
    if column < len(rows[number]) and rows[number][column] is None:
        return True
    below = rows[number + 1][column - 1 : column + 1]
    return len(below) == 2 and all(cell is None or cell for cell in below)
