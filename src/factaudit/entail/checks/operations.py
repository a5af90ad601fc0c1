"""The sums that a writer does on two figures. The claim's unit and wording say which are meant."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from factaudit.entail.checks.stated import Stated, in_time_order
from factaudit.text.figures import Figure, agrees, comparable
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import plain_number
from factaudit.text.units import convert
from factaudit.text.words import terms

_APART = 500
"""Nobody adds or compares two figures that differ by a larger factor."""
_ALIKE = 5
"""Two figures that differ by a larger factor are one quantity before and after only if the source says so."""


@dataclass(frozen=True)
class Sum:
    operation: str
    """A key of the language's `notes`."""
    value: float
    expression: str
    operands: tuple[Stated, ...]
    is_plain: bool = False
    """The source shows that the operands belong together in just this way, so it can correct a claim."""
    in_points: bool = False
    """The claim says percent for what is a difference in points."""
    is_a_guess: bool = False
    """No word of the claim asks for this operation."""


@dataclass(frozen=True)
class _Pair:
    larger: Stated
    smaller: Stated
    high: float
    low: float

    @property
    def way(self) -> str | None:
        """Up or down, where the source shows which came first."""
        order = in_time_order(self.larger, self.smaller)
        return None if order is None else "up" if order[1] is self.larger else "down"

    @property
    def spans_two_periods(self) -> bool:
        """Last year's figure is no part of this year's."""
        return bool(self.larger.cell and self.smaller.cell and self.way)

    @property
    def count_the_same(self) -> bool:
        one, other = self.larger, self.smaller
        if one.cell and other.cell:
            return one.cell.column.terms == other.cell.column.terms or one.figure.unit is not None
        heads = [set(terms(stated.figure.head or "", stated.passage.language)) for stated in (one, other)]
        return one.figure.kind != "count" or not all(heads) or bool(heads[0] & heads[1] or self.way)

    def sum(self, operation: str, value: float, form: str, *, is_plain: bool = False) -> Sum:
        expression = form.format(high=plain_number(self.high), low=plain_number(self.low))
        return Sum(operation, value, expression, (self.larger, self.smaller), is_plain)


def sums_of(one: Stated, other: Stated, figure: Figure, cues: set[str]) -> Iterator[Sum]:
    """Those that could give `figure`. `cues` name the operations that the words around it call for."""
    if not comparable(one.figure, other.figure):
        yield from _of_unlike(one, other, figure, cues)
        yield from _of_unlike(other, one, figure, cues)
        return
    if figure.unit == "cent" and one.figure.kind == "money":
        one, other = (
            replace(own, figure=replace(own.figure, value=100 * own.figure.value, unit="cent", kind=figure.kind))
            for own in (one, other)
        )
    unit = figure.unit if comparable(figure, one.figure) and figure.kind != "points" else one.figure.unit
    (low, smaller), (high, larger) = sorted(
        ((convert(stated.figure.value, stated.figure.unit, unit), stated) for stated in (one, other)),
        key=lambda side: side[0],
    )
    if low > 0 and high > _APART * low and "share" not in cues and "rate" not in cues:
        return
    pair = _Pair(larger, smaller, high, low)
    if "points" in cues:
        if one.figure.kind == "percent" or (one.cell and one.figure.unit is None):
            yield pair.sum(pair.way or "difference", high - low, "{high} - {low}", is_plain=bool(pair.way))
    elif figure.kind == "percent" or figure.unit == "times":
        yield from _ratios(pair, figure, cues) if 0 < low < high else ()
    elif comparable(figure, one.figure) or (one.cell and one.figure.unit is None):
        yield from _amounts(pair, figure, cues)
    if figure.kind in ("count", "measure") and "rate" in cues and low > 0 and not pair.way:
        yield pair.sum("other", high / low, "{high} / {low}")


def _ratios(pair: _Pair, figure: Figure, cues: set[str]) -> Iterator[Sum]:
    high, low, way, of_shares = pair.high, pair.low, pair.way, pair.larger.figure.kind == "percent"
    if figure.unit == "times":
        value, form = (high / low, "{high} / {low}") if figure.value > 1 else (low / high, "{low} / {high}")
        is_plain = "multiple" in cues and (bool(way) or pair.larger.passage is pair.smaller.passage)
        yield from [pair.sum("other", value, form, is_plain=is_plain)] if pair.count_the_same else ()
        return
    if "change" in cues and pair.count_the_same:
        if of_shares and way and agrees(figure, replace(figure, value=high - low)):
            yield replace(pair.sum(way, high - low, "{high} - {low}", is_plain=True), in_points=True)
        for direction, base, form in (("up", low, "{low}"), ("down", high, "{high}")):
            # With no order in the source, the claim's own word says which figure is the base.
            is_meant = direction in cues or not cues & {"up", "down"}
            if way == direction or (way is None and is_meant and high < _ALIKE * low):
                change = 100 * (high - low) / base
                yield pair.sum(direction, change, "({high} - {low}) / " + form, is_plain=bool(way) and not of_shares)
    if "share" in cues and not of_shares and not (way and "change" in cues) and not pair.spans_two_periods:
        yield pair.sum(
            "share",
            100 * low / high,
            "{low} / {high}",
            is_plain=_is_part_of(pair.smaller, pair.larger) and "change" not in cues,
        )
        if "rest" in cues:
            yield pair.sum("share", 100 * (high - low) / high, "({high} - {low}) / {high}")
    if "share" in cues and of_shares and pair.count_the_same and not way:
        yield pair.sum("total", high + low, "{high} + {low}")


def _amounts(pair: _Pair, figure: Figure, cues: set[str]) -> Iterator[Sum]:
    high, low, way = pair.high, pair.low, pair.way
    may_guess = "level" not in cues and figure.bound == "exact" and pair.count_the_same
    if "difference" in cues and pair.count_the_same:
        is_plain = bool(way) and "change" in cues and "level" not in cues
        yield pair.sum(way or "difference", high - low, "{high} - {low}", is_plain=is_plain)
    elif may_guess or ("difference" in cues and abs(figure.value) / figure.step > 12):
        yield replace(pair.sum(way or "difference", high - low, "{high} - {low}"), is_a_guess=True)
    if not way and ("total" in cues or may_guess):
        yield replace(pair.sum("total", high + low, "{high} + {low}"), is_a_guess="total" not in cues)
    if figure.kind == "count" and cues & {"total", "rate"} and not pair.count_the_same and not pair.larger.cell:
        yield replace(pair.sum("total", high * low, "{high} * {low}"), is_a_guess=True)


def _of_unlike(amount: Stated, by: Stated, figure: Figure, cues: set[str]) -> Iterator[Sum]:
    """An amount, and a share of it or a count."""
    if not comparable(figure, amount.figure) or figure.kind in ("percent", "points"):
        return
    value, factor, both = convert(amount.figure.value, amount.figure.unit, figure.unit), by.figure.value, (amount, by)
    left, right = plain_number(value), plain_number(factor)
    if by.figure.kind == "percent":
        share = Fraction(factor / 100).limit_denominator(20) if by.figure.spelled else f"{right}%"
        yield Sum("other", value * factor / 100, f"{left} * {share}", both, is_a_guess="level" in cues)
        yield Sum(
            "other",
            value * (1 - factor / 100),
            f"{left} * (100% - {right}%)",
            both,
            is_a_guess="difference" not in cues,
        )
    elif by.figure.kind in ("count", "measure"):
        if "rate" in cues:
            yield Sum("other", value / factor, f"{left} / {right}", both)
        if (
            ("total" in cues and (figure.kind == "money" or (not by.figure.unit and figure.value > 12)))
            or ("rate" in cues and by.passage is amount.passage)
        ) and not (amount.cell and by.cell):
            yield Sum("total", value * factor, f"{left} * {right}", both)


def _is_part_of(part: Stated, whole: Stated) -> bool:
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
