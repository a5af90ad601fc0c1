"""A sentence with one character for each figure and date, so that a short expression can describe a calculation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from factaudit.report import Span, overlaps
from factaudit.review.own_words import Statement
from factaudit.text.dates import Date
from factaudit.text.figures import Figure
from factaudit.text.grammar import Grammar, grammar

# The first private-use characters of <share>, <amount> and <date>.
_SHARE, _AMOUNT, _DATE = 0xE000, 0xE100, 0xE200
_MOST = 60
_PRIVATE = re.compile("[\ue000-\ue2ff]")


@dataclass(frozen=True)
class Skeleton:
    statement: Statement
    text: str
    rules: Grammar

    def matches(self, name: str, text: str | None = None) -> Iterator[re.Match[str]]:
        """The matches of each expression in a list, in `text` if that is given."""
        for form in self.rules.table.get(name, ()):
            yield from self.rules.compile(form).finditer(self.text if text is None else text)

    def has(self, name: str, text: str | None = None) -> bool:
        return bool(self.rules.words(name).search(self.text if text is None else text))

    def figure(self, mark: str) -> Figure:
        return self.statement.figures[ord(mark) % 0x100]

    def figures_in(self, text: str) -> list[Figure]:
        return [self.figure(mark) for mark in text if _SHARE <= ord(mark) < _DATE]

    def date(self, mark: str) -> Date:
        return self.statement.dates[ord(mark) - _DATE]

    def written(self, item: Figure | Date) -> str:
        return self.statement.written(item.span)


def skeleton_of(statement: Statement, topic: str) -> Skeleton:
    """Hedges are removed, since each `Figure` records its own. A sentence with too many figures comes out empty."""
    rules = grammar(statement.language, topic)
    if max(len(statement.figures), len(statement.dates)) > _MOST:
        return Skeleton(statement, "", rules)
    marks: list[tuple[Span, int]] = [(date.span, _DATE + i) for i, date in enumerate(statement.dates)]
    marks += [
        (figure.span, (_SHARE if figure.kind in ("percent", "points") else _AMOUNT) + i)
        for i, figure in enumerate(statement.figures)
        if figure.kind != "ordinal" and not any(overlaps(figure.span, date.span) for date in statement.dates)
    ]
    text = _PRIVATE.sub(" ", statement.text)
    for (start, end), mark in sorted(marks, reverse=True):
        text = text[:start] + chr(mark) + text[end:]
    hedged = rules.compile("<edge><figures.hedges>\\s?(?=[\ue000-\ue1ff])|(?<=[\ue000-\ue1ff])<figures.hedges_after>")
    return Skeleton(statement, hedged.sub("", text), rules)


def with_continuations(statements: list[Statement], topic: str) -> Iterator[Statement]:
    """Each statement, joined to those that carry it on, as "That is a rise of 5%." does."""
    current: Statement | None = None
    for statement in statements:
        carries_on = grammar(statement.language, topic).compile("<continuations><edge>").match(statement.text)
        if current and carries_on and current.block is statement.block and len(current.text) < 400:
            current = current.joined(statement)
            continue
        if current:
            yield current
        current = statement
    if current:
        yield current
