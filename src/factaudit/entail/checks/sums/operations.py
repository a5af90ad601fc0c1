"""Every sum that a writer could have done on the operands to get a figure of the claim's unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations

from factaudit.entail.checks.stated import in_time_order
from factaudit.entail.checks.sums.operands import Operand
from factaudit.entail.checks.sums.wording import periods_in
from factaudit.text.figures import Figure, comparable
from factaudit.text.rewriting import plain_number
from factaudit.text.units import convert, dimension

_APART = 500
"""Nobody adds two figures that differ by a larger factor."""
_PERIODS = {("month", "year"): 12, ("week", "year"): 52, ("day", "year"): 365, ("day", "week"): 7, ("hour", "day"): 24}


@dataclass(frozen=True)
class Sum:
    operation: str
    value: float
    form: str
    """With a numbered place for each operand."""
    operands: tuple[Operand, ...]
    unit: str | None = None
    """That the operands are converted to."""

    @property
    def expression(self) -> str:
        if self.form == "{0}":
            return self.operands[0].form
        return self.form.format(*(f"({one.form})" if one.form else _written(one, self.unit) for one in self.operands))

    @property
    def way(self) -> str | None:
        """Up or down, where the operands are one quantity and the source shows which value came first."""
        if len(self.operands) != 2 or not (self.operands[0].only and self.operands[1].only):
            return None
        high, low = self.operands[0].only, self.operands[1].only
        order = in_time_order(high, low) if are_alike(self.operands[0].figure, self.operands[1].figure) else None
        return None if order is None else "up" if order[1] is high else "down"


def sums_for(figure: Figure, operands: Sequence[Operand], cues: set[str], periods: set[str]) -> Iterator[Sum]:
    """`periods` are those that the claim names."""
    if "points" in cues:
        yield from _in_points(operands)
    is_a_ratio = figure.kind == "percent" or figure.unit == "times"
    if is_a_ratio:
        yield from _ratios(figure, operands)
    if (not is_a_ratio and figure.kind != "points") or (figure.unit == "times" and not figure.spelled):
        yield from _amounts(figure, operands)
        yield from _scaled(figure, operands, periods)
        yield from _bills(figure, operands)


def are_alike(one: Figure, other: Figure) -> bool:
    """A source often gives a unit once, and leaves it off the next figures."""
    kinds = {one.kind, other.kind}
    return comparable(one, other) or (
        "count" in kinds and "percent" not in kinds and "times" not in (one.unit, other.unit)
    )


def _value(operand: Operand, unit: str | None) -> float:
    own = operand.figure
    converts = unit is not None and dimension(own.unit) == dimension(unit)
    return convert(own.value, own.unit, unit) if converts and own.kind != "percent" else own.value


def _written(operand: Operand, unit: str | None) -> str:
    if operand.figure.kind == "percent" and operand.figure.spelled:
        return str(Fraction(operand.figure.value / 100).limit_denominator(20))
    return plain_number(_value(operand, unit))


def _alike_pairs(operands: Sequence[Operand], unit: str | None) -> Iterator[tuple[Operand, Operand, str | None]]:
    """The larger first, with the unit in which they are compared. Two cells share a row or a column."""
    for one, other in combinations(operands, 2):
        cells = [own.only.cell for own in (one, other) if own.only and own.only.cell]
        is_diagonal = len(cells) == 2 and cells[0].row is not cells[1].row and cells[0].column is not cells[1].column
        if one.stated and other.stated and not is_diagonal and are_alike(one.figure, other.figure):
            common, both = unit or one.figure.unit, [one, other]
            if one.figure.value < 0 and other.figure.value < 0:  # a cost or a loss grows by its size
                both = [replace(own, figure=replace(own.figure, value=-own.figure.value)) for own in both]
            smaller, larger = sorted(both, key=partial(_value, unit=common))
            yield larger, smaller, common


def _share_a_figure(one: Operand, other: Operand) -> bool:
    return any(own is theirs for own in one.stated[:2] for theirs in other.stated[:12])


def _ratios(figure: Figure, operands: Sequence[Operand]) -> Iterator[Sum]:
    for larger, smaller, unit in _alike_pairs(operands, None):
        both, high, low = (larger, smaller), _value(larger, unit), _value(smaller, unit)
        if not 0 < low < high or (larger.form and smaller.form and "a_column" not in larger.signs):
            continue
        if figure.unit == "times":
            value, form = (high / low, "{0} / {1}") if figure.value > 1 else (low / high, "{1} / {0}")
            yield from () if _share_a_figure(smaller, larger) else [Sum("multiple", value, form, both, unit)]
            continue
        yield Sum("share", 100 * low / high, "{1} / {0}", both, unit)
        if not _share_a_figure(smaller, larger):
            yield Sum("rest", 100 * (high - low) / high, "({0} - {1}) / {0}", both, unit)
            yield Sum("up", 100 * (high - low) / low, "({0} - {1}) / {1}", both, unit)
            yield Sum("down", 100 * (high - low) / high, "({0} - {1}) / {0}", both, unit)
    for share in (
        one for one in operands if one.figure.kind == figure.kind == "percent" and "a_change" not in one.signs
    ):
        if share.form:
            yield Sum("subtotal", share.figure.value, "{0}", (share,))
        yield Sum("other_share", 100 - share.figure.value, "1 - {0}" if share.figure.spelled else "100 - {0}", (share,))


def _in_points(operands: Sequence[Operand]) -> Iterator[Sum]:
    single = [one for one in operands if one.only]
    shares = [one for one in single if one.figure.kind in ("percent", "count") and abs(one.figure.value) <= 100]
    for one, other in combinations(shares, 2):
        high, low = sorted((one, other), key=lambda own: -own.figure.value)
        yield Sum("points", high.figure.value - low.figure.value, "{0} - {1}", (high, low))
    # A margin or a rate that is itself worked out, in two rows or columns of a table.
    cells = {(one.only.cell.row, one.only.cell.column): one for one in single if one.only and one.only.cell}
    for ((row, column), part), ((other_row, other_column), whole) in permutations(cells.items(), 2):
        corners = cells.get((row, other_column)), cells.get((other_row, column))
        if row is other_row or column is other_column or not (corners[0] and corners[1]):
            continue
        for own_whole, other_part in permutations((corners[0], corners[1])):
            one_rate, other_rate = (
                part.figure.value / own_whole.figure.value,
                other_part.figure.value / whole.figure.value,
            )
            if 0 < other_rate < one_rate < 1:
                four = (part, own_whole, other_part, whole)
                yield Sum("rate_points", 100 * (one_rate - other_rate), "100 * ({0} / {1} - {2} / {3})", four)


def _amounts(figure: Figure, operands: Sequence[Operand]) -> Iterator[Sum]:
    fitting = [one for one in operands if are_alike(figure, one.figure) and "a_change" not in one.signs]
    for larger, smaller, unit in _alike_pairs(fitting, figure.unit):
        both, high, low = (larger, smaller), _value(larger, unit), _value(smaller, unit)
        if high > _APART * abs(low) or _share_a_figure(smaller, larger) or _share_a_figure(larger, smaller):
            continue
        yield Sum("difference", high - low, "{0} - {1}", both, unit)
        if not (larger.form or smaller.form):
            yield Sum("total", high + low, "{0} + {1}", both, unit)
    for group in (one for one in fitting if one.form):
        total, count = _value(group, figure.unit), len(group.stated)
        if count > 2 and group.figure.unit in (None, figure.unit):
            yield Sum("subtotal", total, "{0}", (group,))
        yield Sum("mean", total / count, f"{{0}} / {count}", (group,), figure.unit)


def _scaled(figure: Figure, operands: Sequence[Operand], periods: set[str]) -> Iterator[Sum]:
    """An amount with a share, a count or a period."""
    for amount in (one for one in operands if one.stated and are_alike(figure, one.figure)):
        value, unit = _value(amount, figure.unit), figure.unit
        for by in (one for one in operands if one is not amount and one.figure.value > 0):
            both, factor = (amount, by), by.figure.value
            if (amount.form and by.form) or _share_a_figure(amount, by) or _share_a_figure(by, amount):
                continue
            if by.figure.kind == "percent":
                sign, whole = ("", "1") if by.figure.spelled else ("%", "100%")
                yield Sum("part", value * factor / 100, "{0} * {1}" + sign, both, unit)
                yield Sum("less_part", value * (1 - factor / 100), f"{{0}} * ({whole} - {{1}}{sign})", both, unit)
                yield Sum("plus_part", value * (1 + factor / 100), f"{{0}} * ({whole} + {{1}}{sign})", both, unit)
            elif factor != 1 and (by.figure.unit in (None, unit) or not comparable(by.figure, figure)):
                yield Sum("quotient", value / factor, "{0} / {1}", both, unit)
                if by.figure.kind != "money":
                    yield Sum("product", value * factor, "{0} * {1}", both, unit)
        passage = amount.stated[0].passage
        given = periods_in(passage.text, passage.language) if periods else set()
        for (short, long), count in _PERIODS.items():
            if long in periods and short in given:
                yield Sum("for_longer", value * count, f"{{0}} * {count}", (amount,), unit)
            if short in periods and (long in given or long == "year"):
                yield Sum("for_shorter", value / count, f"{{0}} / {count}", (amount,), unit)


def _bills(figure: Figure, operands: Sequence[Operand]) -> Iterator[Sum]:
    """ "Two adults and a child would pay $80": a price times a count, and another price."""
    prices = [one for one in operands if one.only and one.figure.unit == figure.unit and figure.kind == "money"][:5]
    counts = [one for one in operands if not one.stated or (one.signs.get("repeated") and one.figure.kind != "money")]
    for one, other in permutations(prices, 2):
        for count in (own for own in counts if own.figure.kind != "percent"):
            value = count.figure.value * one.figure.value + other.figure.value
            yield Sum("bill", value, "{2} * {0} + {1}", (one, other, count))
        for first, second in combinations((own for own in counts if own.figure.kind == "count"), 2):
            value = first.figure.value * one.figure.value + second.figure.value * other.figure.value
            yield Sum("two_bills", value, "{2} * {0} + {3} * {1}", (one, other, first, second))
