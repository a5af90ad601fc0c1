"""Repair as proof: put the source's value into the claim, and see whether the source then bears it out."""

from dataclasses import dataclass

from factaudit.entail.dateline import without_date
from factaudit.entail.examination import View, read_premise
from factaudit.entail.premises import Premise
from factaudit.entail.signals import Signals, log_odds
from factaudit.entail.swaps import Swap, find_swaps
from factaudit.entail.target import Target
from factaudit.entail.values import Gaps, Value, is_absolute, must_be_given
from factaudit.models import Models
from factaudit.report import Entity
from factaudit.text.dates import Date
from factaudit.text.figures import Figure, comparable
from factaudit.text.lexicon import pattern

_LEAST_FIT = 0.4
_LEAST_FIT_OF_A_KNOWN_VALUE = 0.9  # the evidence has the claim's value somewhere, so only a close match is tried
_TRIED = 2


@dataclass(frozen=True)
class Trial:
    swap: Swap
    premise: Premise
    signals: Signals

    @property
    def quotes(self) -> tuple[str, ...]:
        """The one with the source's value first."""
        return tuple(
            sorted(self.premise.quotes, key=lambda quote: self.swap.passage.text not in " ".join(quote.split()))
        )


def try_repair(
    target: Target, view: View, objection: float, gaps: Gaps, models: Models, tolerance: float
) -> Trial | None:
    """The best single swap, with the signals that say whether it holds. None where no value has a rival."""
    swaps = [
        swap
        for value in gaps.in_premise
        if _is_suspect(value, target, view, objection, gaps)
        for swap in find_swaps(value, target, view.premise, models, tolerance)
        if (value in gaps.in_evidence or not swap.by_dateline)
        and not _differs_twice(swap, target, gaps)
        and swap.fit >= (_LEAST_FIT if value in gaps.in_evidence else _LEAST_FIT_OF_A_KNOWN_VALUE)
    ]
    if not swaps:
        return None
    swaps.sort(key=lambda swap: -swap.fit - 0.3 * (swap.value in gaps.in_evidence))
    close = [swap for swap in swaps[:_TRIED] if swap.fit >= swaps[0].fit - 0.4]

    def read(swap: Swap, careful: bool = False) -> tuple[float, float]:
        premise, mended = view.premise.including([swap.passage]), swap.repair.applied_to(target.text)
        if swap.by_dateline and isinstance(swap.value, Date):
            premise, mended = view.premise, without_date(target, swap.value)
        scores = read_premise(premise, mended, target, models, careful=careful)
        return scores.entails, scores.contradicts

    swap = max(close, key=lambda swap: swap.fit + 0.6 * (read(swap)[0] - read(swap)[1]))
    quick = read(swap)
    entails, contradicts = read(swap, careful=True) if quick[0] < 0.98 else quick
    premise = view.premise.including([swap.passage])
    signals = {
        "fit": swap.fit,
        "lead": min(0.6, swap.fit - max((other.fit for other in swaps if other is not swap), default=0)),
        "entails": log_odds(entails),
        "contradicts": log_odds(contradicts),
        "objection": objection,
        "support": view.support,
        "unknown_value": float(swap.value in gaps.in_evidence),
        "by_dateline": float(swap.by_dateline),
        "is_name": float(isinstance(swap.value, Entity)),
    }
    return Trial(swap, premise, signals)


def _differs_twice(swap: Swap, target: Target, gaps: Gaps) -> bool:
    """Another figure for another time is another fact, and no correction."""
    if isinstance(swap.value, Figure):
        return any(map(is_absolute, swap.passage.dates)) and any(value in target.dates for value in gaps.in_premise)
    unknown = [figure for figure in target.figures if figure in gaps.in_evidence and must_be_given(figure, target)]
    return any(comparable(figure, stated) for figure in unknown for stated in swap.passage.figures)


def _is_suspect(value: Value, target: Target, view: View, objection: float, gaps: Gaps) -> bool:
    if not isinstance(value, Entity):
        return must_be_given(value, target) or objection >= 0.4
    # Many people "were born in Leeds": that the source says so of another refutes nothing.
    before, _, after = target.text.partition(value.text)
    if pattern(target.language, "evidence", "true_of_many").match(after.lstrip()):
        return False
    if pattern(target.language, "evidence", "one_hearer").search(before):
        return False
    return view.coverage >= 0.35 and objection >= (0.2 if value in gaps.in_evidence else 0.6)
