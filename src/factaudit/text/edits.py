"""Applying edits to a text. Every character outside their spans stays."""

from bisect import bisect_left
from collections.abc import Iterable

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
