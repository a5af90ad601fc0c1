"""Writing a value the way that a text writes another."""

import re

from factaudit.text.figures import Figure
from factaudit.text.grammar import grammar
from factaudit.text.numerals import read_numeral


def plain_number(value: float) -> str:
    """For a working: 1,284.6."""
    return f"{value:,.{2 if abs(value) >= 1 else 4}f}".rstrip("0").rstrip(".")


def written_like(figure: Figure, text: str, value: float, precision: float, language: str) -> str:
    """What to put at `figure.number_span` of `text` to make it `value`, which is known to `precision`."""
    rules, written = grammar(language, "sums"), text[slice(*figure.number_span)]
    is_bare = figure.span == figure.number_span
    digits = re.search(r"\d[\d.,]*(?<![.,])", written)
    mantissa = read_numeral(digits[0], language) if digits else None
    scale = abs(figure.value) / mantissa.value if mantissa and mantissa.value else 1
    suffix = written[digits.end() :] if digits else ""
    if (
        scale >= 1e6 > abs(value) / 0.1
        or 1e6 <= abs(value) < scale
        or not (0.1 <= abs(value) / scale < 1e4 or (scale == 1 and precision < 1e4))
    ):
        sizes = [float(size) for size in rules.table["scale_words"] if float(size) <= abs(value)]
        scale = max(sizes, default=1) if precision >= 1e3 else 1
        suffix = rules.table["scale_words"].get(f"{scale:.0f}", "")
    places = next((n for n in range(4) if 10**-n <= precision / scale * 1.001), 3)
    number = f"{value / scale:,.{places}f}"
    if digits and digits[0].isdigit() and len(digits[0]) > 3:
        number = number.replace(",", "")
    if grammar(language, "figures").table["decimal_mark"] == ",":
        number = number.translate(str.maketrans(",.", ".,"))
    if figure.spelled and number in rules.table["number_words"] and figure.kind != "percent":
        number = rules.table["number_words"][number]
        number = number.capitalize() if written[0].isupper() else number
    return number + suffix + (rules.table["unit_words"].get(figure.unit, "") if figure.spelled and is_bare else "")
