"""The figures that a sum could start from, each with the signs that the claim is about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from factaudit.entail.checks.cells import column_fit
from factaudit.entail.checks.naming import named_rows, tables_of, total_rows
from factaudit.entail.checks.scene import Scene, slot_likeness
from factaudit.entail.checks.stated import Stated, beside, in_time_order, is_given_as_earlier, renders, stated_in
from factaudit.entail.passages import Passage
from factaudit.text.figures import Figure
from factaudit.text.rewriting import plain_number

Signs = dict[str, float]

_MOST_STATED, _MOST_COMBINED = 22, 9
_MOST_WRITTEN_OUT = 12


@dataclass(frozen=True, eq=False)
class Operand:
    figure: Figure
    stated: tuple[Stated, ...]
    """Several for a subtotal, and none for a count that the claim itself supplies."""
    signs: Signs
    form: str = ""
    """How a subtotal is written."""

    @cached_property
    def only(self) -> Stated | None:
        return self.stated[0] if len(self.stated) == 1 else None


def operands_for(scene: Scene, figure: Figure, anchors: list[Stated]) -> list[Operand]:
    """`anchors` are the sources' figures that the claim gives too."""
    found = [
        Operand(_in_the_claims_money(figure, one), (one,), signs | _own_signs(scene, figure, one, anchors))
        for passage, signs in _passages(scene, anchors).items()
        for one in stated_in(passage)
        if one.figure.kind != "ordinal" and one.figure.value and one.figure.upper is None
    ]
    single = sorted(found, key=_about, reverse=True)[:_MOST_STATED]
    supplied = [
        Operand(own, (), {"supplied": 1})
        for own in scene.target.figures
        if own.span != figure.span and own.kind in ("count", "measure") and own.value > 1 and own.upper is None
        if own.unit != "times" and not any(renders(own, one.figure) for one in anchors)
    ]
    return [*single, *supplied[:2], *_pairs(single[:_MOST_COMBINED]), *_lists(single), *_columns(scene, figure)]


def _about(operand: Operand) -> float:
    return sum(operand.signs.get(name, 0) for name in ("about", "repeated", "just_given", "words", "column"))


def _passages(scene: Scene, anchors: list[Stated]) -> dict[Passage, Signs]:
    target, best = scene.target, scene.hits[0].passage
    named, implied, totals = named_rows(scene), named_rows(scene, or_implied=True), total_rows(scene)
    anchored = [one.passage for one in anchors]
    around = [one for passage in anchored for one in scene.source_of(passage).around(passage, 1, 1)]
    found = {}
    for passage in dict.fromkeys((*scene.nearby(), *implied, *named, *totals, *anchored, *around)):
        goes_on = any(renders(own, one.figure) for own in target.figures_before for one in stated_in(passage))
        signs = {
            "best": passage is best,
            "beside_best": passage.page is best.page and abs(passage.number - best.number) == 1,
            "named_row": passage in named,
            "implied_row": passage in implied,
            "total_row": passage in totals,
            "beside_repeated": passage in anchored,
            "goes_on": goes_on,
            "in_table": passage.row is not None,
        }
        promise = scene.promise(passage) * (0.5 if passage.row else 1)
        placed = signs["beside_best"] * 0.55, (passage in totals or goes_on) * 0.7, (passage in implied) * 0.85
        found[passage] = {name: 1.0 for name, holds in signs.items() if holds} | {
            "promise": promise,
            "about": max(promise, *placed, passage in named or passage in anchored),
            "coverage": target.share_in(passage.terms),
        }
    return found


def _own_signs(scene: Scene, figure: Figure, stated: Stated, anchors: list[Stated]) -> Signs:
    target, own, passage, cell = scene.target, stated.figure, stated.passage, stated.cell
    around = (cell.row.label, cell.column.header) if cell else beside(passage.text, own, passage.figures, 50)
    words, counted = target.terms_of(around), target.terms_of([own.head or ""])
    near_figure = target.terms_of(beside(target.text, figure, target.figures, 40))
    periods = [one.period for one in cell.row.cells if one.period is not None] if cell else []
    is_earlier = (
        cell.period is not None and cell.period < max(periods)
        if cell
        else is_given_as_earlier(passage.text, own, passage.figures, passage.language)
    )
    return {
        "repeated": any(one.passage is passage and one.figure.span == own.span and one.cell is cell for one in anchors),
        "just_given": any(renders(one, own) for one in target.figures_before),
        "words": target.share_in(words),
        "words_near": len(words & near_figure) / (len(near_figure) or 1),
        "words_before": len(words & target.context) / (len(words) or 1),
        "slot": 0 if cell else slot_likeness(target, figure.span, passage, own.span),
        "column": column_fit(scene, figure, stated),
        "row_before": bool(cell and target.terms_of([cell.row.label]) & target.context),
        "noun_named": bool(counted & target.weights.keys()),
        "noun_counted": bool((words if cell else counted) & target.terms_of([figure.head or ""])),
        "earlier": is_earlier,
        "in_words": own.spelled,
        "tiny": own.kind == "count" and own.value <= 3,
    }


def _in_the_claims_money(claimed: Figure, stated: Stated) -> Figure:
    """A bare "$" is whatever dollar the sources count in, and accounts put the sign only before a column's first."""
    figure = stated.figure
    if stated.cell and not figure.unit:
        column = stated.cell.column
        top = next((cell.figure for cell in stated.cell.row.table.rows[0].cells if cell.column is column), None)
        figure = replace(figure, unit=top.unit, kind="money") if top and top.kind == "money" else figure
    if figure.kind == "money" and claimed.unit == "cent":
        return replace(figure, value=100 * figure.value, unit="cent", kind=claimed.kind)
    if figure.unit == "cent" and claimed.kind == "money":
        return replace(figure, value=figure.value / 100, unit=claimed.unit, kind="money")
    is_a_dollar = figure.kind == "money" and str(figure.unit).endswith("D") and claimed.unit in ("USD", "percent")
    return replace(figure, unit="USD") if is_a_dollar else figure


def _pairs(single: list[Operand]) -> Iterator[Operand]:
    """The first step of two: the change in one quantity, or two like figures added."""
    for one, other in combinations(single, 2):
        first, second = one.stated[0], other.stated[0]
        in_one_column = first.cell and second.cell and first.cell.column is second.cell.column
        if one.figure.unit != other.figure.unit or not (first.passage is second.passage or in_one_column):
            continue
        low, high = sorted((one.figure.value, other.figure.value))
        if not in_time_order(first, second):
            yield _subtotal((one, other), "two_added")
        elif low < high:
            change = _subtotal((one, other), "a_change")
            form = f"{plain_number(high)} - {plain_number(low)}"
            yield replace(change, figure=replace(change.figure, value=high - low), form=form)


def _lists(single: list[Operand]) -> Iterator[Operand]:
    """The like figures of one sentence or row, added."""
    groups: dict[tuple[Passage, str | None], list[Operand]] = {}
    for one in sorted(single, key=lambda one: one.figure.span):
        groups.setdefault((one.stated[0].passage, one.figure.unit), []).append(one)
    return (_subtotal(group, "a_list") for group in groups.values() if len(group) > 2)


def _columns(scene: Scene, figure: Figure) -> Iterator[Operand]:
    for table, page in list(tables_of(scene).items())[:2]:
        stated = [one for row in table.rows if not row.is_total for one in stated_in(page.of_row[row])]
        promise = max(scene.promise(hit.passage) for hit in scene.hits if hit.passage.row and hit.source is page)
        for column in table.columns:
            cells = [one for one in stated if one.cell and one.cell.column is column]
            if len(cells) > 2 and len({one.figure.unit for one in cells} - {None}) <= 1:
                signs = {"in_table": 1, "about": promise, "column": column_fit(scene, figure, cells[0])}
                yield _subtotal(
                    [Operand(_in_the_claims_money(figure, one), (one,), signs) for one in cells], "a_column"
                )


def _subtotal(parts: Sequence[Operand], kind: str) -> Operand:
    values, some = [one.figure.value for one in parts], parts[:_MOST_WRITTEN_OUT]
    form = " + ".join(map(plain_number, values)) if some == parts else f"the sum of {len(parts)} cells"
    names = dict.fromkeys(name for one in some for name in one.signs)
    signs = {name: sum(one.signs.get(name, 0) for one in some) / len(some) for name in names}
    stated = tuple(one.stated[0] for one in parts)
    return Operand(replace(parts[0].figure, value=sum(values)), stated, signs | {kind: 1}, form)
