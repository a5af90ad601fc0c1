"""A text's own tables as claims: one for each cell, put as a sentence. A header row claims nothing."""

from factaudit.report import Claim, Span
from factaudit.text.grammar import grammar
from factaudit.text.prose import Prose
from factaudit.text.tables import Cell, find_tables


def cell_claims(prose: Prose) -> tuple[list[Claim], list[Span]]:
    """The claims, and where in the prose the tables stand."""
    has_rows = any(block.kind == "row" for block in prose.blocks)
    tables = [table for table in find_tables(prose.text, prose.language) if table.head] if has_rows else []
    claims = []
    for row in (row for table in tables for row in table.rows):
        start = row.span[0]
        for cell in row.cells:
            start = prose.text.index(cell.text, start) + len(cell.text)
            if not cell.is_label and cell.text != row.label and any(map(str.isalnum, cell.text)):
                span = prose.to_source((start - len(cell.text), start))
                claims.append(
                    Claim(id="", text=_sentence(cell), span=span, kind="statistic" if cell.figure else "event")
                )
    return claims, [table.span for table in tables]


def _sentence(cell: Cell) -> str:
    rules, written = grammar(cell.column.language, "sums").table, cell.text
    if cell.figure and written[-1].isdigit():
        scale, unit = cell.measure
        written += rules["scale_words"].get(f"{scale or 0:.0f}", rules["thousand"] * (scale == 1000))
        written += "%" if unit == "percent" else f" {unit}" if unit else ""
    return str(rules["notes"]["cell"].format(written, row=cell.row.label, column=cell.column.name))
