"""The figures in a text, with their units and hedges, and whether one is a fair rendering of another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from factaudit.report import Span
from factaudit.text.dates import find_dates
from factaudit.text.grammar import Grammar, grammar
from factaudit.text.numerals import Numeral, read_numeral
from factaudit.text.units import convert, dimension, ratio

Kind = Literal["count", "money", "percent", "points", "measure", "ordinal"]
Bound = Literal["exact", "about", "over", "under", "nearly"]

_FRACTION_STEP = 5.0  # "half" and "two thirds" are good to a few points
_POWER = re.compile(
    r"(?<![\w.,])(?:(?P<factor>\d+(?:[.,]\d+)?) ?[×x·*] ?)?10(?P<exponent>⁻?[⁰¹²³⁴-⁹]{1,2}|\^[-−]?\d{1,2})"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", "^")
_ADDRESS = re.compile(r"(?:https?://|www\.|\b10\.\d{4,5}/)[!-~]+|\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]")


@dataclass(frozen=True)
class Figure:
    span: Span
    """Currency sign, number, scale word and unit; not the hedge or the counted noun."""
    number_span: Span
    """The number with its scale word alone."""
    value: float
    step: float
    """The place value of its last significant digit: 100,000 for "1.2 million", 100 for "41,300"."""
    kind: Kind = "count"
    unit: str | None = None
    """A currency's code, or a name in `units`."""
    head: str | None = None
    """The counted noun, as written."""
    bound: Bound = "exact"
    upper: float | None = None
    """The end of a range."""
    precision: float = 1.0
    """The place value of its last written digit: 100,000 for "1.2 million", 1 for "41,300"."""
    spelled: bool = False
    """Written without digits."""


def find_figures(text: str, language: str) -> list[Figure]:
    """All figures, in order. Dates, times of day, and digits in names and addresses are none."""
    rules = grammar(language, "figures")
    candidates = rules.compile(
        r"(?:(?<![^\W_])|(?<=<han>)|(?=<han>)|(?=\d))(?:(?P<fraction><fraction>)|(?P<ordinal><ordinal>)|<numeral>)"
    )
    if not candidates.search(text):
        return []
    masked = _mask(text, language, rules)
    powers = [_read_power(found, masked, rules) for found in _POWER.finditer(masked)]
    masked = _POWER.sub(lambda found: " " * len(found[0]), masked)
    figures: list[Figure] = []
    position = 0
    while match := candidates.search(masked, position):
        position = match.end()
        if figure := _read(match, masked, rules):
            position = figure.span[1]
            figures[-1:] = _pair(figures[-1], figure, masked, rules) if figures else [figure]
    figures = sorted([*figures, *powers], key=lambda figure: figure.span)
    return [in_context(figure, masked, rules) for figure in figures if not _is_article(figure, masked, rules)]


def comparable(a: Figure, b: Figure) -> bool:
    """Whether both measure the same kind of thing. Percent and percentage points do, but `agrees` tells them apart."""
    return (a.kind == "ordinal") == (b.kind == "ordinal") and dimension(a.unit) == dimension(b.unit)


def agrees(claimed: Figure, stated: Figure, tolerance: float = 0.0) -> bool:
    """Whether `claimed` is a fair rendering of `stated`, given conversion, rounding, hedges and a relative tolerance.

    It is not symmetric: "1.2 million" renders 1,234,000, but nobody can know 1,234,000 from "1.2 million".
    """
    if not comparable(claimed, stated) or claimed.kind != stated.kind:
        return False
    if claimed.kind == "ordinal":
        return claimed.value == stated.value
    ends = (stated.value, stated.value if stated.upper is None else stated.upper)
    low, high = (convert(end, stated.unit, claimed.unit) for end in ends)
    slack = max(_rounding(claimed), (tolerance + 1e-9) * abs(high))
    if claimed.unit != stated.unit:
        slack += min(stated.precision * ratio(stated.unit, claimed.unit) / 2, 0.03 * abs(high))
    if claimed.upper is not None:
        slack = slack if claimed.bound == "exact" else max(slack, _leeway(claimed))
        if stated.upper is None:
            return claimed.value - slack <= low <= claimed.upper + slack
        return abs(low - claimed.value) <= slack and abs(high - claimed.upper) <= slack
    return _within_bound(claimed, stated.bound, low, high, slack)


def spread(figure: Figure) -> float:
    """The width of the values that it fairly renders, as a share of its size. A limit is taken to be a near one."""
    if figure.bound in ("over", "under"):
        return 0.4 if figure.unit == "times" else 0.2
    reach = max(_rounding(figure), 0 if figure.bound == "exact" else _leeway(figure))
    return 2 * reach / abs(figure.value)


def compatible(a: Figure, b: Figure, tolerance: float = 0.0) -> bool:
    """Whether both can be true of one quantity, though neither need follow from the other."""
    if comparable(a, b) and a.kind == b.kind and a.bound != b.bound and {a.bound, b.bound} == {"over", "under"}:
        floor, ceiling = (a, b) if a.bound == "over" else (b, a)
        return convert(floor.value, floor.unit, ceiling.unit) < ceiling.value
    return agrees(a, b, tolerance) or agrees(b, a, tolerance)


def missing_from(stated: Sequence[Figure], claimed: Iterable[Figure]) -> list[Figure]:
    """Those of `claimed` that are compatible with none of `stated`."""
    return [figure for figure in claimed if not any(compatible(figure, other) for other in stated)]


def _within_bound(claimed: Figure, stated_bound: Bound, low: float, high: float, slack: float) -> bool:
    value = claimed.value
    match claimed.bound:
        case "over":
            falls_short = stated_bound == "under" or (stated_bound == "nearly" and high <= value)
            return not falls_short and high >= value - min(slack, max(0.005 * abs(value), slack - _rounding(claimed)))
        case "under":
            return stated_bound != "over" and high <= value + slack
        case "nearly":
            passes = stated_bound == "over" and low >= value
            return not passes and value - max(slack, 1.5 * _leeway(claimed)) <= high and low <= value + slack
        case "about":
            slack = max(slack, _leeway(claimed))
    return low - slack <= value <= high + slack


def _rounding(figure: Figure) -> float:
    """How far an unhedged figure may be from the truth. Trailing zeros count as rounding only from 1,000 up."""
    size = abs(figure.value)
    to_last_digit = min(figure.precision / 2, 0.1 * size)
    return max(to_last_digit, min(figure.step / 2, 0.04 * size)) if size >= 1000 else to_last_digit


def _leeway(figure: Figure) -> float:
    """How far "about" reaches: the rounder the figure, the further."""
    size = abs(figure.value)
    step = figure.step * (5 if round(size / figure.step) % 5 == 0 else 1)
    return max(min(max(step / 2, figure.precision), 0.125 * size), min(2 * figure.step, 0.05 * size))


def _mask(text: str, language: str, rules: Grammar) -> str:
    """The text with dates, addresses and other digits that are no figures blanked out."""
    spans = [date.span for date in find_dates(text, language) if not date.counted]
    spans += [match.span() for found in (_ADDRESS, rules.words("no_figures")) for match in found.finditer(text)]
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _read(match: re.Match[str], text: str, rules: Grammar) -> Figure | None:
    start, end = match.span()
    spelled = not any(character.isdigit() for character in match[0])
    if match["fraction"]:
        share = _read_fraction(match[0], rules)
        if share is None or not rules.compile("<edge>").match(text, end):
            return None
        step = min(_FRACTION_STEP, share / 5)
        return Figure((start, end), (start, end), share, step, "percent", "percent", precision=step, spelled=spelled)
    prefix = rules.before("prefixes", text, start)
    if not prefix and not spelled and rules.compile("<in_name>").match(text, start):
        return None
    if match["ordinal"]:
        return _read_ordinal(match, text, rules, spelled)
    if prefix and (suffix := rules.compile("<suffixes><edge>").match(text, end)):
        end = suffix.end()
    unit = None if prefix and prefix["it"].isalpha() and not prefix["it"].isupper() else rules.after("units", text, end)
    numeral = read_numeral(text[start:end], rules.language)
    if unit and (half := rules.compile("<and_a_half>").match(text, unit.end())):
        return _with_a_half((start, half.end()), numeral.value if numeral else 1, rules.meaning("units", unit["it"]))
    if numeral is None or not (unit or rules.compile("<edge>").match(text, end)):
        return None
    name = _unit_name(prefix, unit, numeral, rules)
    if prefix and unit and dimension(rules.meaning("units", unit["it"])) != name:
        unit = None  # "a $5 million year"
    if sign := rules.compile("<minus>\\Z").search(text, max(0, start - 6), start):
        start, numeral = sign.start(), numeral._replace(value=-numeral.value)
    span = (prefix.start("it") if prefix else start, unit.end() if unit else end)
    value, step, precision = numeral
    return Figure(span, (start, end), value, step, kind_of_unit(name), name, precision=precision, spelled=spelled)


def _with_a_half(span: Span, whole: float, unit: str) -> Figure:
    """As in "an hour and a half"."""
    return Figure(span, span, whole + 0.5, 0.1, kind_of_unit(unit), unit, precision=0.1, spelled=True)


def _read_power(found: re.Match[str], text: str, rules: Grammar) -> Figure:
    factor = read_numeral(found["factor"] or "1", rules.language) or Numeral(1, 1, 1)
    size = 10.0 ** int(found["exponent"].translate(_RAISED))
    unit = rules.after("units", text, found.end())
    name, span = rules.meaning("units", unit["it"]) if unit else None, (found.start(), (unit or found).end())
    value, step, precision = (part * size for part in factor)
    return Figure(span, found.span(), value, step, kind_of_unit(name), name, precision=precision)


def _unit_name(
    prefix: re.Match[str] | None, unit: re.Match[str] | None, numeral: Numeral, rules: Grammar
) -> str | None:
    if prefix:
        return rules.meaning("prefixes", prefix["it"])
    if unit and numeral.value >= 1e6 and (money := rules.meaning("money_when_large", unit["it"])):
        return money
    return rules.meaning("units", unit["it"]) if unit else None


def kind_of_unit(unit: str | None) -> Kind:
    if unit is None:
        return "count"
    if dimension(unit) == "share":
        return "points" if unit.endswith("point") else "percent"
    return "money" if re.fullmatch("[A-Z]{3}", unit) else "measure"


def _read_ordinal(match: re.Match[str], text: str, rules: Grammar, spelled: bool) -> Figure | None:
    named = rules.compile("<ordinals>\\Z").search(match[0])
    rest = read_numeral(match[0][: named.start()] if named else match[0], rules.language)
    value = (rest.value if rest else 0) + (int(rules.meaning("ordinals", named[0])) if named else 0)
    if not value or not rules.compile("<edge>").match(text, match.end()):
        return None
    return Figure(match.span(), match.span(), value, 1, "ordinal", spelled=spelled)


def _read_fraction(written: str, rules: Grammar) -> float | None:
    """In percent."""
    match = next(filter(None, (rules.compile(form).fullmatch(written) for form in rules.entries("fractions"))), None)
    parts = match.groupdict() if match else {}
    top = read_numeral(parts.get("top") or "1", rules.language)
    bottom = read_numeral(parts.get("bottom") or rules.meaning("parts", parts.get("part") or ""), rules.language)
    return 100 * top.value / bottom.value if top and bottom and 0 < top.value < bottom.value else None


def _pair(first: Figure, second: Figure, text: str, rules: Grammar) -> list[Figure]:
    """Join "10-12 km" into one range. "From 10 to 12 km" stays two figures, and the first gets the second's unit."""
    between = text[first.span[1] : second.span[0]]
    if len(between) > 6 or first.upper is not None or "ordinal" in (first.kind, second.kind):
        return [first, second]
    changes = rules.compile(r"\s?<change_links>\s?").fullmatch(between) and rules.before("from", text, first.span[0])
    ranges = rules.compile(r"\s?<range_links>\s?").fullmatch(between) or (
        rules.compile(r"\s?<and>\s?").fullmatch(between) and rules.before("between", text, first.span[0])
    )
    if not (changes or ranges) or (first.unit and second.unit and first.unit != second.unit):
        return [first, second]
    if changes and first.kind in ("percent", "points") and not second.unit and _scale(second, text, rules) > 1:
        return [first, second]  # "rose 12% to 900 million"
    scale = _scale(second, text, rules)
    if _scale(first, text, rules) == 1 and first.value * scale < 3 * second.value:
        first = replace(first, value=first.value * scale, step=first.step * scale, precision=first.precision * scale)
    unit = first.unit or second.unit
    first = replace(first, unit=unit, kind=kind_of_unit(unit))
    if changes or first.value >= second.value:
        return [first, second]
    span, number_span = (first.span[0], second.span[1]), (first.number_span[0], second.number_span[1])
    return [replace(first, span=span, number_span=number_span, upper=second.value, spelled=second.spelled)]


def _scale(figure: Figure, text: str, rules: Grammar) -> float:
    word = rules.compile(r"(?:<scales>|<suffixes>)\Z").search(text, *figure.number_span)
    return float(rules.meaning("scales", word[0]) or rules.meaning("suffixes", word[0])) if word else 1


def _is_article(figure: Figure, text: str, rules: Grammar) -> bool:
    """A number word that counts nothing here: "one" as a pronoun, "eine", or 三 in 三星."""
    if not figure.spelled or figure.kind != "count":
        return False
    written = text[slice(*figure.span)]
    if rules.compile("<need_unit>").fullmatch(written):
        return not rules.before("stress", text, figure.span[0])
    return bool(rules.compile("<need_head>").fullmatch(written)) and not rules.compile("<counted>").match(
        text, figure.span[1]
    )


def in_context(figure: Figure, text: str, rules: Grammar) -> Figure:
    """With its hedge and the noun that it counts."""
    start, end = figure.span
    bound = ""
    if hedge := rules.before("hedges", text, start):
        bound = rules.meaning("hedges", hedge["it"])
    if hedge := rules.compile("<hedges_within>").search(text, start, end) or rules.after("hedges_after", text, end):
        bound = rules.meaning("hedges_after", hedge[0].lstrip(" -")) or bound
        end += text.startswith("+", end)
    heads = (rules.compile(form).match(text, end) for form in rules.table["heads"])
    head = next((match["head"] for match in heads if match), None)
    return replace(figure, bound=cast(Bound, bound or "exact"), head=head)
