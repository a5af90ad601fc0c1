"""Dates that no calendar has, wrong weekdays, and events in an impossible order."""

import calendar
import datetime as dt
from collections.abc import Iterator

from factaudit.report import Finding
from factaudit.review.consistency.skeleton import Skeleton, skeleton_of, with_continuations
from factaudit.review.own_words import Statement, as_warning
from factaudit.text.dates import Date
from factaudit.text.units import convert, dimension

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_GREGORIAN = 1753  # earlier dates may be Julian, with other weekdays and leap years
_RECENT = dt.timedelta(90)
_CHECK_BOTH = "Check both dates against the source."


def timeline_faults(statements: list[Statement]) -> Iterator[Finding]:
    years = {date.year for statement in statements for date in statement.dates if date.year}
    for statement in statements:
        for date in statement.dates:
            yield from _calendar_faults(statement, date, years)
    for statement in with_continuations(statements, "timeline"):
        if statement.dates and not (skeleton := skeleton_of(statement, "timeline")).has("other_calendars"):
            checks = (_wrong_orders, _wrong_intervals, _future_as_past)
            if found := next((finding for check in checks for finding in check(skeleton)), None):
                yield found


def _calendar_faults(statement: Statement, date: Date, years: set[int]) -> Iterator[Finding]:
    if not date.month or not date.day or (date.year or _GREGORIAN) < _GREGORIAN:
        return
    written = statement.written(date.span)
    if date.impossible:
        if not skeleton_of(statement, "timeline").has("other_calendars"):
            days = calendar.monthrange(date.year or 2000, date.month)[1] if date.month <= 12 else 0
            reason = f"that month has {days} days" if days else "a year has 12 months"
            message = f"There is no {written}: {reason}."
            yield statement.finding("timeline", [date.span], message, "Check the date against the source.")
    elif date.weekday is not None and date.period and (day := date.period[0]).weekday() != date.weekday:
        meant = day + dt.timedelta((date.weekday - day.weekday() + 3) % 7 - 3)
        message = f"{day} is a {_WEEKDAYS[day.weekday()]}, but the text has “{written}”."
        suggestion = f"Mend the weekday or the date: the nearest {_WEEKDAYS[date.weekday]} is {meant}."
        finding = statement.finding("timeline", [date.span], message, suggestion)
        today = statement.prose.document.date or day
        if date.year:
            yield finding
        elif abs(day - today) <= _RECENT and not any(_falls_on_weekday(date, year) for year in years):
            yield as_warning(finding)  # the year is our guess


def _falls_on_weekday(date: Date, year: int) -> bool:
    month, day = date.month or 1, date.day or 1
    return day <= calendar.monthrange(year, month)[1] and dt.date(year, month, day).weekday() == date.weekday


def _wrong_orders(skeleton: Skeleton) -> Iterator[Finding]:
    for match in skeleton.matches("orders"):
        first, then = skeleton.date(match["first"]), skeleton.date(match["then"])
        if first.year and then.year and first.period and then.period and then.period[1] < first.period[0]:
            message = f"The text puts {skeleton.written(first)} before {skeleton.written(then)}, which is earlier."
            yield skeleton.statement.finding("timeline", [first.span, then.span], message, _CHECK_BOTH)


def _wrong_intervals(skeleton: Skeleton) -> Iterator[Finding]:
    """ "Born in 1950, she died in 2010 aged 70"; "in 1990, ten years ago". A year either way is allowed."""
    for match in skeleton.matches("intervals"):
        first, then = skeleton.date(match["first"]), skeleton.date(match["then"])
        length = skeleton.figure(match["length"])
        if not (first.year and then.year) or length.bound != "exact" or length.upper:
            continue
        if dimension(length.unit) not in (None, "time") or length.unit in ("decade", "century"):
            continue
        years = abs(then.year - first.year)
        if abs(convert(length.value, length.unit or "year", "year") - years) > 1.5:
            ends = f"{skeleton.written(first)} and {skeleton.written(then)}"
            message = f"{ends} are {years} years apart, not {skeleton.written(length)}."
            yield skeleton.statement.finding("timeline", [first.span, then.span, length.span], message, _CHECK_BOTH)
    for match in skeleton.matches("restated_dates"):
        fixed, counted = sorted((skeleton.date(match["one"]), skeleton.date(match["other"])), key=lambda d: d.relative)
        if not (fixed.year and counted.counted and counted.period) or counted.period[0] == counted.period[1]:
            continue
        year = counted.period[0].year
        if abs(year - fixed.year) > max(1, 0.1 * ((skeleton.statement.prose.document.date or dt.date.max).year - year)):
            message = f"By the text's own date, “{skeleton.written(counted)}” is {year}, not {fixed.year}."
            yield skeleton.statement.finding("timeline", [fixed.span, counted.span], message, _CHECK_BOTH)


def _future_as_past(skeleton: Skeleton) -> Iterator[Finding]:
    today = skeleton.statement.prose.document.date
    if today is None or skeleton.has("not_yet"):
        return
    for match in skeleton.matches("past_events"):
        date = skeleton.date(match["date"])
        if date.year and date.period and date.period[0] > today + dt.timedelta(1):
            message = f"The text is dated {today}, but treats {skeleton.written(date)} as already past."
            suggestion = "Mend the date or the tense, or the text's own date."
            yield as_warning(skeleton.statement.finding("timeline", [date.span], message, suggestion))
