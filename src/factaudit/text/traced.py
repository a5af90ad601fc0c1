"""Text that remembers where each of its characters came from."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from factaudit.report import Span

Change = tuple[int, int, str]
"""A start, an end, and what takes the place of the characters between them."""


@dataclass(frozen=True)
class Traced:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`. Both sequences ascend."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, source: str) -> Self:
        return cls(source, range(len(source)), range(1, len(source) + 1))

    @classmethod
    def join(cls, parts: Iterable["Traced"], separator: str = "") -> Self:
        """The separators stand for no character of the source."""
        texts: list[str] = []
        starts, ends = array("l"), array("l")
        for part in parts:
            if not part.text:
                continue
            if texts:
                gap = array("l", [min(ends[-1], part.starts[0])]) * len(separator)
                starts.extend(gap)
                ends.extend(array("l", [ends[-1]]) * len(separator))
            texts.append(part.text)
            starts.extend(part.starts)
            ends.extend(part.ends)
        return cls(separator.join(texts), starts, ends)

    def cut(self, start: int, end: int | None = None) -> "Traced":
        return Traced(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def strip(self) -> "Traced":
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def change(self, changes: Iterable[Change]) -> "Traced":
        """A copy with the changes made. One that begins inside an earlier one is ignored."""
        parts, done = [], 0
        for start, end, new in sorted(changes, key=lambda change: (change[0], -change[1])):
            if done <= start < end:
                replacement = Traced(new, [self.starts[start]] * len(new), [self.ends[end - 1]] * len(new))
                parts += [self.cut(done, start), replacement]
                done = end
        return Traced.join([*parts, self.cut(done)]) if parts else self

    def to_source(self, span: Span) -> Span:
        start, end = span
        if start < end:
            return self.starts[start], self.ends[end - 1]
        place = self.ends[start - 1] if start else next(iter(self.starts), 0)
        return place, place

    def from_source(self, span: Span) -> Span:
        """What is left of that part of the source: an empty span, at its place, where nothing is."""
        start = bisect_right(self.ends, span[0])
        return start, max(start, bisect_left(self.starts, span[1])) if span[0] < span[1] else start
