"""What a written figure may stand for, so that rounding is never called an error."""

import math
from typing import NamedTuple

from factaudit.text.figures import Figure
from factaudit.text.units import convert


class Range(NamedTuple):
    low: float
    high: float

    def meets(self, other: "Range") -> bool:
        return self.low <= other.high + 1e-9 and other.low <= self.high + 1e-9

    def plus(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def minus(self, other: "Range") -> "Range":
        return Range(self.low - other.high, self.high - other.low)

    def times(self, factor: float) -> "Range":
        return Range(self.low * factor, self.high * factor)

    def over(self, other: "Range") -> "Range":
        """For positive ranges."""
        return Range(self.low / other.high, self.high / other.low if other.low > 0 else math.inf)

    def unsigned(self) -> "Range":
        return Range(max(0, self.low, -self.high), max(-self.low, self.high))


def exactly(value: float) -> Range:
    return Range(value, value)


def range_of(figure: Figure, unit: str | None = None) -> Range:
    """In `unit`, if one is given. A plain whole number is exact; a percentage may be cut off rather than rounded."""
    value, last = figure.value, figure.value if figure.upper is None else figure.upper
    if figure.kind in ("percent", "points"):
        slack = figure.precision * 0.99
    elif figure.precision != 1:
        slack = min(figure.precision / 2, 0.06 * abs(value))
    else:
        slack = min(figure.step / 2, 0.01 * abs(value)) if abs(value) >= 1000 else 0
    leeway = max(slack, min(max(figure.step / 2, 0.05 * abs(value)), 0.15 * abs(value)))
    low, high = {
        "exact": (value - slack, last + slack),
        "about": (value - leeway, last + leeway),
        "nearly": (value - 1.5 * leeway, last + slack),
        "over": (value - slack, math.inf),
        "under": (0, last + slack),
    }[figure.bound]
    if unit is None:
        return Range(low, high)
    return Range(convert(low, figure.unit, unit), convert(high, figure.unit, unit))


def spell(value: float) -> str:
    """A result, with no more digits than a reader wants."""
    digits = 0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2
    return f"{round(value, digits):,.{digits}f}".rstrip("0").rstrip(".") if digits else f"{value:,.0f}"
