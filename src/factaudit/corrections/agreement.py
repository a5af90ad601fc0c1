"""What must change along with a value, so that its sentence stays grammatical and agrees with itself."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz

from factaudit.corrections import LeftToAPerson
from factaudit.entail import Repair
from factaudit.report import Span, overlaps
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure, agrees, comparable, find_figures
from factaudit.text.grammar import grammar, pattern
from factaudit.text.lexicon import table
from factaudit.text.quotations import without_quotations
from factaudit.text.rewriting import written_like
from factaudit.text.units import convert

_ARTICLE = re.compile(r"\b(an?) [£$€¥(]?\Z", re.IGNORECASE)
_SPOKEN_WITH_A_VOWEL = re.compile(r"8|1[18](?:,\d{3})*(?!\d)|1[18]\d\d(?![\d,])|(?!one|eu)[aeio]", re.IGNORECASE)
_UNCLEAR_SOUND = re.compile(r"[uU]|[hH](?!undred|alf)|[A-Z][A-Z.\d]|[^\x00-\x7f£€¥]")
_ORDINAL = re.compile(r"\b(\d+)(st|nd|rd|th)\b")
_SAME_SPELLING = 80  # percent, from which two names are one
_LISTED = 12  # a count up to this may be followed by the things that it counts


@dataclass(frozen=True)
class Change:
    """One value of a claim, replaced."""

    text: str
    repair: Repair
    language: str
    today: dt.date | None

    @cached_property
    def mended(self) -> str:
        return self.repair.applied_to(self.text)

    @property
    def new_span(self) -> Span:
        return self.repair.span[0], self.repair.span[0] + len(self.repair.new)

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.text, self.language)

    @cached_property
    def old_figure(self) -> Figure | None:
        return next((one for one in self.figures if overlaps(one.span, self.repair.span)), None)

    @cached_property
    def new_figure(self) -> Figure | None:
        figures = find_figures(self.mended, self.language)
        return next((one for one in figures if overlaps(one.span, self.new_span)), None)

    @cached_property
    def new_date(self) -> Date | None:
        dates = find_dates(self.mended, self.language, self.today)
        return next((one for one in dates if overlaps(one.span, self.new_span)), None)

    @property
    def is_a_slip(self) -> bool:
        """A misspelling, swapped digits or a wrong scale. Values of two different things are seldom so alike."""
        old, new = self.old_figure, self.new_figure
        if not old or not new:
            return not self.new_date and fuzz.ratio(self.repair.old, self.repair.new) >= _SAME_SPELLING
        digits, others = (f"{abs(one.value) / one.step:.0f}" for one in (old, new))
        is_far_off = not 0.002 < abs(old.value / (new.value or 1)) < 500
        return old.unit == new.unit and sorted(digits) == sorted(others) and len(digits) >= 3 - is_far_off

    def has(self, name: str, text: str) -> bool:
        return pattern(self.language, "corrections", name).search(text) is not None


def with_dependents(change: Change) -> list[Repair]:
    """The repair, and those of its article, its conversion and its weekday, in the order of the text."""
    repairs = [change.repair, *_article(change), *_conversions(change), *_weekday(change)]
    return sorted(repairs, key=lambda repair: repair.span)


def applied(repairs: Sequence[Repair], text: str) -> str:
    for repair in reversed(repairs):
        text = repair.applied_to(text)
    return text


def require_agreement(change: Change, source: str) -> None:
    """Refuse a change that needs more of the sentence rewritten. `source` is the passage that has the new value."""
    if change.language == "en" and any(_suffix(int(n)) != end for n, end in _ORDINAL.findall(change.mended)):
        raise LeftToAPerson("the ending of the ordinal would have to change too")
    if re.match(r"['’](?!s)", change.text[change.repair.span[1] :]) and not change.repair.new.endswith("s"):
        raise LeftToAPerson("its possessive ending would have to change too")
    if change.old_figure and change.new_figure:
        _require_figure_fits(change, change.old_figure, change.new_figure)
    elif date := change.new_date:
        if date.impossible:
            raise LeftToAPerson("the new date does not exist")
    elif not change.is_a_slip:
        _require_name_fits(change, source)


def _article(change: Change) -> Iterator[Repair]:
    start, new = change.repair.span[0], change.repair.new
    article = _ARTICLE.search(change.text, 0, start)
    starts_alike = new[:2].isalpha() and new[:2] == change.repair.old[:2]
    if change.language != "en" or not article or starts_alike:
        return
    if _UNCLEAR_SOUND.match(new):
        raise LeftToAPerson("the article before it may have to change too")
    right = article[1][0] + "n" * bool(_SPOKEN_WITH_A_VOWEL.match(new.lstrip("£$€¥")))
    if right != article[1]:
        yield Repair(article.span(1), article[1], right)


def _conversions(change: Change) -> Iterator[Repair]:
    """As in "20 miles (32 km)"."""
    old, new = change.old_figure, change.new_figure
    if not old or not new:
        return
    for other in change.figures:
        if other.unit == old.unit or not (agrees(other, old) or agrees(old, other)):
            continue
        if other.unit == new.unit or not comparable(new, other) or other.upper is not None or other.spelled:
            raise LeftToAPerson("its conversion would have to change too")
        value = convert(new.value, new.unit, other.unit)
        precision = other.precision if abs(value) >= 5 * other.precision else other.precision / 10
        written = written_like(other, change.text, value, precision, change.language)
        if written == "1" or other.value == 1:
            raise LeftToAPerson("its conversion would have to change too")
        yield Repair(other.number_span, change.text[slice(*other.number_span)], written)


def _weekday(change: Change) -> Iterator[Repair]:
    date = change.new_date
    if not date or date.day is None or date.weekday is None or date.impossible:
        return
    span, names = date.parts["weekday"], table(change.language, "corrections").get("weekdays", ())
    is_repaired = overlaps(span, change.new_span)
    if not date.period:
        if is_repaired and overlaps(date.parts["day"], change.new_span):
            return  # the source gives both
        raise LeftToAPerson("the weekday and the day of the month must change together")
    if (weekday := date.period[0].weekday()) == date.weekday:
        return
    written = change.mended[slice(*span)]
    if is_repaired or written not in names:
        raise LeftToAPerson("the weekday and the day of the month must change together")
    shift = (len(change.repair.new) - len(change.repair.old)) * (span[0] > change.new_span[0])
    yield Repair((span[0] - shift, span[1] - shift), written, names[weekday])


def _require_figure_fits(change: Change, old: Figure, new: Figure) -> None:
    text = change.text
    after = text[old.number_span[1] :]
    if (abs(old.value) == 1) != (abs(new.value) == 1) and _has_a_noun(change, old):
        raise LeftToAPerson("singular and plural would have to change too")
    if old.kind == "count" and old.value <= _LISTED and change.has("lists_them", after):
        raise LeftToAPerson("the sentence goes on to list what it counts")
    if old.upper is not None and new.upper is not None and new.value >= new.upper:
        raise LeftToAPerson("the other end of its range would have to change too")
    for other in change.figures:
        between = text[min(old.span[1], other.span[1]) : max(old.span[0], other.span[0])]
        if other is old or not change.has("pairs", between):
            continue
        if comparable(old, other) and other.unit == old.unit == new.unit:
            if (old.value < other.value, old.value > other.value) != (new.value < other.value, new.value > other.value):
                raise LeftToAPerson("it would no longer fit the figure beside it")
        elif "(" in between and not (agrees(other, old) or agrees(old, other)):
            raise LeftToAPerson("the figure in brackets may have to change too")


def _has_a_noun(change: Change, figure: Figure) -> bool:
    """ "1 percent", "£1" and "a 1-metre wall" take no other form than they do with any other number."""
    if figure.kind in ("percent", "ordinal") or not table(change.language, "corrections").get("has_plural", True):
        return False
    after = change.text[figure.number_span[1] :]
    return bool(re.match(r" \w", after)) if figure.kind == "money" else not after.startswith("-")


def _require_name_fits(change: Change, source: str) -> None:
    """Another name may need another article or pronoun."""
    start, new = change.repair.span[0], change.repair.new
    rules = grammar(change.language, "corrections")
    articles = [
        bool(rules.before("articles", text, at)) for text, at in ((change.text, start), (source, source.find(new)))
    ]
    if articles[0] != articles[1]:
        raise LeftToAPerson("the article before it may have to change too")
    if change.has("gendered", without_quotations(change.text, change.language)):
        raise LeftToAPerson("words that refer to the name may have to change too")


def _suffix(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def with_noun_of(source: str, change: Change) -> Repair:
    """For the suggestion: the repair, with the counted noun in the form that the source has beside its value."""
    repair = change.repair
    own = re.match(r" (\w+)", change.text[repair.span[1] :])
    given = re.search(rf"(?<![\w.,]){re.escape(repair.new)} (\w+)", source)
    if not own or not given or fuzz.ratio(own[1], given[1]) < 70:
        return repair
    return replace(repair, span=(repair.span[0], repair.span[1] + own.end()), old=repair.old + own[0], new=given[0])
