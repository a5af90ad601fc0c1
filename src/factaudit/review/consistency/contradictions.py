"""Sentences that cannot both be true. Word overlap picks a few pairs, and the stance model must agree both ways."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from factaudit.models import Models
from factaudit.report import Finding
from factaudit.review.consistency.assertions import Assertion, assertions_of
from factaudit.review.own_words import Statement, as_warning
from factaudit.text.dates import dates_agree
from factaudit.text.figures import comparable, compatible
from factaudit.text.grammar import grammar

_RECENT = 24  # the sentences remembered for each word, which keeps the time linear
_FEWEST_PAIRS, _SENTENCES_A_PAIR = 6, 25
_SHARED = 0.6  # of the shorter sentence's terms
_LOOSELY_SHARED = 0.33  # of the terms of both
_MOST_EXTRA = 2  # in units of a language's `fewest_terms`
_SURE_OF_PLAIN, _SURE_OF_LOOSE = 0.7, 0.95


@dataclass(frozen=True)
class _Rivals:
    earlier: Assertion
    later: Assertion
    overlap: float
    plain: bool
    """True if the two say the same, except for a negation, an opposite or a value."""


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
    # If only a value differs, code has shown the conflict. The model is weak on values, so one direction is enough.
    enough = any if rivals.overlap == 1 and rivals.plain else all
    return enough(models.stance([pair], language)[0].contradicts >= sure for pair in ((one, other), (other, one)))


def _candidates(statements: list[Statement]) -> Iterator[_Rivals]:
    by_term: defaultdict[str, deque[Assertion]] = defaultdict(lambda: deque(maxlen=_RECENT))
    for statement in statements:
        assertions = list(assertions_of(statement))
        best: dict[int, _Rivals] = {}
        for later in assertions:
            for earlier, _ in Counter(found for term in later.terms for found in by_term[term]).most_common(_RECENT):
                if rivals := _rivals(earlier, later):
                    known = best.setdefault(earlier.statement.start, rivals)
                    best[earlier.statement.start] = max(known, rivals, key=lambda pair: (pair.plain, pair.overlap))
        yield from best.values()
        for assertion in assertions:
            for term in assertion.terms:
                by_term[term].append(assertion)


def _rivals(earlier: Assertion, later: Assertion) -> _Rivals | None:
    fewest = grammar(later.statement.language, "contradictions").table["fewest_terms"]
    shared = len(set(earlier.terms) & set(later.terms))
    fewer, more = sorted((len(earlier.terms) - shared, len(later.terms) - shared))
    same_poles = earlier.poles & later.poles
    opposed = {pole[1:] for pole in earlier.poles - same_poles} & {pole[1:] for pole in later.poles - same_poles}
    overlap = shared / (shared + fewer + more)
    if shared < _SHARED * (shared + fewer) or shared + len(same_poles) + len(opposed) < fewest or len(opposed) > 1:
        return None
    same_block = earlier.statement.block is later.statement.block
    if not same_block and later.has("demonstratives") and not earlier.names & later.names:
        return None
    once = earlier.has("once_only") and later.has("once_only")
    alike = earlier.poles == later.poles and earlier.negated == later.negated
    if earlier.names - later.names and later.names - earlier.names:
        return _Rivals(earlier, later, overlap, False) if once and alike and _ends_differ(earlier, later) else None
    same_slot = alike and (not more or earlier.lead == later.lead)
    if once and _dates_differ(earlier, later):
        fronted = alike and not fewer and not (earlier.lead and later.lead)  # "Founded in 1988, the dairy ..."
        return _Rivals(earlier, later, overlap, same_slot and not fewer) if same_slot or fronted else None
    if _at_other_times(earlier.statement, later.statement, once):
        return None
    if (earlier.negated != later.negated) != bool(opposed):
        plain = not fewer and more <= min(shared, _MOST_EXTRA * fewest)
        loose = overlap >= _LOOSELY_SHARED and later.terms[0] in earlier.terms[:fewest]
        return _Rivals(earlier, later, overlap, plain) if plain or loose else None
    # An extra word often narrows a figure to a part, and "the kettle" in another paragraph may be another kettle.
    same_thing = bool(earlier.names & later.names) or same_block
    if same_slot and not fewer and (same_thing or shared > fewest) and _figures_differ(earlier, later):
        return _Rivals(earlier, later, overlap, same_thing and not more)
    return None


def _ends_differ(one: Assertion, other: Assertion) -> bool:
    """Whether they differ only in their last word, as "born in Leeds" and "born in York" do."""
    return one.terms[:-1] == other.terms[:-1] and len(one.terms) + len(one.poles) > 2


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
