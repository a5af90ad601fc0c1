"""A table's row as one line, in which each cell keeps its column."""

import re
from collections.abc import Sequence

from factaudit.text.traced import Traced

CELL_SEPARATOR = " | "
BAR = re.compile(r" ?(?<!\S)\|(?!\S) ?")
"""A separator, also where the spaces around an empty cell have been trimmed."""
BAR_IN_CELL = "¦"
"""Stands for a bar that is a cell's own."""


def join_cells(cells: Sequence[Traced]) -> Traced:
    """An empty cell gets a space, at the place where the cell before it ends."""
    place = next((cell.starts[0] for cell in cells if cell.text), None)
    if place is None:
        return Traced.of("")
    kept = []
    for cell in cells:
        bars = ((*bar.span(), BAR_IN_CELL) for bar in re.finditer(r"\|", cell.text))
        kept.append(cell.change(bars) if cell.text else Traced(" ", [place], [place]))
        place = kept[-1].ends[-1]
    return Traced.join(kept, CELL_SEPARATOR)


def with_empty_cells(row: Traced) -> Traced:
    """Undo the trimming of a row's spaces."""
    return row.change((*bar.span(), CELL_SEPARATOR) for bar in BAR.finditer(row.text) if bar[0] != CELL_SEPARATOR)
