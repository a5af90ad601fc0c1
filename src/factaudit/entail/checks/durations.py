"""An age or a duration, worked out from two dates."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from factaudit.entail.checks.clock import find_times
from factaudit.entail.checks.naming import named_rows
from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.checks.stated import wording_of
from factaudit.entail.passages import Passage
from factaudit.text.dates import Date
from factaudit.text.figures import Figure, agrees
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import plain_number
from factaudit.text.units import convert, dimension

_SHORTEST = {"day": 1, "week": 1, "month": 2, "year": 3, "decade": 3, "century": 3}
"""By unit, how coarse a date may be: 1 for a day, 2 for a month, 3 for a year."""


@dataclass(frozen=True)
class _Moment:
    day: dt.date
    grain: int
    passage: Passage | None
    """None for the text's own date."""

    def written(self, grain: int) -> str:
        return self.day.isoformat()[: (10, 7, 4)[grain - 1]]


def check_duration(scene: Scene, figure: Figure) -> Check | None:
    rules = grammar(scene.target.language, "sums")
    in_apposition = (
        scene.target.text[: figure.span[0]].endswith(", ") and scene.target.text[figure.span[1] :][:1] == ","
    )
    is_age = figure.unit is None and (in_apposition or rules.words("age").search(scene.target.text))
    unit = "year" if is_age else figure.unit
    if unit in ("second", "minute", "hour"):
        return _between_clock_times(scene, figure)
    if dimension(unit) != "time" or unit not in _SHORTEST or figure.upper is not None:
        return None
    for one, other in combinations(sorted(_moments(scene), key=lambda moment: moment.day), 2):
        grain = max(one.grain, other.grain)
        passages = tuple(dict.fromkeys(moment.passage for moment in (one, other) if moment.passage))
        if grain > _SHORTEST[unit] or not passages:
            continue
        for length, measured_in in _lengths(one.day, other.day, grain, unit):
            if length and _renders_length(figure, convert(length, measured_in, unit)):
                working = f"{other.written(grain)} - {one.written(grain)} = {length} {measured_in}{'s' * (length != 1)}"
                note = rules.table["notes"]["other"].format(wording_of(scene.target, figure))
                return Check("sum", "agrees", figure.span, passages, working=working, note=note)
    return None


def _between_clock_times(scene: Scene, figure: Figure) -> Check | None:
    """Also between race times, where "3:05" is minutes and seconds."""
    passages = dict.fromkeys((*named_rows(scene), *scene.nearby()[:8]))
    times = [(passage, time) for passage in passages for time in find_times(passage.text)]
    for (first, start), (second, end) in permutations(times[:8], 2):
        minutes = (end.minutes - start.minutes) % (24 * 60)
        lengths = [convert(minutes, "minute", figure.unit), *[minutes] * (figure.unit == "second")]
        for length in lengths if minutes else ():
            if _renders_length(figure, length):
                note = grammar(scene.target.language, "sums").table["notes"]["other"]
                written = second.text[slice(*end.span)], first.text[slice(*start.span)]
                working = f"{written[0]} - {written[1]} = {plain_number(length)} {figure.unit}{'s' * (length != 1)}"
                note = note.format(wording_of(scene.target, figure))
                return Check("sum", "agrees", figure.span, (first, second), working=working, note=note)
    return None


def _renders_length(figure: Figure, length: float) -> bool:
    is_near = figure.bound not in ("over", "under") or abs(length / (figure.value or 1) - 1) <= 0.25
    return is_near and agrees(figure, replace(figure, value=length, bound="exact"))


def _moments(scene: Scene) -> Iterator[_Moment]:
    if scene.target.today:
        yield _Moment(scene.target.today, 1, None)
    claimed = {date.period for date in scene.target.dates}
    for passage in scene.nearby():
        for date in passage.dates:
            if (
                date.period
                and date.period[1].year - date.period[0].year < 2
                and (scene.promise(passage) >= 0.45 or date.period in claimed)
            ):
                yield _Moment(date.period[0], _grain(date), passage)


def _grain(date: Date) -> int:
    days = (date.period[1] - date.period[0]).days if date.period else 0
    return 1 if days == 0 else 2 if days < 32 else 3


def _lengths(start: dt.date, end: dt.date, grain: int, unit: str) -> Iterator[tuple[int, str]]:
    if _SHORTEST[unit] == 3:
        yield end.year - start.year, "year"
        if grain < 3 and (end.month, end.day) < (start.month, start.day):
            yield end.year - start.year - 1, "year"  # the birthday is still to come
    elif unit == "month":
        yield 12 * (end.year - start.year) + end.month - start.month, "month"
    else:
        yield (end - start).days, "day"
