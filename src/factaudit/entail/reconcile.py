"""Doing the stance model's arithmetic for it: it cannot tell that 1.2 million is 1,200,000, or 50 less 40 is 10."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from factaudit.entail.passages import Passage
from factaudit.entail.premises import Premise
from factaudit.entail.target import Target
from factaudit.text.dates import find_dates
from factaudit.text.figures import Figure, agrees, find_figures
from factaudit.text.lexicon import table

_MOST_FIGURES = 8  # of a passage; among many more, some pair gives any number


def reconciled(premise: Premise, claim: str, target: Target) -> str:
    """The premise. Values that code found equal are spelled as the claim does, and one that follows is spelled out."""
    text, language = premise.text, target.language
    if language == premise.source.language:
        for stated_day, claimed_day in _same_days(premise, claim, target):
            text = text.replace(stated_day, claimed_day)
    for figure in reversed(find_figures(claim, language)):
        written = claim[slice(*figure.span)]
        stated = [
            passage.text[slice(*other.span)]
            for passage in premise.passages
            for other in passage.figures
            if agrees(figure, other)
        ]
        if stated and written not in stated and figure.bound in ("exact", "about") and not figure.spelled:
            text = text.replace(stated[0], written) if language == premise.source.language else text
        elif (
            not stated and figure.kind in ("points", "percent") and (form := table(language, "evidence").get("change"))
        ):
            follows = any(agrees(figure, result) for result in derived_figures(premise.passages))
            text += " " + form.format(written) if follows else ""
    return text


def _same_days(premise: Premise, claim: str, target: Target) -> Iterator[tuple[str, str]]:
    """Where one says "yesterday" or "on Monday" and the other means that day too: the premise's words, the claim's."""
    for claimed in find_dates(claim, target.language, target.today):
        if not claimed.period or claimed.period[0] != claimed.period[1]:
            continue
        for passage in premise.passages:
            for stated in passage.dates:
                if stated.period == claimed.period and not (stated.day and claimed.day):
                    yield passage.text[slice(*stated.span)], claim[slice(*claimed.span)]


def derived_figures(passages: Iterable[Passage]) -> Iterator[Figure]:
    """The difference, total and change in percent of any two like figures in one passage."""
    for passage in passages:
        for one, other in combinations(passage.figures[:_MOST_FIGURES], 2):
            unlike = one.kind == "count" and one.head and other.head and one.head != other.head
            if (one.kind, one.unit) == (other.kind, other.unit) and one.kind != "ordinal" and not unlike:
                yield from _results(replace(one, bound="exact", upper=None), other)


def _results(one: Figure, other: Figure) -> Iterator[Figure]:
    gap = abs(one.value - other.value)
    if one.kind == "percent":
        yield replace(one, value=gap, kind="points", unit="point")
    else:
        yield replace(one, value=gap)
        yield replace(one, value=one.value + other.value)
    for base in filter(None, (one.value, other.value)):
        yield replace(one, value=100 * gap / base, kind="percent", unit="percent")
