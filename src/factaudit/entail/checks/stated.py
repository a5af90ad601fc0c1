"""The figures that the sources state, in sentences and in cells, and how two of them stand to each other."""

from dataclasses import dataclass, replace

from factaudit.entail.passages import Passage
from factaudit.entail.target import Target
from factaudit.text.figures import Figure, agrees
from factaudit.text.grammar import grammar
from factaudit.text.tables import Cell
from factaudit.text.units import dimension

_CUE_REACH = 32  # characters


@dataclass(frozen=True)
class Stated:
    figure: Figure
    passage: Passage
    cell: Cell | None = None


def stated_in(passage: Passage) -> list[Stated]:
    if passage.row:
        return [Stated(cell.figure, passage, cell) for cell in passage.row.cells if cell.figure]
    return [Stated(_with_implied_unit(figure, passage.figures), passage) for figure in passage.figures]


def _with_implied_unit(figure: Figure, all_figures: list[Figure]) -> Figure:
    """As in "65 minutes, against 100 today"."""
    if figure.kind != "count" or figure.head:
        return figure
    before = [one for one in all_figures if one.span < figure.span and one.kind in ("measure", "money") and one.value]
    is_alike = before and 0.2 <= figure.value / before[-1].value <= 5
    return replace(figure, unit=before[-1].unit, kind=before[-1].kind) if is_alike else figure


def renders(claimed: Figure, stated: Figure, tolerance: float = 0.0) -> bool:
    """`agrees`, also where the units are put differently. A bound must be near: "over 600" is not 187,400."""
    units = {claimed.unit, stated.unit}
    counts_other_things = (
        claimed.unit is not None and stated.unit is None and stated.head and abs(stated.value) < 100
    ) or _is_another_kind_of_word(claimed, stated)
    is_unsaid = None in units or ("degree" in units and "temperature" in map(dimension, units))
    if is_unsaid and not counts_other_things and claimed.value in (stated.value, stated.upper):
        return True
    stated = _in_the_unit_of(claimed, stated)
    if claimed.unit == stated.unit and claimed.bound in ("over", "under") and claimed.value:
        # A source's own limit is not any wider one: "within 20 days" does not allow 30.
        is_limit = claimed.bound == stated.bound and (claimed.bound == "under" or dimension(claimed.unit) == "time")
        lowest, highest = (0.9, 1.1 if claimed.bound == "over" else 2) if is_limit else (0.5, 2)
        if not lowest <= abs(stated.value / claimed.value) <= highest:
            return False
    return agrees(claimed, stated, tolerance)


def _is_another_kind_of_word(claimed: Figure, stated: Figure) -> bool:
    """ "Five probes" is not "five years", and "the first units" is not "one field"."""
    if not (claimed.spelled and claimed.head and claimed.unit is None):
        return False
    return stated.unit is not None or (bool(stated.head) and (claimed.kind == "ordinal") != (stated.kind == "ordinal"))


def _in_the_unit_of(claimed: Figure, stated: Figure) -> Figure:
    units = {claimed.unit, stated.unit}
    if "cent" in units and "money" in (claimed.kind, stated.kind):
        value = stated.value * (100 if claimed.unit == "cent" else 0.01)
        return replace(stated, value=round(value, 6), unit=claimed.unit, kind=claimed.kind)
    is_any_dollar = (
        claimed.kind == stated.kind == "money" and "USD" in units and all(str(one)[-1] == "D" for one in units)
    )
    is_bare_amount = stated.unit is None and claimed.kind in ("money", "measure") and abs(stated.value) >= 1000
    if is_any_dollar or is_bare_amount or units == {"lb", "GBP"}:
        return replace(stated, unit=claimed.unit, kind=claimed.kind)
    return stated


def as_worded(target: Target, stated: Figure) -> Figure:
    """A claim that speaks of a loss gives it without its sign."""
    is_said = stated.value < 0 and grammar(target.language, "sums").words("negative").search(target.text)
    return replace(stated, value=-stated.value) if is_said else stated


def beside(text: str, figure: Figure, others: list[Figure], reach: int = _CUE_REACH) -> tuple[str, str]:
    """The words before and after a figure, as far as the next one."""
    start, end = figure.span
    left = max([start - reach, 0, *(other.span[1] for other in others if other.span[1] <= start)])
    right = min([end + reach, *(other.span[0] for other in others if other.span[0] >= end)])
    return text[left:start], text[end:right]


def is_given_as_earlier(text: str, figure: Figure, others: list[Figure], language: str) -> bool:
    """As in "from 380", "against 380" and "380 a year earlier"."""
    before, after = beside(text, figure, others, 22)
    rules = grammar(language, "sums")
    return bool(
        rules.compile(r"<edge><earlier>(?!\w|.*\s<figures.and>\s)").search(before)
        or rules.compile(r"[^,;]{0,18}<edge><earlier_after><edge>").match(after)
    )


def in_time_order(one: Stated, other: Stated) -> tuple[Stated, Stated] | None:
    """The earlier and the later value of one quantity. None where the source does not show that they are."""
    if one.cell and other.cell:
        periods = one.cell.period, other.cell.period
        same_row = one.cell.row is other.cell.row and one.cell.column.terms == other.cell.column.terms
        same_column = one.cell.column is other.cell.column and one.cell.column.period is None
        if periods[0] is None or periods[1] is None or periods[0] == periods[1] or not (same_row or same_column):
            return None
        return (one, other) if periods[0] < periods[1] else (other, one)
    if one.cell or other.cell or one.passage is not other.passage:
        return None
    passage = one.passage
    years = [_year_beside(passage, stated.figure) for stated in (one, other)]
    if years[0] and years[1] and years[0] != years[1]:
        return (one, other) if years[0] < years[1] else (other, one)
    old = [is_given_as_earlier(passage.text, s.figure, passage.figures, passage.language) for s in (one, other)]
    return None if old[0] == old[1] else (one, other) if old[0] else (other, one)


def _year_beside(passage: Passage, figure: Figure) -> int | None:
    """Where each figure has its year on the same side."""
    years = [date for date in passage.dates if date.period]
    if len(years) < 2:
        return None
    if years[0].span[0] < passage.figures[0].span[0]:
        date = next((date for date in reversed(years) if date.span[0] < figure.span[0]), None)
    else:
        date = next((date for date in years if date.span[0] > figure.span[0]), None)
    return date.period[0].toordinal() if date and date.period else None


def wording_of(target: Target, figure: Figure) -> str:
    """With its hedge and what it counts: "almost four times", "12 counts"."""
    hedge = grammar(target.language, "figures").before("hedges", target.text, figure.span[0])
    written = target.text[hedge.start("it") if hedge else figure.span[0] : figure.span[1]]
    return f"{written} {figure.head}" if figure.head and figure.kind == "count" else written


def is_part_of(part: Stated, whole: Stated) -> bool:
    """As in "41 of the 48", or a row and its table's total."""
    if part.cell and whole.cell:
        return part.cell.column is whole.cell.column and whole.cell.row.is_total
    between = part.passage.text[part.figure.span[1] : whole.figure.span[0]]
    rules = grammar(part.passage.language, "sums")
    if part.passage is whole.passage and 0 < len(between) <= 25 and rules.words("of").search(between):
        return True
    return not (part.cell or whole.cell) and _points_back_to(part, whole)


def _points_back_to(part: Stated, whole: Stated) -> bool:
    """As in "420 people, 280 of them women", or "Of these, 120 stayed" in the next sentence."""
    own, language = part.passage, part.passage.language
    rules, (start, end) = grammar(language, "sums"), part.figure.span
    is_said = rules.compile(r"\s?<of_them><edge>").match(own.text, end) or rules.compile(
        r"<edge><of_them>,?\s?(?:<figures.hedges>\s?)?\Z"
    ).search(own.text, 0, start)
    counts_them = (
        rules.compile(r"\s?<of><edge>").match(own.text, end)
        and part.figure.head
        and part.figure.head == whole.figure.head
    )
    if whole.passage is own:
        earlier = [one for one in own.figures if one.span < part.figure.span]
    elif whole.passage.page is own.page and whole.passage.number == own.number - 1:
        earlier = whole.passage.figures
    else:
        return False
    larger = [one.span for one in earlier if one.kind == part.figure.kind and one.value > part.figure.value]
    return bool(is_said or counts_them) and larger[:1] == [whole.figure.span]
