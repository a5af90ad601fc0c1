"""Dates as they stand in a table's column or a record's field."""

import datetime as dt
import re
from collections.abc import Iterable

from factaudit.text.dates import find_dates
from factaudit.text.lexicon import LANGUAGES

_YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_DAY_MONTH_NAME = re.compile(r"(\d\d?)[-/]([^\W\d]{3,9})[-/](\d{4}|\d\d)(?!\d)")
_NO_DAY = re.compile(r"\d{4}(?:[-/]\d\d?)?|n/?a|n\.\s?d\.?|null|none|nan|unknown|-*", re.IGNORECASE)
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)


def read_date(value: str, day_first: bool | None = None) -> dt.date | None:
    """None where `value` names no single day. Raises ValueError where it is no date, or could be either of two."""
    value = value.strip()
    if _NO_DAY.fullmatch(value):
        return None
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", value):
        return _SPREADSHEET_EPOCH + dt.timedelta(int(value[:5]))
    if re.fullmatch(r"1\d{9}(?:\d{3})?", value):
        return dt.datetime.fromtimestamp(int(value[:10]), dt.UTC).date()
    if match := _YEAR_FIRST.match(value):
        return _date(value, *map(int, match.groups()))
    if match := _YEAR_LAST.match(value):
        one, other = int(match[1]), int(match[3])
        if match[2] == "." or max(one, other) > 12 or one == other:
            day_first = other <= 12
        if day_first is None:
            raise ValueError(f'the date "{value}" may have its day or its month first; write it as YYYY-MM-DD')
        return _date(value, _year(match[4]), *((other, one) if day_first else (one, other)))
    return _spelled_out(value)


def column_order(values: Iterable[str]) -> bool | None:
    """Whether a column's dates have the day first, where some of them show it and none disagree."""
    pairs = [(int(match[1]), int(match[3])) for value in values if (match := _YEAR_LAST.match(value.strip()))]
    orders = {one > 12 for one, other in pairs if max(one, other) > 12}
    return orders.pop() if len(orders) == 1 else None


def _spelled_out(value: str) -> dt.date | None:
    text = _DAY_MONTH_NAME.sub(lambda match: f"{match[1]} {match[2].title()} {_year(match[3])}", value[:100])
    found = [date for language in LANGUAGES for date in find_dates(text.title(), language) if date.year]
    for date in found:
        if date.year and date.month and date.day:
            return _date(value, date.year, date.month, date.day)
    if not any(date.month for date in found):
        raise ValueError(f'"{value[:40]}" is not a date; write it as YYYY-MM-DD')
    return None


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else dt.datetime.strptime(digits, "%y").year


def _date(value: str, year: int, month: int, day: int) -> dt.date:
    try:
        return dt.date(year, month, day)
    except ValueError:
        raise ValueError(f'"{value[:40]}" is not a date; write it as YYYY-MM-DD') from None
