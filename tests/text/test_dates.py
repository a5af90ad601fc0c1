import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.text.dates import dates_agree, find_dates

ANCHOR = dt.date(2025, 6, 18)  # a Wednesday
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("language", "text", "resolved"),
    [
        ("en", "on the 4th of July, 1976", ["1976-07-04"]),
        ("en", "Sept. 2019 and 2021-03", ["2019-09", "2021-03"]),
        ("en", "the 2014-15 season and 1999–2003", ["2014", "2015", "1999", "2003"]),
        ("en", "3-5 May 2020", ["2020-05-03", "2020-05-05"]),
        ("en", "25/12/2020, but 03/04/2020", ["2020-12-25", "2020"]),
        ("en", "1500 people may march 2000 metres", []),
        ("en", "yesterday, last Wednesday and next Wednesday", ["2025-06-17", "2025-06-11", "2025-06-25"]),
        ("en", "It opened on Monday. It will close on Friday.", ["2025-06-16", "2025-06-20"]),
        ("en", "It opened on 3 November and will close on 2 February.", ["2024-11-03", "2026-02-02"]),
        ("en", "last year, last month, three years ago, in March last year", ["2024", "2025-05", "2022", "2024-03"]),
        ("en", "over the last year", []),
        ("de", "am 12. März 2024 und am 1.4.2024", ["2024-03-12", "2024-04-01"]),
        ("de", "vorgestern, am vergangenen Freitag, vor zwei Wochen", ["2025-06-16", "2025-06-13", "2025-06-04"]),
        ("zh", "二〇二四年十二月三十一日", ["2024-12-31"]),
        ("zh", "昨天，上周五，去年3月，三年前", ["2025-06-17", "2025-06-13", "2024-03", "2022"]),
    ],
)
def test_resolution(language, text, resolved):
    assert [date.resolved for date in find_dates(text, language, ANCHOR)] == resolved


def test_parts_are_kept_as_written_even_if_impossible():
    text = "Friday, 31 April 2026"
    [date] = find_dates(text, "en")
    assert (date.year, date.month, date.day, date.weekday, date.resolved, date.impossible) == (
        2026,
        4,
        31,
        4,
        None,
        True,
    )
    assert {part: text[slice(*span)] for part, span in date.parts.items()} == {
        "weekday": "Friday",
        "day": "31",
        "month": "April",
        "year": "2026",
    }


def test_a_relative_date_needs_an_anchor():
    [date] = find_dates("yesterday", "en")
    assert (date.relative, date.resolved) == (True, None)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("the 1990s", "in 1994", True),
        ("the 1990s", "in 2004", False),
        ("May 2020", "3 May 2020", True),
        ("3 May", "4 May 2020", False),
        ("last year", "in 2024", True),
        ("last year", "in 2022", False),
    ],
)
def test_agreement(one, other, expected):
    assert dates_agree(*(find_dates(text, "en", ANCHOR)[0] for text in (one, other))) is expected


@seeded
@given(st.dates(dt.date(1800, 1, 1), dt.date(2099, 12, 31)))
def test_every_spelling_of_a_day_gives_that_day(day):
    spellings = [
        ("en", f"{day:%A}, {day.day} {day:%B %Y}"),
        ("en", f"{day:%b} {day.day}, {day.year}"),
        ("en", day.isoformat()),
        ("de", f"{day:%d.%m.%Y}"),
        ("zh", f"{day.year}年{day.month}月{day.day}日（星期{'一二三四五六日'[day.weekday()]}）"),
    ]
    for language, text in spellings:
        [date] = find_dates(text, language)
        assert (date.resolved, date.span) == (day.isoformat(), (0, len(text)))
        assert date.weekday in (None, day.weekday())


PIECES = "0 1 13 39 9999 2020 - / . May last years months ago Monday vor Jahren März 年 月 日 前 上周 十 世纪 90 年代 s"


@seeded
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=10), st.sampled_from(["en", "de", "zh"]))
def test_any_jumble_gives_ordered_dates(pieces, language):
    edges = [edge for date in find_dates("".join(pieces), language, ANCHOR) for edge in date.span]
    assert edges == sorted(edges)
