"""What a claim says of a table's rows: that values go together, how many there are, which is largest or larger."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from factaudit.entail.checks.naming import named_rows, rows_at_hand, tables_of
from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.passages import Passage
from factaudit.report import Span, contains, overlaps
from factaudit.text.figures import Figure
from factaudit.text.grammar import grammar, pattern
from factaudit.text.tables import Cell, Column, Row, Table

_MOST_QUOTED = 12  # rows


@dataclass(frozen=True)
class _Mention:
    """Words of the claim that are the whole text of some cells."""

    span: Span
    cells: tuple[Cell, ...]

    @property
    def rows(self) -> set[Row]:
        return {cell.row for cell in self.cells}

    @property
    def columns(self) -> set[Column]:
        return {cell.column for cell in self.cells}


def check_rows(scene: Scene) -> Iterator[Check]:
    target, rules = scene.target, grammar(scene.target.language, "tables")
    if pattern(target.language, "evidence", "negation").search(target.text):
        return
    for table in list(tables_of(scene))[:2]:
        mentions = _mentions(scene, table)
        words = (rules.words(name).finditer(target.text) for name in ("extremes", "comparatives"))
        extreme, comparative = (
            next((word for word in found if _is_own(word, mentions, table)), None) for found in words
        )
        if extreme:
            check = _check_extreme(scene, table, extreme, mentions)
        elif comparative:
            check = _check_comparison(scene, table, comparative, mentions)
        else:
            check = None if rules.words("several_rows").search(target.text) else _check_together(scene, mentions)
        yield from filter(None, [check])


def check_count(scene: Scene, figure: Figure) -> Check | None:
    """ "Three of the matches were in Leeds": the rows that have the claim's values."""
    if figure.kind == "ordinal" or figure.unit not in (None, "times") or figure.bound != "exact" or figure.value > 30:
        return None
    for table, page in list(tables_of(scene).items())[:1]:
        mentions = [one for one in _mentions(scene, table) if not overlaps(one.span, figure.span)]
        rows = [row for row in table.rows if not row.is_total and all(row in one.rows for one in mentions)]
        is_counted = (
            figure.head
            or figure.unit
            or grammar(scene.target.language, "sums").after("of", scene.target.text, figure.span[1])
        )
        if not is_counted or not rows or rows_at_hand(scene, table) is not table.rows:
            return None
        passages = tuple(page.of_row[row] for row in rows[:_MOST_QUOTED])
        which = " and ".join(f"“{one.cells[0].text}”" for one in mentions)
        working = f"rows{' with ' * bool(which)}{which} = {len(rows)}"
        if len(rows) == figure.value and (mentions or scene.hits[0].passage.row):
            return Check("count", "agrees", figure.span, passages, working=working, fit=bool(mentions))
        is_a_column = any(
            scene.target.terms_of([figure.head or ""]) & column.terms
            for column in table.columns
            if _is_numeric(table, column)
        )
        if len(rows) > 1 and mentions and not is_a_column and abs(len(rows) - figure.value) <= 4:
            reason = f"The table has {len(rows)} rows with {which}."
            return Check(
                "count",
                "differs",
                figure.number_span,
                passages,
                str(len(rows)),
                fit=1.2,
                reason=reason,
                working=working,
            )
    return None


def _check_together(scene: Scene, mentions: list[_Mention]) -> Check | None:
    """Values of different columns, said of one thing, must stand in one row."""
    columns = [column for one in mentions for column in one.columns]
    single = [
        one for one in mentions if any(columns.count(column) == 1 for column in one.columns) or len(one.columns) > 1
    ]
    if len(single) < 2 or len(single) < len(mentions) or all(one.cells[0].figure for one in mentions):
        return None
    whole = (0, len(scene.target.text))
    if shared := set.intersection(*(one.rows for one in mentions)):
        return Check(
            "row",
            "agrees",
            whole,
            _passages(scene, sorted(shared, key=lambda row: row.span)[:1]),
            fit=len(mentions) / 2,
        )
    worded = [one for one in mentions if not one.cells[0].figure]
    if len(worded) < 2 and scene.own_sources:
        return None  # the check of cells knows a figure's column and period better
    rows = sorted(
        {row for one in worded for row in one.rows},
        key=lambda row: (-sum(row in one.rows for one in mentions), row.span),
    )
    odd = next(one for one in mentions if rows[0] not in one.rows)
    reason = f"No row of the table has {' together with '.join(f'“{one.cells[0].text}”' for one in mentions)}."
    return Check(
        "row", "differs", odd.span, _passages(scene, [rows[0], odd.cells[0].row]), fit=1.2, reason=reason, vetoes=False
    )


def _check_extreme(scene: Scene, table: Table, word: re.Match[str], mentions: list[_Mention]) -> Check | None:
    rows = _subjects(scene, table, mentions)
    column = _column_named(scene, table, word)
    values = _values(table, column)
    if len(rows) != 1 or column is None or rows[0] not in values or len(values) < 3:
        return None
    sign = 1 if grammar(scene.target.language, "tables").meaning("extremes", word[0]) == "most" else -1
    best = max(values, key=lambda row: (sign * values[row], row is rows[0]))
    working = f"{'largest' if sign > 0 else 'smallest'} “{column.header}” = {best.label}"
    if best is rows[0]:
        note = (
            grammar(scene.target.language, "sums")
            .table["notes"]["extreme"]
            .format(word[0], row=best.label, column=column.name)
        )
        return Check("extreme", "agrees", word.span(), _passages(scene, [best]), working=working, note=note, fit=1)
    reason = f"By the table's “{column.header}”, that is {best.label}, and not {rows[0].label}."
    return Check(
        "extreme",
        "differs",
        word.span(),
        _passages(scene, [best, rows[0]]),
        fit=1.2,
        reason=reason,
        working=working,
        vetoes=False,
    )


def _check_comparison(scene: Scene, table: Table, word: re.Match[str], mentions: list[_Mention]) -> Check | None:
    sides = [one for one in mentions if len(one.rows) == 1 and not one.cells[0].figure]
    column = _column_named(scene, table, word)
    values, rows = _values(table, column), list(dict.fromkeys(one.cells[0].row for one in sides))
    if (
        len(rows) != 2
        or column is None
        or not values.keys() >= set(rows)
        or not sides[0].span < word.span() < sides[-1].span
    ):
        return None
    one, other = values[rows[0]], values[rows[1]]
    is_more = grammar(scene.target.language, "tables").meaning("comparatives", word[0]) == "more"
    working = f"{one:g} {'>' if one > other else '<' if one < other else '='} {other:g}"
    if one != other and (one > other) == is_more:
        return Check("extreme", "agrees", word.span(), _passages(scene, rows), working=working, fit=1)
    reason = f"Under “{column.header}”, the table has {one:g} for {rows[0].label} and {other:g} for {rows[1].label}."
    return Check(
        "extreme", "differs", word.span(), _passages(scene, rows), fit=1.2, reason=reason, working=working, vetoes=False
    )


def _mentions(scene: Scene, table: Table) -> list[_Mention]:
    """In the claim's order. Of two that overlap, the longer."""
    text, found = scene.target.text.lower(), dict[Span, list[Cell]]()
    for cell in (cell for row in rows_at_hand(scene, table) for cell in row.cells):
        written = cell.text.lower()
        if written in text and scene.target.terms_of([written]):
            for match in re.finditer(rf"(?<![a-z\d])(?<!\d[.,]){re.escape(written)}(?![a-z\d]|[.,]\d)", text):
                found.setdefault(match.span(), []).append(cell)
    longest = [span for span in found if not any(other != span and contains(other, span) for other in found)]
    return [_Mention(span, tuple(found[span])) for span in sorted(longest)]


def _subjects(scene: Scene, table: Table, mentions: list[_Mention]) -> list[Row]:
    worded = [one.rows for one in mentions if not one.cells[0].figure]
    named = [passage.row for passage in named_rows(scene) if passage.row and passage.row.table is table]
    return list(set.intersection(*worded)) if worded else named


def _column_named(scene: Scene, table: Table, word: re.Match[str]) -> Column | None:
    """The column of numbers that the words around a superlative name, for the latest period."""
    text = scene.target.text
    near = scene.target.terms_of([text[word.end() : word.end() + 45]])
    shares = {
        column: sum(1 if term in near else 0.6 * (term in scene.target.weights) for term in column.terms)
        / len(column.terms)
        for column in table.columns
        if column.terms and _is_numeric(table, column)
    }
    best = max(shares, key=lambda column: (shares[column], column.period or 0), default=None)
    is_tied = (
        any(share == shares[best] and column.terms != best.terms for column, share in shares.items()) if best else True
    )
    return best if best and shares[best] >= 0.3 and not is_tied else None


def _values(table: Table, column: Column | None) -> dict[Row, float]:
    cells = (cell for row in table.rows if not row.is_total for cell in row.cells if cell.column is column)
    return {cell.row: cell.figure.value for cell in cells if cell.figure} if column else {}


def _is_numeric(table: Table, column: Column) -> bool:
    return sum(bool(cell.figure) for row in table.rows[:4] for cell in row.cells if cell.column is column) >= 2


def _is_own(word: re.Match[str], mentions: list[_Mention], table: Table) -> bool:
    """It is the claim's own word, and no part of a cell or a header."""
    in_header = any(word[0].lower() in column.header.lower().split() for column in table.columns)
    return not in_header and not any(overlaps(word.span(), one.span) for one in mentions)


def _passages(scene: Scene, rows: list[Row]) -> tuple[Passage, ...]:
    return tuple(tables_of(scene)[row.table].of_row[row] for row in rows)
