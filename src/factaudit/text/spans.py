"""Looking a place up among many spans, without going through them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from factaudit.report import Span


def index_at(spans: Sequence[Span], position: int) -> int:
    """Which of `spans`, in order, holds `position` or is the last before it. The first, if none starts so early."""
    return max(0, bisect_right(spans, position, key=lambda span: span[0]) - 1)


def overlapping(spans: Sequence[Span], span: Span) -> Sequence[Span]:
    """Those of `spans` that overlap `span`. They must be in order, and not overlap each other."""
    first = bisect_right(spans, span[0], key=lambda one: one[1])
    return spans[first : bisect_left(spans, span[1], key=lambda one: one[0])]


def overlap_test(spans: Iterable[Span]) -> Callable[[Span], bool]:
    """A test of whether a span overlaps any of `spans`, which may be nested, as code is in a link's label."""
    ordered = sorted(spans)
    reach = [0, *accumulate((end for _, end in ordered), max)]
    return lambda span: reach[bisect_left(ordered, (span[1], 0))] > span[0]
