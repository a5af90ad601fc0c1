"""Times of day and race times: given by a source, or at odds with one. Stance models barely notice a changed one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factaudit.entail.checks.naming import named_rows
from factaudit.entail.checks.scene import Check, Scene, likeliest
from factaudit.entail.passages import Passage
from factaudit.report import Span
from factaudit.text.grammar import grammar
from factaudit.text.units import convert, dimension

_TIME = re.compile(
    r"(?<![\w:.,])(?P<hour>[012]?\d)(?=:\d\d|(?:\.\d\d)? ?(?:[ap]\.?m\b|Uhr\b))(?:[:.](?P<minute>[0-5]\d))?"
    r"(?::(?P<second>[0-5]\d))?(?: ?(?P<half>[ap])(?:m\b|\.m\b\.?))?|\b(?P<word>noon|midday|midnight)\b",
    re.IGNORECASE,
)
_HALF_A_DAY = 12 * 60
_LEAST_FIT = 0.55


class Time(NamedTuple):
    span: Span
    minutes: float
    is_clear: bool
    """It says which half of the day it is in."""


def find_times(text: str) -> list[Time]:
    return [_read(found) for found in _TIME.finditer(text)]


def _read(found: re.Match[str]) -> Time:
    if found["word"]:
        return Time(found.span(), _HALF_A_DAY * (found["word"].lower() != "midnight"), is_clear=True)
    hour = int(found["hour"]) % 12 + 12 * (found["half"] in "pP") if found["half"] else int(found["hour"])
    minutes = 60 * hour + int(found["minute"] or 0) + int(found["second"] or 0) / 60
    return Time(found.span(), minutes, bool(found["half"]) or hour > 12 or found["hour"].startswith("0"))


def check_times(scene: Scene) -> Iterator[Check]:
    """Only against a writer's own sources: another outlet may be in another time zone."""
    target = scene.target
    claimed = find_times(target.text) if scene.own_sources else []
    if not claimed:
        return
    rows = named_rows(scene)
    passages = [one for one in dict.fromkeys((*rows, *scene.nearby())) if not (one.row and rows) or one in rows]
    stated = [(passage, time) for passage in passages for time in find_times(passage.text)]
    for own in claimed:
        if same := [(passage, time) for passage, time in stated if _is_the_same(own, time)]:
            passage, time = max(same, key=lambda pair: scene.fit(own.span, pair[0], pair[1].span))
            yield Check("time", "agrees", own.span, (passage,), spelled=passage.text[slice(*time.span)])
        elif not _may_be_right(scene, own, stated):
            yield from likeliest(
                Check("time", "differs", own.span, (passage,), passage.text[slice(*time.span)], fit=fit)
                for passage, time in stated
                if not any(_is_the_same(other, time) for other in claimed)
                if (fit := scene.fit(own.span, passage, time.span) + 0.3 * (abs(own.minutes - time.minutes) <= 30))
                >= _LEAST_FIT
            )


def _is_the_same(one: Time, other: Time) -> bool:
    apart = abs(one.minutes - other.minutes)
    return apart == 0 or (apart == _HALF_A_DAY and not (one.is_clear and other.is_clear))


def _may_be_right(scene: Scene, own: Time, stated: list[tuple[Passage, Time]]) -> bool:
    """It is a limit, a start with a length of time added, or given in a form that is not read here."""
    target = scene.target
    if grammar(target.language, "sums").before("loose_time", target.text, own.span[0]):
        return True
    figures = [*target.figures, *(figure for passage in scene.nearby() for figure in passage.figures)]
    lengths = {convert(one.value, one.unit, "minute") for one in figures if dimension(one.unit) == "time"}
    hour, minute = divmod(int(own.minutes), 60)
    written = f"(?:{hour}|{hour % 12 or 12})" + (f"[.h]{minute:02}" if minute else r"(?!:)")
    is_bare = any(re.search(rf"(?<![\d:.]){written}(?!\d| ?[ap]m)", one.text) for one in scene.close[:2] if not one.row)
    return is_bare or any(abs(own.minutes - time.minutes) in lengths for _, time in stated)
