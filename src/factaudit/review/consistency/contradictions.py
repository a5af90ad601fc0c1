"""Sentences that cannot both be true. Word overlap picks a few pairs, and the stance model must agree both ways."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from factaudit.models import Models
from factaudit.report import Finding
from factaudit.review.consistency.assertions import Assertion, assertions_of
from factaudit.review.statements import Statement, as_warning
from factaudit.text.dates import dates_agree
from factaudit.text.figures import comparable, compatible
from factaudit.text.grammar import grammar

_RECENT = 24  # the sentences remembered for each word, which keeps the time linear
_FEWEST_PAIRS, _SENTENCES_A_PAIR = 6, 25
_SHARED = 0.6
_MOST_EXTRA = 2  # in units of a language's `fewest_terms`
_SURE_OF_PLAIN, _SURE_OF_LOOSE = 0.7, 0.95


@dataclass(frozen=True)
class _Rivals:
    earlier: Assertion
    later: Assertion
    overlap: float
    plain: bool
    """One says all that the other does, but for a negation, an opposite or a value."""


def contradictions(statements: list[Statement], models: Models) -> Iterator[Finding]:
    ranked = sorted(_candidates(statements), key=lambda rivals: (rivals.plain, rivals.overlap), reverse=True)
    budget = _FEWEST_PAIRS + len(statements) // _SENTENCES_A_PAIR
    reported: set[int] = set()
    for rivals in ranked[:budget]:
        earlier, later = rivals.earlier, rivals.later
        if later.statement.start in reported or not _confirmed(rivals, models):
            continue
        reported.add(later.statement.start)
        finding = Finding(
            kind="contradiction",
            span=later.statement.source(later.span),
            related=[earlier.statement.source(earlier.span)],
            message=f"This contradicts an earlier statement: “{earlier.text}”",
            suggestion="Keep the one that your sources bear out, or say how the two differ in time or scope.",
        )
        yield finding if rivals.plain else as_warning(finding)


def _confirmed(rivals: _Rivals, models: Models) -> bool:
    language = rivals.later.statement.language
    one, other = rivals.earlier.text, rivals.later.text
    sure = _SURE_OF_PLAIN if rivals.plain else _SURE_OF_LOOSE
    # Where just a value differs, code has shown the conflict, and the model is weak on values: one way will do.
    enough = any if rivals.overlap == 1 and rivals.plain else all
    return enough(models.stance([pair], language)[0].contradicts >= sure for pair in ((one, other), (other, one)))


def _candidates(statements: list[Statement]) -> Iterator[_Rivals]:
    by_term: defaultdict[str, deque[Assertion]] = defaultdict(lambda: deque(maxlen=_RECENT))
    for statement in statements:
        assertions = list(assertions_of(statement))
        best: dict[int, _Rivals] = {}
        for later in assertions:
            for earlier, shared in Counter(found for term in later.terms for found in by_term[term]).items():
                overlap = shared / min(len(earlier.terms), len(later.terms))
                if overlap >= _SHARED and (rivals := _rivals(earlier, later, shared)):
                    known = best.setdefault(earlier.statement.start, rivals)
                    best[earlier.statement.start] = max(known, rivals, key=lambda pair: (pair.plain, pair.overlap))
        yield from best.values()
        for assertion in assertions:
            for term in assertion.terms:
                by_term[term].append(assertion)


def _rivals(earlier: Assertion, later: Assertion, shared: int) -> _Rivals | None:
    fewest = grammar(later.statement.language, "contradictions").table["fewest_terms"]
    same_poles = earlier.poles & later.poles
    opposed = {pole[1:] for pole in earlier.poles - same_poles} & {pole[1:] for pole in later.poles - same_poles}
    if shared + len(same_poles) + len(opposed) < fewest or (
        earlier.names - later.names and later.names - earlier.names
    ):
        return None
    once = earlier.has("once_only") and later.has("once_only")
    other_date = once and _dates_differ(earlier, later)
    if not other_date and _at_other_times(earlier.statement, later.statement, once):
        return None
    denies = (earlier.negated != later.negated) != bool(opposed)
    other_figure = not opposed and earlier.negated == later.negated and _figures_differ(earlier, later)
    if not (denies or other_figure or other_date) or len(opposed) > 1:
        return None
    fewer, more = sorted((len(earlier.terms) - shared, len(later.terms) - shared))
    plain = fewer == 0 and more <= _MOST_EXTRA * fewest
    if other_figure:
        # A figure with a further word is often a part, and "the kettle" in another paragraph another kettle.
        same_thing = bool(earlier.names & later.names) or earlier.statement.block is later.statement.block
        if not plain or earlier.poles != later.poles:
            return None
        plain = same_thing and more < fewest
    return _Rivals(earlier, later, shared / (shared + fewer + more), plain)


def _at_other_times(one: Statement, other: Statement, once: bool) -> bool:
    """Whether the two may speak of different times, at which both held."""
    shifts = grammar(one.language, "contradictions").words("time_shifts")
    if {word.lower() for word in shifts.findall(one.text)} != {word.lower() for word in shifts.findall(other.text)}:
        return True
    if once:
        return False
    matched = all(any(dates_agree(a, b) for b in other.dates) for a in one.dates)
    return len(one.dates) != len(other.dates) or not matched


def _dates_differ(one: Assertion, other: Assertion) -> bool:
    return len(one.dates) == len(other.dates) == 1 and not dates_agree(one.dates[0], other.dates[0])


def _figures_differ(one: Assertion, other: Assertion) -> bool:
    """Just one figure of each differs: with two, as in "2 rooms cost £90, 3 cost £120", both may hold."""
    ours = [a for a in one.figures if not any(compatible(a, b) for b in other.figures)]
    theirs = [b for b in other.figures if not any(compatible(a, b) for a in one.figures)]
    if len(ours) != 1 or len(theirs) != 1 or one.has("parts") or other.has("parts"):
        return False
    return comparable(ours[0], theirs[0]) and min(ours[0].span[0], theirs[0].span[0]) > 0
