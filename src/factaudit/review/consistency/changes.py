"""A change from one figure to another, against what the text says of its size and direction."""

import re
from collections.abc import Iterator

from factaudit.report import Finding
from factaudit.review.consistency.ranges import Range, exactly, range_of, spell
from factaudit.review.consistency.skeleton import Skeleton
from factaudit.text.figures import Figure, comparable

_CHANGE = "⇒"  # stands for "from A to B" in the expressions for a change's size and direction
_FACTOR_SLACK = 0.2


def wrong_changes(skeleton: Skeleton) -> Iterator[Finding]:
    for match in skeleton.matches("changes"):
        old, new = skeleton.figure(match["old"]), skeleton.figure(match["new"])
        if old.unit != new.unit or old.kind != new.kind or min(old.value, new.value) <= 0 or old.upper or new.upper:
            continue
        if (cue := match.groupdict().get("unordered")) and skeleton.has("rises", cue) == (old.value > new.value):
            old, new = new, old
        around = skeleton.text[: match.start()] + _CHANGE + skeleton.text[match.end() :]
        said = [match, *skeleton.matches("change_sizes", around), *skeleton.matches("change_directions", around)]
        for fault in filter(None, (_fault(skeleton, words, old, new) for words in said)):
            message, suggestion, figures = fault
            message = f"From {skeleton.written(old)} to {skeleton.written(new)} is {message}."
            yield skeleton.statement.finding("arithmetic", [f.span for f in (old, new, *figures)], message, suggestion)


def _fault(skeleton: Skeleton, said: re.Match[str], old: Figure, new: Figure) -> tuple[str, str, list[Figure]] | None:
    groups = said.groupdict()
    direction = "a rise" if new.value > old.value else "a fall"
    ratio = range_of(new).over(range_of(old))
    if groups.get("size"):
        size = skeleton.figure(groups["size"])
        if right := _right_size(size, old, new):
            return f"{direction} of {right}, not {skeleton.written(size)}", f"Write {right}, or mend a figure.", [size]
    if groups.get("factor"):
        factor = float(skeleton.rules.meaning("factors", groups["factor"]))
        beyond = groups.get("beyond") and (ratio.high >= factor if factor > 1 else ratio.low <= factor)
        if not beyond and not ratio.meets(Range(factor * (1 - _FACTOR_SLACK), factor * (1 + _FACTOR_SLACK))):
            right = f"{spell(new.value / old.value)} times as much"
            return f"{right}, which is not “{groups['factor']}”", "Give the change in percent, or mend a figure.", []
    against = (groups.get("up") and ratio.high < 1) or (groups.get("down") and ratio.low > 1)
    if against and not skeleton.has("rankings"):
        return f"{direction}, but the text says the opposite", "Swap the two figures, or mend the verb.", []
    return None


def _right_size(size: Figure, old: Figure, new: Figure) -> str | None:
    """The size of the change, in the terms of `size`, if `size` is wrong."""
    ratio = range_of(new).over(range_of(old))
    stated = range_of(size, "percent" if size.kind in ("percent", "points") else None).unsigned()
    if size.unit == "times":  # "three times more" is used for both 3x and 4x
        fits = any(stated.meets(r) for r in (ratio, ratio.minus(exactly(1)), range_of(old).over(range_of(new))))
        loose = abs(new.value / old.value - size.value) <= 0.5
        return None if fits or loose else f"{spell(new.value / old.value)} times"
    difference = range_of(new).minus(range_of(old)).unsigned()
    if size.kind == "percent":
        if old.kind == "percent":  # with more slack, a change in points would pass as one in percent
            ratio = _rounded(new).over(_rounded(old))
        if stated.meets(ratio.minus(exactly(1)).unsigned().times(100)):
            return None
        relative = f"{spell(abs(new.value / old.value - 1) * 100)}%"
        return (
            f"{spell(abs(new.value - old.value))} percentage points ({relative})" if old.kind == "percent" else relative
        )
    if size.unit != old.unit and not (size.kind == "points" and comparable(size, old)):
        return None
    if stated.meets(difference) or (size.kind == "count" and size.head and new.head and size.head != new.head):
        return None
    return spell(abs(new.value - old.value)) + (" percentage points" if size.kind == "points" else "")


def _rounded(share: Figure) -> Range:
    if share.bound != "exact":
        return range_of(share)
    return Range(share.value - share.precision / 2, share.value + share.precision / 2)
