"""Derived figures: code does the sum on quoted figures that are about the claim's subject.

Among thirty numbers some pair gives almost any percentage. So each possible sum first gets a chance from the wording
alone, and a match counts only if that is high enough: a figure of many digits may come from a less likely sum than a
round one.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.checks.stated import Stated, wording_of
from factaudit.entail.checks.sums.choice import Choice, choice_for
from factaudit.entail.checks.sums.operations import Sum
from factaudit.entail.checks.sums.wording import cues_of
from factaudit.text.figures import Figure, agrees, spread
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import plain_number, written_like

_BEYOND_LUCK = 0.1
"""Set by `benchmarks/derived_by_chance.py`, so that under 2% of random figures are taken for a sum."""
_OVER_A_RIVAL = 0.3
"""The chance that a sum needs where no word asks for one, and a source has another figure in this one's place."""
_WORTH_RAISING, _SURE = 0.55, 0.75  # a sum's chance
_NOT_THE_WRITERS = 2
"""A text works out fewer figures from pages that it was not written from."""
_SAME_MATTER = 0.45  # of the claim's terms
_NOTES = {"share": "share", "rest": "share", "other_share": "share", "total": "total", "subtotal": "total"}
_CHANGES = ("up", "down", "difference", "points")


def check_sum(scene: Scene, figure: Figure, anchors: list[Stated], *, rivals: Sequence[Check]) -> Check | None:
    """`anchors` are the sources' figures that the claim gives too, and `rivals` those that stand in its place."""
    if figure.kind == "ordinal" or figure.upper is not None or not figure.value or not scene.leads:
        return None
    figure = _in_percent(figure)
    choice = choice_for(scene, figure, anchors, rivals)
    is_asked_for = cues_of(scene.target, figure) & {"total", "rate", "difference", "percent", "points"}
    is_opposed = not is_asked_for and any(rival.fit >= 1 for rival in rivals)
    if found := _borne_out(scene, figure, choice, _OVER_A_RIVAL * is_opposed):
        return _agrees(scene, figure, found)
    if found := _mistaken_for_points(scene, figure, anchors):
        return replace(_differs(scene, figure, found), fit=1.5, proven=_is_on_the_matter(scene, found))
    if not choice.sums:
        return None
    chances = list(zip(choice.chances, choice.sums, strict=False))
    best = max(chances, key=lambda pair: pair[0])[1]
    chance = sum(own for own, one in chances if math.isclose(one.value, best.value))
    if chance < _WORTH_RAISING or any(gives(one, figure, scene.tolerance) for one in _either_way(best)):
        return None
    is_sure = chance >= _SURE and _is_on_the_matter(scene, best)
    return replace(_differs(scene, figure, best), fit=1.3 * chance, proven=is_sure, vetoes=is_sure)


def gives(one: Sum, figure: Figure, tolerance: float) -> bool:
    claimed = replace(figure, value=abs(figure.value))
    is_near = figure.bound not in ("over", "under") or abs(math.log(one.value / claimed.value)) <= spread(figure)
    is_an_operand = figure.kind not in ("percent", "points") and any(
        own.only and math.isclose(abs(own.figure.value), one.value, rel_tol=0.005) for own in one.operands
    )
    result = replace(claimed, value=one.value, bound="exact")
    return is_near and not is_an_operand and agrees(claimed, result, tolerance)


def _borne_out(scene: Scene, figure: Figure, choice: Choice, least: float = 0) -> Sum | None:
    matches = [
        pair for pair in zip(choice.chances, choice.sums, strict=False) if gives(pair[1], figure, scene.tolerance)
    ]
    roundness = max(spread(figure), 2 * scene.tolerance, min(0.2, figure.step / abs(figure.value)))
    needed = max(least, _BEYOND_LUCK * roundness**0.25 * (1 if scene.own_sources else _NOT_THE_WRITERS))
    return max(matches, key=lambda pair: pair[0])[1] if sum(chance for chance, _ in matches) >= needed else None


def _mistaken_for_points(scene: Scene, figure: Figure, anchors: list[Stated]) -> Sum | None:
    """The change in points, where the claim has it as a percentage, or has the percentage as points."""
    if figure.kind not in ("percent", "points") or figure.spelled or "governed" not in cues_of(scene.target, figure):
        return None
    swapped = (
        replace(figure, kind="points", unit="point")
        if figure.kind == "percent"
        else replace(figure, kind="percent", unit="percent")
    )
    found = _borne_out(scene, swapped, choice_for(scene, swapped, anchors, ()))
    if found is None or not found.way or found.operands[0].figure.kind != "percent":
        return None
    high, low = (own.figure.value for own in found.operands)
    return Sum("points", high - low, "{0} - {1}", found.operands)


def _either_way(one: Sum) -> list[Sum]:
    """With what it gives from the other side, where code cannot tell which side the sentence speaks of."""
    if one.operation == "share" and one.value < 99:
        return [one, replace(one, value=100 - one.value)]
    if one.operation in ("up", "down") and not one.way:
        return [one, replace(one, value=one.value / (1 + one.value / (100 if one.operation == "up" else -100)))]
    return [one]


def _is_on_the_matter(scene: Scene, one: Sum) -> bool:
    """Another outlet's passages must have many of the claim's words."""
    if scene.own_sources:
        return True
    passages = {stated.passage for operand in one.operands for stated in operand.stated}
    held = frozenset().union(*(passage.terms | scene.source_of(passage).title.terms for passage in passages))
    return scene.target.share_in(held) >= _SAME_MATTER


def _in_percent(figure: Figure) -> Figure:
    """Chinese gives a share in tenths."""
    if figure.unit != "tenth":
        return figure
    return replace(figure, value=10 * figure.value, step=5, precision=5, unit="percent", spelled=True)


def _note(scene: Scene, one: Sum, result: str) -> str:
    kind = _NOTES.get(one.operation, "other")
    if one.operation in _CHANGES:
        kind = one.way or (one.operation if one.operation in ("up", "down") else "difference")
    return str(grammar(scene.target.language, "sums").table["notes"][kind].format(result))


def _agrees(scene: Scene, figure: Figure, one: Sum) -> Check:
    is_share = figure.kind == "percent" and one.operation != "points"
    working = f"{one.expression} = {plain_number(round(one.value, 1) if is_share else one.value)}{'%' * is_share}"
    passages = tuple(dict.fromkeys(stated.passage for own in one.operands for stated in own.stated[:12]))
    cues = cues_of(scene.target, figure)
    is_a_change = one.operation in _CHANGES and one.way and "change" in cues and "level" not in cues
    worded = wording_of(scene.target, figure)
    if one.operation in ("for_longer", "for_shorter"):
        period = grammar(scene.target.language, "sums").compile(".{0,14}?<edge><per_period><edge>")
        worded += found[0] if (found := period.match(scene.target.text, figure.span[1])) else ""
    note, rises = _note(scene, one, worded), one.way == "up" if is_a_change else None
    return Check("sum", "agrees", figure.span, passages, working=working, note=note, rises=rises)


def _differs(scene: Scene, figure: Figure, one: Sum) -> Check:
    target, rules, found = scene.target, grammar(scene.target.language, "sums"), _agrees(scene, figure, one)
    if figure.kind in ("percent", "points") or figure.unit == "times":
        precision = min(
            figure.precision if not figure.spelled else 1, 0.1 if one.value < 5 and round(one.value, 1) % 1 else 1
        )
    else:
        precision = min(
            figure.precision,
            *(own.figure.precision for own in one.operands if own.figure.kind == figure.kind),
            math.inf,
        )
    span, written = figure.number_span, written_like(figure, target.text, one.value, precision, target.language)
    if one.operation == "points" and figure.kind == "percent":
        span, written = figure.span, written + rules.table["unit_words"]["point"]
    # "Doubled" cannot be mended with a number, as "twice as many" can.
    is_a_verb = (
        figure.unit == "times" and figure.span == figure.number_span and not rules.after("as", target.text, span[1])
    )
    note = _note(scene, one, target.text[figure.span[0] : span[0]] + written + target.text[span[1] : figure.span[1]])
    reason = f"The sources' figures give {found.working}, and not {target.at(figure.span)}."
    return replace(found, outcome="differs", span=span, new=None if is_a_verb else written, reason=reason, note=note)
