"""The value of a number, in digits, words or both: 1.200,5, "two and a half million", 3亿5000万."""

import re
from decimal import Decimal
from typing import NamedTuple

from factaudit.text.grammar import Grammar, grammar


class Numeral(NamedTuple):
    value: float
    step: float
    """The place value of its last significant digit: 10 million for "40 million"."""
    precision: float
    """The place value of its last written digit: 1 million for "40 million"."""


def read_numeral(written: str, language: str) -> Numeral | None:
    """None for digits that make no number, such as a version or an address."""
    rules = grammar(language, "figures")
    written = _spell_in_digits(written, rules)
    addends: list[Decimal] = []
    precision = Decimal(1)
    for token in rules.compile("(?P<digits><digits>)|(?P<scale><scales>|<suffixes>)|<numbers>").finditer(written):
        if token["scale"]:
            scale = Decimal(rules.meaning("scales", token[0]) or rules.meaning("suffixes", token[0]))
            scaled = [addend for addend in addends if addend < scale or len(addends) == 1]
            addends = [*addends[: len(addends) - len(scaled)], (sum(scaled) if scaled else 1) * scale]
            precision *= scale if scale >= 1000 else 1
            continue
        value = _read_digits(token[0], rules) if token["digits"] else Decimal(rules.meaning("numbers", token[0]))
        if value is None:
            return None
        addends.append(value)
        precision = _last_place(value)
    if not addends:
        return None
    if len(addends) > 1 and rules.compile("<elliptic>").search(written):
        addends[-1] *= _last_place(addends[-2].normalize()) / 10
    total = sum(addends, Decimal(0))
    step = _last_place(total.normalize())
    return Numeral(
        float(total), float(min(step, precision) if "." in written[-3:] else step), float(min(step, precision))
    )


def _last_place(value: Decimal) -> Decimal:
    return Decimal(10) ** int(value.as_tuple().exponent)


def _spell_in_digits(written: str, rules: Grammar) -> str:
    """Numbers that are read out digit by digit, as in 二〇二六 and 三点五."""

    def digits(run: re.Match[str]) -> str:
        return "".join(rules.meaning("numbers", character) or "." for character in run[0])

    return rules.compile("<digit_by_digit>").sub(digits, written)


def _read_digits(written: str, rules: Grammar) -> Decimal | None:
    decimal_mark = rules.table["decimal_mark"]
    if rules.compile("<grouped>").fullmatch(written):
        written = re.sub(rf"[^\d{decimal_mark}]", "", written)
    written = written.replace(decimal_mark, ".")
    return Decimal(written) if re.fullmatch(r"\d{0,18}\.?\d{1,18}", written) else None
