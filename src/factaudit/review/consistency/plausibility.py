"""Figures that cannot be, or hardly: a share past 100%, a day of 30 hours."""

from collections.abc import Iterator

from factaudit.report import Finding
from factaudit.review.consistency.skeleton import Skeleton, skeleton_of
from factaudit.review.own_words import Statement
from factaudit.text.figures import Figure
from factaudit.text.units import convert, dimension

# By the name of its expressions in the language files: the unit, the most that can be, and why.
_LIMITS: dict[str, tuple[str | None, float, str]] = {
    "share_of_group": ("percent", 100, "A share of a group cannot pass 100%."),
    "bounded_rate": ("percent", 100, "This rate cannot pass 100%."),
    "reduction": ("percent", 100, "Nothing can fall by more than 100%, which leaves none of it."),
    "age": ("year", 125, "No person is known to have lived so long."),
    "age_unitless": (None, 125, "No person is known to have lived so long."),
    "per_day": ("hour", 24, "A day has 24 hours."),
    "per_week": ("day", 7, "A week has 7 days, or 168 hours."),
    "per_year": ("day", 366, "A year has 12 months, or at most 366 days."),
    "people": (None, 9e9, "That is more people than are alive."),
    "weather": ("celsius", 60, "No weather so hot has been recorded."),
}
_SUGGESTION = "Check the figure and its unit against the source."


def implausible_figures(statements: list[Statement]) -> Iterator[Finding]:
    for statement in statements:
        if statement.figures:
            for figure, reason in dict(_faults(skeleton_of(statement, "plausibility"))).items():
                message = f"“{statement.written(figure.span)}” is implausible. {reason}"
                yield statement.finding("implausible", [figure.span], message, _SUGGESTION)


def _faults(skeleton: Skeleton) -> Iterator[tuple[Figure, str]]:
    for name, (unit, most, reason) in _LIMITS.items():
        for match in skeleton.matches(name):
            figure = skeleton.figure(match["figure"])
            if dimension(figure.unit) != dimension(unit) or figure.kind == "points":
                continue
            if convert(figure.value, figure.unit, unit) > most and not skeleton.has(f"{name}_unless"):
                yield figure, reason
    for match in skeleton.matches("part_of_whole"):
        part, whole = skeleton.figure(match["part"]), skeleton.figure(match["whole"])
        if part.kind == whole.kind == "count" and part.value > whole.value > 1 and whole.bound == "exact":
            yield part, f"It is more than the {skeleton.written(whole)} that it is part of."
    for figure in skeleton.statement.figures:
        if dimension(figure.unit) == "temperature" and convert(figure.value, figure.unit, "celsius") < -273.5:
            yield figure, "It is below absolute zero."
