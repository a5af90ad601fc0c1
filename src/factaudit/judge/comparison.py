"""Settling a comparison that no source makes, from a figure for each side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from factaudit.entail import Excerpt, Reading
from factaudit.report import Page
from factaudit.text.figures import Figure, comparable, compatible, find_figures
from factaudit.text.sentences import split_sentences
from factaudit.text.units import convert
from factaudit.text.words import terms

_CONFIDENCE = 0.85
_BESIDE = 28  # characters between a figure and the word that says what it measures


@dataclass(frozen=True)
class Measurement:
    side: str
    figure: Figure
    wording: str
    page: Page
    quote: str


def measurements(side: str, other: str, quality: str, readings: Sequence[Reading], language: str) -> list[Measurement]:
    """The figures for `quality` in the passages that name `side`, and not the other side."""
    own, foreign = (set(terms(a, language)) - set(terms(b, language)) for a, b in ((side, other), (other, side)))
    cues, found = set(terms(quality, language)), []
    for reading in readings:
        for quote in reading.quotes:
            held = set(terms(f"{reading.page.title or ''} {quote}", language))
            if not own or not own <= held or (foreign and foreign <= held):
                continue
            for sentence in (quote[slice(*span)] for span in split_sentences(quote, language)):
                found += [
                    Measurement(side, figure, sentence[slice(*figure.span)], reading.page, quote)
                    for figure in find_figures(sentence, language)
                    if cues
                    & set(terms(sentence[max(0, figure.span[0] - _BESIDE) : figure.span[1] + _BESIDE // 2], language))
                ]
    return found


def compare(greater: Sequence[Measurement], lesser: Sequence[Measurement]) -> Reading | None:
    """None unless every pair of comparable figures points the same way."""
    pairs = [(one, other) for one, other in product(greater, lesser) if comparable(one.figure, other.figure)]
    outcomes = {_exceeds(one.figure, other.figure) for one, other in pairs}
    if outcomes not in ({True}, {False}):
        return None
    holds, (one, other) = outcomes.pop(), pairs[0]
    reason = f"The sources give {one.wording} for {one.side} and {other.wording} for {other.side}."
    joined = (Excerpt(other.page, other.quote),)
    return Reading(one.page, "supports" if holds else "refutes", (one.quote,), _CONFIDENCE, reason, joined=joined)


def _exceeds(one: Figure, other: Figure) -> bool | None:
    return None if compatible(one, other) else convert(one.value, one.unit, other.unit) > other.value
