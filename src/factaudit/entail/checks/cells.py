"""A figure against a table: the claim must have it from the row, the column and the period that it names."""

import math
from collections.abc import Iterator
from dataclasses import replace

from factaudit.entail.checks.naming import may_be_meant, named_rows, total_rows
from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.checks.stated import (
    Stated,
    as_worded,
    beside,
    is_given_as_earlier,
    renders,
    stated_in,
    wording_of,
)
from factaudit.entail.passages import Passage
from factaudit.text.figures import Figure, comparable
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import written_like
from factaudit.text.tables import Cell, period_of


def check_cell(scene: Scene, figure: Figure) -> Check | None:
    """For a figure that stands in a named row, or in any row where the claim names none."""
    named = _rows_of(scene, figure)
    tables = {passage.row.table for passage in named if passage.row}
    unnamed = [hit.passage for hit in scene.hits if hit.passage.row and hit.passage.row.table not in tables]
    matches = _holding(scene, figure, [*named, *total_rows(scene)]) or _holding(scene, figure, unnamed)
    if not matches:
        return None
    match = max(matches, key=lambda stated: (stated.passage in named, column_fit(scene, figure, stated)))
    if figure.spelled and match.passage not in named and column_fit(scene, figure, match) < 0.4:
        return None  # any table has a 9 somewhere
    if match.passage in named and (better := _better_column(scene, figure, match, named)):
        return _differs(scene, figure, better, match)
    assert match.cell
    note = grammar(scene.target.language, "sums").table["notes"]["cell"]
    note = note.format(wording_of(scene.target, figure), row=match.cell.row.label, column=match.cell.column.header)
    return Check("cell", "agrees", figure.span, (match.passage,), note=note, fit=float(match.passage in named))


def find_right_cell(scene: Scene, figure: Figure) -> Check | None:
    """For a figure that no named row has: the one cell that the claim must mean."""
    named = _rows_of(scene, figure)
    tables = {passage.row.table for passage in named if passage.row}
    others = [hit.passage for hit in scene.hits if hit.passage.row and hit.passage.row.table in tables]
    taken_from = _holding(scene, figure, others)
    free = [stated for passage in named for stated in stated_in(passage) if _is_free(scene, figure, stated)]
    columns = {stated.cell.column for stated in taken_from if stated.cell}
    if in_column := [stated for stated in free if stated.cell and stated.cell.column in columns]:
        free = in_column
    # "Service sales" names that row, and "Total sales" only in part.
    named_by = {
        stated.passage: scene.target.terms_of([stated.cell.row.label]) & scene.target.weights.keys()
        for stated in free
        if stated.cell
    }
    free = [stated for stated in free if not any(named_by[stated.passage] < other for other in named_by.values())]
    ranked = sorted(free, key=lambda stated: -column_fit(scene, figure, stated) - 0.3 * scene.promise(stated.passage))
    if not ranked:
        return None
    best = ranked[0]
    lead = column_fit(scene, figure, best) - max((column_fit(scene, figure, one) for one in ranked[1:]), default=-1)
    counted = scene.target.terms_of([figure.head or ""])
    counts_other_things = counted and not counted & best.passage.terms
    is_distinct = abs(figure.value) / figure.precision > 12 or (
        column_fit(scene, figure, best) > 0.4 and not counts_other_things
    )
    is_plain = (bool(in_column) and is_distinct and lead > 0) or (
        lead >= 0.25 and column_fit(scene, figure, best) > 0 and _is_level(scene, figure)
    )
    origin = next((one for one in taken_from if one.cell and best.cell and one.cell.column is best.cell.column), None)
    check = _differs(scene, figure, best, origin)
    ratio = abs(best.figure.value / (figure.value or 1))
    has_its_digits = round(best.figure.value / best.figure.step) == round(figure.value / figure.step)
    is_another_scale = is_distinct and any(math.isclose(ratio, 1000.0**power) for power in (-2, -1, 1, 2))
    return (
        check
        if is_another_scale or (is_plain and (0.2 < ratio < 5 or has_its_digits))
        else replace(check, proven=False, fit=0.4 + column_fit(scene, figure, best) / 2, vetoes=False)
    )


def _rows_of(scene: Scene, figure: Figure) -> list[Passage]:
    """The named rows, without one that only follows "than": "at 170 grams it is lighter than the Leaf"."""
    target = scene.target
    than = grammar(target.language, "sums").words("than").search(target.text, figure.span[1])
    if than is None:
        return named_rows(scene)
    before = target.terms_of([target.text[: than.start()]])
    return [one for one in named_rows(scene) if one.row and may_be_meant(one.row, before)]


def column_fit(scene: Scene, figure: Figure, stated: Stated) -> float:
    """How well the claim's words around `figure` name the cell's column and period."""
    target, cell = scene.target, stated.cell
    if cell is None:
        return 0.0
    near = target.terms_of(beside(target.text, figure, target.figures, 60))
    shared = frozenset.intersection(*(column.terms for column in cell.row.table.columns[1:] or [cell.column]))
    own = cell.column.terms - shared
    named = sum(1 if term in near else 0.5 * (term in target.weights) for term in own) / len(own) if own else 0
    return (
        named + 0.1 * (cell.figure is not None and cell.figure.unit == figure.unit) + _period_fit(scene, figure, cell)
    )


def _period_fit(scene: Scene, figure: Figure, cell: Cell) -> float:
    """A claim that names no time speaks of the latest that has come."""
    target, language = scene.target, scene.target.language
    periods = sorted({one.period for one in _series(cell) if one.period is not None})
    if cell.period is None or len(periods) < 2:
        return 0.0
    is_earlier = is_given_as_earlier(target.text, figure, target.figures, language)
    around = " ".join(beside(target.text, figure, target.figures, 45))
    amounts = [one for one in target.figures if one.kind != "ordinal"]
    has_one_time = len({date.year for date in target.dates if date.year}) == 1 and amounts[:1] == [figure]
    written = ((has_one_time or len(amounts) == 1) and period_of(target.text, language)) or period_of(around, language)
    if written and written > 1000 and not is_earlier and any(int(period) == int(written) for period in periods):
        return 0.3 if (cell.period == written if written in periods else int(cell.period) == int(written)) else -0.3
    if is_earlier or any(date.period for date in target.dates):
        return 0.05 * (is_earlier != (cell.period == periods[-1]))
    come = [period for period in periods if not target.today or int(period) <= target.today.year]
    return (0.15 if cell.period == periods[-1] else -0.15) if come == periods else 0.0


def _series(cell: Cell) -> list[Cell]:
    return [other for other in cell.row.cells if other.column.terms == cell.column.terms and other.figure]


def _better_column(scene: Scene, figure: Figure, match: Stated, named: list[Passage]) -> Stated | None:
    """Another cell of the row that the words name clearly better."""
    rivals = [stated for stated in stated_in(match.passage) if _is_free(scene, figure, stated)]
    best = max(rivals, key=lambda stated: column_fit(scene, figure, stated), default=None)
    if best is None or not best.cell or not match.cell:
        return None
    same_series = best.cell.column.terms == match.cell.column.terms
    is_unnamed = not match.cell.column.terms & scene.target.weights.keys()
    lead = column_fit(scene, figure, best) - column_fit(scene, figure, match)
    return best if (lead >= 0.29 if same_series else lead >= 0.9 and is_unnamed) else None


def _holding(scene: Scene, figure: Figure, rows: list[Passage]) -> list[Stated]:
    return [
        stated
        for passage in rows
        for stated in stated_in(passage)
        if any(renders(figure, form, scene.tolerance) for form in _forms(scene, figure, stated))
    ]


def _forms(scene: Scene, claimed: Figure, stated: Stated) -> Iterator[Figure]:
    """The cell's figure, and what it may also mean."""
    figure = as_worded(scene.target, stated.figure)
    # Accounts put a whole row of costs in brackets.
    series = _series(stated.cell) if stated.cell else []
    if claimed.value > 0 > figure.value and len(series) > 1 and all(one.text.startswith("(") for one in series):
        figure = replace(figure, value=-figure.value)
    if figure.unit is None and claimed.kind != "ordinal":
        figure = replace(figure, unit=claimed.unit, kind=claimed.kind)
    yield figure
    if stated.cell and claimed.unit is None and (scale := stated.cell.row.table.measure.scale):
        yield replace(figure, value=figure.value / scale)  # a count of heads in a table of millions


def _is_free(scene: Scene, figure: Figure, stated: Stated) -> bool:
    """It could stand in `figure`'s place, and the claim does not give it elsewhere."""
    is_alike = comparable(figure, stated.figure) or (stated.figure.unit is None and figure.kind != "ordinal")
    return is_alike and not any(_holding_one(scene, own, stated) for own in scene.target.figures)


def _holding_one(scene: Scene, figure: Figure, stated: Stated) -> bool:
    return any(renders(figure, form, scene.tolerance) for form in _forms(scene, figure, stated))


def _is_level(scene: Scene, figure: Figure) -> bool:
    """It is no change or difference, which would be in no cell."""
    before, after = beside(scene.target.text, figure, scene.target.figures, 14)
    rules = grammar(scene.target.language, "sums")
    return not figure.spelled and bool(
        rules.compile(r"<edge><later>\s?\Z").search(before) or not rules.words("difference").search(f"{before} {after}")
    )


def _differs(scene: Scene, figure: Figure, right: Stated, taken_from: Stated | None) -> Check:
    assert right.cell
    target, cell = scene.target, right.cell
    value = next(_forms(scene, figure, right))
    new = written_like(figure, target.text, value.value, value.precision, target.language)
    reason = f"The table has {cell.text} for “{cell.row.label}” under “{cell.column.header}”."
    if taken_from and (other := taken_from.cell):
        place = other.column.header if other.row is cell.row else other.row.label
        reason += f" {other.text} is the figure for “{place}”."
    passages = (right.passage, *([taken_from.passage] if taken_from else []))
    return Check("cell", "differs", figure.number_span, passages, new, proven=True, fit=1.5, reason=reason)
