"""Applying edits to a text. Every character outside their spans stays."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from factaudit.report import Edit


def compatible(edits: Iterable[Edit]) -> list[Edit]:
    """The edits in the order of the text. Of two that overlap, or start at one place, the one given first is kept."""
    kept: list[Edit] = []
    for edit in edits:
        place = bisect_left(kept, edit.span, key=lambda other: other.span)
        if not any(collide(edit, other) for other in kept[max(place - 1, 0) : place + 1]):
            kept.insert(place, edit)
    return kept


def collide(one: Edit, other: Edit) -> bool:
    first, second = sorted((one.span, other.span))
    return first[0] == second[0] or second[0] < first[1]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` with the compatible ones of `edits`, whose spans all index the unedited text."""
    parts, done = [], 0
    for edit in compatible(edits):
        start, end = edit.span
        parts += [text[done:start], edit.replacement]
        done = end
    return "".join([*parts, text[done:]])


def rebased(later: Iterable[Edit], made: Sequence[Edit]) -> list[Edit]:
    """Edits of a text in which the compatible edits `made` were applied, by their places in the text before that.

    One that reaches into a replacement is given the span that was replaced, and so collides with that edit.
    """
    shifts = [0, *accumulate(len(edit.replacement) - (edit.span[1] - edit.span[0]) for edit in made)]
    ends = [edit.span[1] + shift for edit, shift in zip(made, shifts[1:], strict=True)]
    moved = []
    for edit in later:
        start, end = edit.span
        passed = bisect_right(ends, start)
        span = (start - shifts[passed], end - shifts[passed])
        if passed < len(made) and span[1] > made[passed].span[0]:
            span = made[passed].span
        moved.append(Edit(span=span, replacement=edit.replacement))
    return moved
