import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.text.figures import agrees, comparable, compatible, find_figures

seeded = settings(derandomize=True, deadline=None, database=None)


def only(text, language="en"):
    [figure] = find_figures(text, language)
    return figure


@pytest.mark.parametrize(
    ("language", "text", "written", "value", "unit"),
    [
        ("en", "It cost £1.2bn in all.", "£1.2bn", 1.2e9, "GBP"),
        ("en", "a $5m loan", "$5m", 5e6, "USD"),
        ("en", "a 5m wall", "5m", 5, "m"),
        ("en", "3 million pounds", "3 million pounds", 3e6, "GBP"),
        ("en", "It weighs 3 pounds.", "3 pounds", 3, "lb"),
        ("en", "two hundred and fifty thousand homes", "two hundred and fifty thousand", 250_000, None),
        ("en", "two and a half million", "two and a half million", 2.5e6, None),
        ("en", "half a dozen eggs", "half a dozen", 6, None),
        ("en", "a three-year lease", "three-year", 3, "year"),
        ("en", "three quarters of them", "three quarters", 75, "percent"),
        ("en", "one in four adults", "one in four", 25, "percent"),
        ("en", "up 2.5 percentage points", "2.5 percentage points", 2.5, "point"),
        ("en", "It was -4°C.", "-4°C", -4, "celsius"),
        ("en", "In 1998 it had 2000 homes.", "2000", 2000, None),
        ("en", "her twenty-first book", "twenty-first", 21, None),
        ("de", "1.200,5 Tonnen", "1.200,5 Tonnen", 1200.5, "tonne"),
        ("de", "2,1 Mrd. €", "2,1 Mrd. €", 2.1e9, "EUR"),
        ("de", "eine Billion", "eine Billion", 1e12, None),
        ("de", "dreihundertsechsundvierzig Gäste", "dreihundertsechsundvierzig", 346, None),
        ("de", "jeder vierte Haushalt", "jeder vierte", 25, "percent"),
        ("zh", "投资3亿5000万元", "3亿5000万元", 3.5e8, "CNY"),
        ("zh", "有十二名学生", "十二", 12, None),
        ("zh", "增长百分之五点五", "百分之五点五", 5.5, "percent"),
        ("zh", "共三万五人", "三万五", 35_000, None),
        ("zh", "四分之一的人", "四分之一", 25, "percent"),
    ],
)
def test_spellings(language, text, written, value, unit):
    figure = only(text, language)
    assert (text[slice(*figure.span)], figure.value, figure.unit) == (written, value, unit)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "No one knew, and one of them left. One can only guess."),
        ("en", "The B12 and SARS-2 memos, version 1.2.3, came at 10:30 am on 4 May 2021, in the 1990s style."),
        ("en", "See https://example.org/12/34 [3]."),
        ("de", "Eine Frau kam am 12. März um 14 Uhr, einfach so."),
        ("zh", "一个人一直在四川，十分想念三星手机。"),
    ],
)
def test_what_only_looks_like_a_figure(language, text):
    assert find_figures(text, language) == []


def test_ranges_hedges_and_heads():
    ranged = only("between 3 and 4 million new homes")
    assert (ranged.value, ranged.upper, ranged.head) == (3e6, 4e6, "homes")
    changed = find_figures("von 3 auf 4 Millionen Euro", "de")
    assert [(figure.value, figure.unit) for figure in changed] == [(3e6, "EUR"), (4e6, "EUR")]
    hedged = [only("no fewer than 9"), only("knapp 9", "de"), only("30多万人", "zh"), only("9公里左右", "zh")]
    assert [figure.bound for figure in hedged] == ["over", "nearly", "over", "about"]


@pytest.mark.parametrize(
    ("claimed", "stated", "expected"),
    [
        ("1.2 million", "1,234,000", True),
        ("1,234,000", "1.2 million", False),
        ("1.3 million", "1,234,000", False),
        ("more than 41,000", "41,300", True),
        ("more than 41,000", "39,000", False),
        ("more than 10", "500", True),
        ("more than 200", "more than 100", False),
        ("about 20,000", "19,700", True),
        ("about 20,000", "14,000", False),
        ("nearly 20,000", "19,100", True),
        ("nearly 20,000", "23,000", False),
        ("fewer than 50", "80", False),
        ("9 miles", "14 km", True),
        ("14 miles", "14 km", False),
        ("two years", "24 months", True),
        ("68°F", "20°C", True),
        ("half", "51%", True),
        ("half", "38%", False),
        ("85%", "88%", False),
        ("47,300", "41,300", False),
        ("40", "42", False),
        ("about 40", "42", True),
        ("5%", "5 percentage points", False),
        ("$5", "€5", False),
        ("10-12 km", "11 km", True),
        ("10-12 km", "10-15 km", False),
    ],
)
def test_agreement(claimed, stated, expected):
    assert agrees(only(claimed), only(stated)) is expected


def test_tolerance_and_compatibility():
    assert agrees(only("40"), only("42"), tolerance=0.05)
    assert compatible(only("1,234,000"), only("1.2 million"))
    assert compatible(only("over 10"), only("under 50"))
    assert not compatible(only("over 50"), only("under 10"))
    assert comparable(only("5%"), only("5 percentage points"))
    assert not comparable(only("5 km"), only("5 kg"))


@seeded
@given(st.integers(1, 10**11))
def test_a_number_reads_the_same_in_each_language_and_differs_from_a_changed_one(number):
    english, german = only(f"{number:,} km"), only(f"{number:,} km".replace(",", "."), "de")
    assert english.value == german.value == only(f"{number}公里", "zh").value == number
    assert agrees(english, german)
    assert not compatible(english, only(f"{number + number // 5 + 1:,} km"))


@seeded
@given(st.integers(10**6, 10**9))
def test_honest_rounding_agrees(number):
    stated = only(f"{number:,} people")
    assert agrees(only(f"{number / 1e6:.1f} million people"), stated)
    assert agrees(only(f"more than {number // 10**6} million people"), stated)


PIECES = """0 1 12 2020 , . - % $ : one half a dozen million to in km hundert eine halbe von
万 亿 十 点 零 多 分之 第 三 个 年 月"""


@seeded
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=14), st.sampled_from(["en", "de", "zh", "fr"]))
def test_any_jumble_gives_ordered_figures_that_agree_with_themselves(pieces, language):
    figures = find_figures("".join(pieces), language)
    edges = [edge for figure in figures for edge in figure.span]
    assert edges == sorted(edges)
    assert all(agrees(figure, figure) for figure in figures)
