"""Which sum a writer meant, judged by the wording alone. `scripts/fit_sums.py` writes the weights."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.checks.stated import Stated, is_part_of
from factaudit.entail.checks.sums.operands import Operand, Signs, operands_for
from factaudit.entail.checks.sums.operations import Sum, sums_for
from factaudit.entail.checks.sums.wording import compares_the_same, cues_of, periods_in
from factaudit.text.figures import Figure
from factaudit.text.units import dimension
from factaudit.text.words import terms

SIZE = 3
"""A sum that is further from the claim's figure than this factor was not meant, rightly done or wrongly."""


@dataclass(frozen=True)
class Choice:
    sums: list[Sum]
    signs: list[Signs]
    """Of each sum, and last of the figure's being none of them."""

    @cached_property
    def chances(self) -> list[float]:
        weights = _weights()
        scores = [sum(weights.get(name, 0) * value for name, value in signs.items()) for signs in self.signs]
        odds = [math.exp(score) for score in scores]
        total = sum(odds)
        return [one / total for one in odds]


def choice_for(scene: Scene, figure: Figure, anchors: list[Stated], rivals: Sequence[Check]) -> Choice:
    """`rivals` are the sources' figures that stand in this one's place."""
    target = scene.target
    cues, operands = cues_of(target, figure), operands_for(scene, figure, anchors)
    sums = [
        one
        for one in sums_for(figure, operands, cues, periods_in(target.text, target.language))
        if 1 / SIZE <= one.value / abs(figure.value) <= SIZE and _goes_the_right_way(one, cues)
        if compares_the_same(target, figure, one.operands[0].figure)
    ]
    none = dict.fromkeys(cues, 1.0) | {
        "": 1,
        "rival": max((one.fit for one in rivals), default=0),
        "rival_proven": any(one.proven for one in rivals),
        "rival_cell": any(one.name == "cell" and len(one.passages) > 1 for one in rivals),
        "best_hit": scene.hits[0].promise,
    }
    opposed = {one.passages[0] for one in rivals if one.fit >= 1}
    signs = [
        _signs_of(one, figure, cues, operands)
        | {"from_the_rival": any(stated.passage in opposed for own in one.operands for stated in own.stated[:2])}
        for one in sums
    ]
    return Choice(sums, [*signs, {f"none {name}": value for name, value in none.items()}])


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath("weights.json").read_text())
    return weights


def _goes_the_right_way(one: Sum, cues: set[str]) -> bool:
    """A change is a share of the earlier value. With no order in the source, the claim's word says which that is."""
    if one.operation not in ("up", "down"):
        return True
    way = one.way
    return way == one.operation if way else one.operation in cues or not cues & {"up", "down"}


def _signs_of(one: Sum, figure: Figure, cues: set[str], operands: Sequence[Operand]) -> Signs:
    operation = "change" if one.operation in ("up", "down") else one.operation
    first, second = one.operands[0], one.operands[:2][-1]
    signs: Signs = defaultdict(float, {f"{operation} {cue}": 1.0 for cue in ("", *cues)})
    for place, operand in (("first", first), ("second", second)):
        for name, value in operand.signs.items():
            if value:
                signs[name] += value
                signs[f"{operation} {place} {name}"] = value
    for name, value in _relations(one, figure, first, second, operands).items():
        if value:
            signs[name] = signs[f"{operation} {name}"] = value
    return signs


def _relations(one: Sum, figure: Figure, first: Operand, second: Operand, operands: Sequence[Operand]) -> Signs:
    units = [dimension(own.figure.unit) for own in (first, second)]
    found: Signs = {
        "least_about": min(own.signs.get("about", 1) for own in one.operands),
        "least_words": min(
            sum(own.signs.get(name, 0) for name in ("words", "words_near", "words_before")) for own in (first, second)
        ),
        "unnamed": not any(
            own.signs.get(name) for own in one.operands for name in ("words", "repeated", "just_given", "implied_row")
        ),
        "unit_of_claim": figure.unit is not None and units[0] == dimension(figure.unit),
        "unit_left_off": figure.kind in ("money", "measure") and units[0] is None,
        "unit_dropped": figure.kind == "count" and units[0] is not None,
        "of_time": "time" in units and dimension(figure.unit) != "time",
        "of_shares": units[0] == "share",
        "by_a_multiple": second.figure.unit == "times",
    }
    if first is second or not second.stated:
        return found
    ratio = abs(math.log(abs(first.figure.value / second.figure.value) or 1)) if second.figure.value else 0
    high, low = first.stated[0], second.stated[0]
    nouns = [set(terms(own.figure.head or "", high.passage.language)) for own in (first, second)]
    apart = abs(high.passage.number - low.passage.number) if high.passage.page is low.passage.page else 9
    found |= {
        "units_differ": units[0] != units[1],
        "same_unit": units[0] == units[1] and units[0] is not None,
        "far_apart": min(ratio, 5) / 2,
        "in_order": one.way is not None,
        "same_noun": bool(nouns[0] & nouns[1]),
        "other_noun": all(nouns) and not nouns[0] & nouns[1],
        "same_time": first.signs.get("earlier", 0) == second.signs.get("earlier", 0),
        "within": any(low is own for own in first.stated[:12]) or (first.only is not None and is_part_of(low, high)),
        "parts_add_up": first.only is not None and _is_total_with(first, second, operands),
    }
    if high.cell and low.cell:
        is_one_series = high.cell.column.terms == low.cell.column.terms
        same_row = high.cell.row is low.cell.row
        return found | {"same_row": same_row, "same_column": not same_row, "across": not is_one_series}
    between = [
        own
        for own in high.passage.figures
        if min(high.figure.span, low.figure.span) < own.span < max(high.figure.span, low.figure.span)
    ]
    return found | {
        "cell_and_text": bool(high.cell or low.cell),
        "same_sentence": apart == 0,
        "side_by_side": apart == 0 and not between,
        "next_sentence": apart == 1,
        "first_comes_first": apart < 9
        and (high.passage.number, high.figure.span) < (low.passage.number, low.figure.span),
    }


def _is_total_with(whole: Operand, part: Operand, operands: Sequence[Operand]) -> bool:
    """The source also gives the rest of the whole."""
    rest = whole.figure.value - part.figure.value
    return any(one is not part and one.only and math.isclose(one.figure.value, rest) for one in operands)
