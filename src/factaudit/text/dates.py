"""The dates in a text: as written, and resolved against the text's own date."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from factaudit.report import Span
from factaudit.text.grammar import Grammar, grammar
from factaudit.text.numerals import read_numeral

Period = tuple[dt.date, dt.date]

_PARTS = ("year", "month", "day", "weekday")
_SENTENCE_END = re.compile(r"[!?;。！？；\n]|(?<=\w{3})\.\s(?=[A-ZÄÖÜ])")
_TENSE_REACH = 120
_DAYS_AHEAD = 14  # a day and month this soon after the text's date mean the coming one, not last year's


@dataclass(frozen=True)
class Date:
    span: Span
    year: int | None
    month: int | None
    day: int | None
    weekday: int | None
    """Monday is 0. Like the year, month and day, it is None unless the text spells it out."""
    parts: Mapping[str, Span]
    """Where "year", "month", "day" and "weekday" stand."""
    relative: bool = False
    """True if it depends on the text's own date, as "yesterday" and a bare "3 May" do."""
    resolved: str | None = None
    """ISO 8601, as precise as the text. None for a decade, an impossible date, or a relative one with no anchor."""
    period: Period | None = None
    """The first and the last day that it may mean."""
    counted: bool = False
    """Given as a distance, as in "three years ago"; the distance is a figure too."""

    @property
    def impossible(self) -> bool:
        """No calendar has this day: 31 April, or 29 February 2023."""
        if self.month is None:
            return False
        if not 1 <= self.month <= 12:
            return True
        return self.day is not None and not 1 <= self.day <= calendar.monthrange(self.year or 2000, self.month)[1]


def find_dates(text: str, language: str, anchor: dt.date | None = None) -> list[Date]:
    """All dates, in order. A range, such as "2014-15" or "3-5 May", gives its two ends."""
    rules = grammar(language, "dates")
    if not rules.compile("<clues>").search(text):
        return []
    matches = [
        match for form in rules.table["forms"] for match in rules.compile(f"<edge>(?:{form})<edge>").finditer(text)
    ]
    dates: list[Date] = []
    taken = 0
    for match in sorted(matches, key=lambda match: (match.start(), -match.end())):
        if match.start() >= taken and (found := list(_read(match, rules, anchor))):
            dates += found
            taken = match.end()
    return dates


def dates_agree(a: Date, b: Date) -> bool:
    """Whether both may mean the same time: no part that both spell out differs, and their periods meet."""
    for part in _PARTS:
        if len({getattr(a, part), getattr(b, part)} - {None}) > 1:
            return False
    if (
        a.period is None
        or b.period is None
        or any(date.relative and (date.month or date.weekday is not None) for date in (a, b))
    ):
        return True  # the year of a bare "3 May" and the week of a bare "Monday" are guesses
    return a.period[0] <= b.period[1] and b.period[0] <= a.period[1]


def _read(match: re.Match[str], rules: Grammar, anchor: dt.date | None) -> Iterator[Date]:
    groups = {name: value for name, value in match.groupdict().items() if value}
    if "bare" in groups and not _is_year(match, rules):
        return
    if "decade" in groups:
        first = _number(groups["decade"], rules)
        first += 0 if first > 100 else (_number(groups["century"], rules) - 1) * 100 if "century" in groups else 1900
        yield Date(match.span(), None, None, None, None, {}, period=(dt.date(first, 1, 1), dt.date(first + 9, 12, 31)))
        return
    date = _as_written(match, groups, rules)
    if "lastyear" in groups and date.year:
        last = _number(groups["lastyear"], rules)
        last += date.year - date.year % 100 if last < 100 else 0
        last += 100 if date.year % 100 >= 90 and last % 100 < 10 and last < date.year else 0
        if last > date.year:
            end = match.span("lastyear")
            yield _fixed(replace(date, span=match.span("year")))
            yield _fixed(replace(date, span=end, year=last, parts={"year": end}))
        elif len(groups["lastyear"]) == 2 and 1 <= last % 100 <= 12:
            yield _fixed(replace(date, month=last % 100, parts={**date.parts, "month": match.span("lastyear")}))
        return
    ends = [date]
    if "lastday" in groups:
        day = match.span("lastday")
        last_day = _number(groups["lastday"], rules)
        ends = [
            replace(date, span=(match.start(), match.end("day"))),
            replace(date, span=(day[0], match.end()), day=last_day, weekday=None, parts={**date.parts, "day": day}),
        ]
    for end_date in ends:
        yield _fixed(end_date) if date.year else _relative(end_date, match, groups, rules, anchor)


def _as_written(match: re.Match[str], groups: dict[str, str], rules: Grammar) -> Date:
    names = {part: part for part in _PARTS if part in groups}
    if "weekdayafter" in groups:
        names["weekday"] = "weekdayafter"
    if "either" in groups:  # 03/04/2026 tells its day from its month only when one is past 12
        either, other = int(groups["either"]), int(groups["other"])
        if either > 12 or either == other:
            names |= {"day": "either", "month": "other"}
        elif other > 12:
            names |= {"day": "other", "month": "either"}
    values = {
        part: int(rules.meaning(f"{part}s", groups[name]) or _number(groups[name], rules))
        for part, name in names.items()
    }
    if values.get("year", 100) < 100:
        values["year"] += 2000 if values["year"] < 50 else 1900
    year, month, day, weekday = map(values.get, _PARTS)
    parts = {part: match.span(name) for part, name in names.items()}
    return Date(match.span(), year, month, day, weekday, parts, counted="count" in groups)


def _number(written: str, rules: Grammar) -> int:
    if digits := re.match(r"\d+", written):
        return int(digits[0])
    if ordinal := grammar(rules.language, "figures").meaning("ordinals", written):
        return int(ordinal)
    numeral = read_numeral(written, rules.language)
    return int(numeral.value) if numeral else 1


def _is_year(match: re.Match[str], rules: Grammar) -> bool:
    """Whether four digits are a year, as in "the 1998 flood", or a figure, as in "2000 homes"."""
    text, (start, end) = match.string, match.span()
    if rules.compile("<before_no_year>").match(text, start) or rules.compile("<after_no_year>").match(text, end):
        return False
    if rules.before("year_cues", text, start):
        return True
    if rules.before("figure_cues", text, start) or rules.after("quantities", text, end):
        return False
    year = int(match["year"])
    return (1900 < year < 2100 and year != 2000) or not rules.compile("<counted>").match(text, end)


def _fixed(date: Date, year: int | None = None) -> Date:
    year = year or date.year
    if year is None or not dt.MINYEAR <= year <= dt.MAXYEAR or replace(date, year=year).impossible:
        return date
    if date.month is None:
        return replace(date, resolved=f"{year:04}", period=(dt.date(year, 1, 1), dt.date(year, 12, 31)))
    first = dt.date(year, date.month, date.day or 1)
    if date.day:
        return _on(date, first)
    last = first.replace(day=calendar.monthrange(year, date.month)[1])
    return replace(date, resolved=first.isoformat()[:7], period=(first, last))


def _on(date: Date, day: dt.date) -> Date:
    return replace(date, resolved=day.isoformat(), period=(day, day))


def _relative(date: Date, match: re.Match[str], groups: dict[str, str], rules: Grammar, anchor: dt.date | None) -> Date:
    date = replace(date, relative=True)
    if anchor is None or date.impossible:
        return date
    unit, shift = _distance(groups, rules)
    try:
        if unit:
            return _shifted(date, anchor, unit, shift or 0)
        ahead = shift > 0 if shift else _in_future(match, rules)
        if date.month:
            return _fixed(date, _year_of(date.month, date.day, anchor, ahead, shift))
        days = ((date.weekday or 0) - anchor.weekday()) % 7
        if not ahead:
            days = -(-days % 7)
        return _on(date, anchor + dt.timedelta(days or 7 * (shift or 0)))
    except OverflowError:  # "40,000 years ago" is before the calendar
        return date


def _distance(groups: dict[str, str], rules: Grammar) -> tuple[str, int | None]:
    """The unit and the number of steps from the anchor. "Last" before a weekday or a month has no unit."""
    if "named" in groups:
        unit, steps = rules.meaning("named", groups["named"]).split()
        return unit, int(steps)
    shift = int(rules.meaning("shifts", groups["shift"])) if "shift" in groups else None
    unit = rules.meaning("spans", groups.get("unit", ""))
    if "count" not in groups:
        return unit, shift
    count = _number(groups["count"], rules) * (shift or -1)
    return {"week": ("day", 7 * count), "decade": ("year", 10 * count)}.get(unit, (unit, count))


def _shifted(date: Date, anchor: dt.date, unit: str, steps: int) -> Date:
    if unit == "year":
        return _fixed(date, anchor.year + steps) if anchor.year + steps > 0 else date
    if unit == "month":
        year, month = divmod(anchor.year * 12 + anchor.month - 1 + steps, 12)
        return replace(_fixed(replace(date, month=month + 1), year), month=None)
    if unit == "day":
        return _on(date, anchor + dt.timedelta(steps))
    monday = anchor + dt.timedelta(7 * steps - anchor.weekday())
    if date.weekday is not None:
        return _on(date, monday + dt.timedelta(date.weekday))
    year, week, _ = monday.isocalendar()
    return replace(date, resolved=f"{year}-W{week:02}", period=(monday, monday + dt.timedelta(6)))


def _year_of(month: int, day: int | None, anchor: dt.date, ahead: bool, shift: int | None) -> int:
    if shift == 0:
        return anchor.year
    days = (dt.date(anchor.year, month, 1) - anchor).days + (day or anchor.day) - 1
    if day is None and month == anchor.month:
        return anchor.year + (shift or 0)
    if ahead:
        # With no "next", a future verb nearby does not move a day that has only just passed.
        return anchor.year + (days < (0 if shift else -60))
    if day and not shift and days < _DAYS_AHEAD - 365:
        return anchor.year + 1
    return anchor.year - (days > (_DAYS_AHEAD if day and not shift else 0))


def _in_future(match: re.Match[str], rules: Grammar) -> bool:
    """Whether the clause around a date speaks of what is to come."""
    text, (start, end) = match.string, match.span()
    before = _SENTENCE_END.split(text[max(0, start - _TENSE_REACH) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _TENSE_REACH])[0]
    cues = list(rules.compile("<edge>(?:(?P<future><future>)|<past>)<edge>").finditer(before))
    cue = cues[-1] if cues else rules.compile("<edge>(?:(?P<future><future>)|<past>)<edge>").search(after)
    return bool(cue and cue["future"])
