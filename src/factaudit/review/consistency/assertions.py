"""What a sentence flatly asserts, reduced to the words by which a contradicting sentence is found."""

from collections.abc import Iterator
from dataclasses import dataclass

from factaudit.report import Span, contains
from factaudit.review.own_words import Statement
from factaudit.text.dates import Date
from factaudit.text.figures import Figure
from factaudit.text.grammar import Grammar, grammar
from factaudit.text.words import terms, words

_LONGEST = 300


@dataclass(frozen=True, eq=False)
class Assertion:
    statement: Statement
    span: Span
    terms: tuple[str, ...]
    """Its content words, other than figures, dates, negations and words with an opposite."""
    lead: frozenset[str]
    """The terms before its first figure or date. They say what the value measures."""
    names: frozenset[str]
    poles: frozenset[str]
    """Its words with an opposite: "+size" for "larger", "-size" for "smaller"."""
    negated: bool
    figures: list[Figure]
    dates: list[Date]

    @property
    def text(self) -> str:
        return self.statement.text[slice(*self.span)]

    def has(self, vocabulary: str) -> bool:
        return bool(grammar(self.statement.language, "contradictions").words(vocabulary).search(self.text))


def assertions_of(statement: Statement) -> Iterator[Assertion]:
    """The sentence's opening clause, and the whole of it. Nothing for what is asked, quoted, supposed or reported."""
    rules = grammar(statement.language, "contradictions")
    text = statement.text
    if statement.block.kind not in ("paragraph", "item") or text != statement.written(statement.span):
        return
    if rules.words("not_asserted").search(text) or rules.compile("<leans_back>").match(text):
        return
    if not text.endswith((".", "!", "。", "！")) and statement.block.kind == "paragraph":
        return
    values = [item.span for items in (statement.figures, statement.dates) for item in items]
    for comma in rules.compile("<breaks>").finditer(text, 0, _LONGEST):
        if not any(contains(span, comma.span()) for span in values):
            opening = _assertion(statement, (0, comma.start()), rules)
            if len(opening.terms) + len(opening.poles) >= rules.table["fewest_terms"]:
                yield opening
                break
    if len(text) <= _LONGEST:
        yield _assertion(statement, statement.span, rules)


def _assertion(statement: Statement, span: Span, rules: Grammar) -> Assertion:
    figures = [figure for figure in statement.figures if contains(span, figure.span) and figure.kind != "ordinal"]
    dates = [date for date in statement.dates if contains(span, date.span)]
    text = statement.text[: span[1]]
    for start, end in [item.span for items in (figures, dates) for item in items]:
        text = text[:start] + " " * (end - start) + text[end:]
    poles = frozenset(rules.meaning("opposites", word[0]) for word in rules.words("opposites").finditer(text))
    negated = len(rules.words("negations").findall(rules.words("opposites").sub(" ", text))) % 2 == 1
    first_value = min((item.span[0] for items in (figures, dates) for item in items), default=0)
    names = frozenset(_terms(" ".join(rules.compile("<names>").findall(text)), rules))
    lead = frozenset(_terms(text[:first_value], rules))
    return Assertion(statement, span, _terms(text, rules), lead, names, poles, negated, figures, dates)


def _terms(text: str, rules: Grammar) -> tuple[str, ...]:
    for vocabulary in ("opposites", "negations", "fillers"):
        text = rules.words(vocabulary).sub(" ", text)
    return tuple(dict.fromkeys(words(text) if rules.table.get("by_character") else terms(text, rules.language)))
