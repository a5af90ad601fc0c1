"""Derived figures: code does the sum on quoted figures that are about the claim's subject.

Among thirty numbers some pair gives almost any percentage. So the sums are tried from the nearest operands outward,
and only while a match is unlikely to be chance: a figure of many digits may come from far, a round one only from near.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from factaudit.entail.checks.cells import column_fit
from factaudit.entail.checks.naming import named_rows, tables_of, total_rows
from factaudit.entail.checks.operations import Sum, sums_of
from factaudit.entail.checks.scene import Check, Scene, slot_likeness
from factaudit.entail.checks.stated import Stated, beside, renders, stated_in, wording_of
from factaudit.text.figures import Figure, agrees
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import plain_number, written_like
from factaudit.text.units import dimension

CHANCE = 0.12
"""The share of the values around a figure that the sums which were tried may cover."""
_NEAR = 0.7  # from this nearness, the first sum of the figure's size counts, however round the figure is
_SURE = 1.35  # from this nearness, a sum that the source sets out can correct the claim
_SAME_MATTER = 0.45  # of the claim's terms
_MOST_OPERANDS = 45
_CHANGE_REACH = 14  # characters after a figure, in which a word such as "higher" is about it
_SIZE = 2.5  # a result within this factor is of the figure's size


def check_sum(scene: Scene, figure: Figure, anchors: list[Stated], *, rivals: Sequence[Check]) -> Check | None:
    """`anchors` are the sources' figures that the claim gives too, and `rivals` those that stand in its place."""
    if figure.kind == "ordinal" or figure.upper is not None or not figure.value or not scene.leads:
        return None
    figure = _in_percent(figure)
    about = _operands(scene, figure, anchors)
    sums = (one for one in _sums(scene, figure, about, anchors) if _is_worth_trying(scene, figure, one, rivals))
    ranked = sorted(((_nearness(one, about), one) for one in sums), key=lambda pair: -pair[0])
    tried: set[float] = set()
    for nearness, one in ranked:
        if 1 / _SIZE <= one.value / figure.value <= _SIZE:
            tried.add(round(one.value, 6))
            is_among_the_first = len(tried) <= (nearness >= _NEAR) + (one.is_plain or nearness >= 1.4)
            budget = CHANCE / (3 if one.is_a_guess or rivals else 1)
            is_no_chance = len(tried) * _width(figure) <= budget or (
                is_among_the_first and (not one.is_a_guess or len(tried) == 1)
            )
            if is_no_chance and _gives(one, figure, scene.tolerance):
                return _agrees(scene, figure, one)
    plain = [(nearness, one) for nearness, one in ranked if one.is_plain and not _gives(one, figure, scene.tolerance)]
    if (
        not plain
        or not (0.25 <= plain[0][1].value / figure.value <= 4 or plain[0][0] >= _SURE + 0.3)
        or any(_gives(one, figure, 0) for _, one in ranked[:6])
    ):
        return None
    nearness, best = plain[0]
    lead = nearness - max((near for near, one in plain if abs(one.value - best.value) > 1e-6), default=0)
    is_a_whole_column = best.operation == "total" and len(plain) == 1 and len(best.operands) > 2
    is_clear = nearness >= _SURE and lead >= 0.15 and _counts_the_same(scene, figure, best)
    is_sure = (is_clear or (is_a_whole_column and not rivals)) and _is_on_the_matter(scene, best, anchors)
    return replace(_differs(scene, figure, best), fit=0.6 * nearness + min(0.5, lead), proven=is_sure, vetoes=is_sure)


def _is_on_the_matter(scene: Scene, one: Sum, anchors: list[Stated]) -> bool:
    """The operands' passages have enough of the claim's words. Another outlet's must have more than a writer's own."""
    passages, target = {stated.passage for stated in one.operands}, scene.target
    held = frozenset().union(*(passage.terms | scene.source_of(passage).title.terms for passage in passages))
    if not scene.own_sources:
        return target.share_in(held) >= _SAME_MATTER
    goes_on = any(renders(own, stated.figure) for own in target.figures_before for stated in one.operands)
    is_anchored = any(stated.passage in passages for stated in anchors)
    return (
        goes_on or is_anchored or one.operation == "total" or target.share_in(held | target.context) >= _SAME_MATTER / 2
    )


def _in_percent(figure: Figure) -> Figure:
    """Chinese gives a share in tenths."""
    if figure.unit != "tenth":
        return figure
    return replace(figure, value=10 * figure.value, step=5, precision=5, unit="percent", spelled=True)


def _is_worth_trying(scene: Scene, figure: Figure, one: Sum, rivals: Sequence[Check]) -> bool:
    if not _compares_the_same(scene, figure, one.operands[0].figure):
        return False
    if grammar(scene.target.language, "sums").before("a_whole", scene.target.text, figure.span[0]):
        return one.is_plain  # in "five of the 26", a writer works out the part and copies the whole
    # A figure that stands in a neighbouring cell was copied from there, whatever else it may equal.
    if any(rival.name == "cell" and len(rival.passages) > 1 for rival in rivals):
        return one.is_plain
    if not one.is_a_guess:
        return True
    used = {stated.passage for stated in one.operands}
    is_a_change = one.operation in ("up", "down")
    is_unopposed = not rivals or (
        not any(rival.proven for rival in rivals)
        and (is_a_change or any(rival.passages[0] in used for rival in rivals))
    )
    return is_unopposed and figure.bound not in ("over", "under") and _counts_the_same(scene, figure, one)


def _compares_the_same(scene: Scene, figure: Figure, operand: Figure) -> bool:
    """ "20% lighter" is not worked out from two prices."""
    rules = grammar(scene.target.language, "sums")
    word = rules.words("compares").search(" ".join(beside(scene.target.text, figure, scene.target.figures, 14)))
    kind = "money" if operand.kind == "money" else dimension(operand.unit)
    return word is None or operand.unit in (None, "cent") or kind == rules.meaning("compares", word[0])


def _width(figure: Figure) -> float:
    """The share of its size by which a result may differ and still be this figure."""
    return (
        figure.precision
        if figure.bound == "exact" and abs(figure.value) < 1000
        else figure.step * (1 if figure.bound == "exact" else 2) / 2
    ) / abs(figure.value)


def _gives(one: Sum, figure: Figure, tolerance: float) -> bool:
    is_near = figure.bound not in ("over", "under") or abs(one.value / figure.value - 1) <= 0.2
    is_an_operand = (
        len(one.operands) > 1
        and any(math.isclose(abs(stated.figure.value), abs(one.value), rel_tol=0.005) for stated in one.operands)
        and figure.kind != "percent"
    )
    return (
        is_near
        and not one.in_points
        and not is_an_operand
        and agrees(figure, replace(figure, value=one.value, bound="exact"), tolerance)
    )


def _operands(scene: Scene, figure: Figure, anchors: list[Stated]) -> dict[Stated, float]:
    """Each with how far it is about the claim's subject, from 0 to about 1.5."""
    rows = named_rows(scene, or_implied=True)
    about = {passage: scene.promise(passage) * (0.5 if passage.row else 1) for passage in scene.nearby()}
    for passage in scene.close[:1]:
        about |= {
            one: max(0.55, about.get(one, 0)) for one in scene.source_of(passage).around(passage, 1, 1) if not one.row
        }
    about |= dict.fromkeys(total_rows(scene), 0.7) | dict.fromkeys(rows, 0.85) | dict.fromkeys(named_rows(scene), 1.0)
    for passage, share in about.items():
        if any(
            renders(own, one.figure)
            for own in scene.target.figures_before
            if own.value > 12
            for one in stated_in(passage)
        ):
            about[passage] = max(0.75, share)
    about |= {stated.passage: max(0.9, about.get(stated.passage, 0)) for stated in anchors}
    operands = {
        stated: share
        + 0.4
        * any(
            one.passage is passage and one.figure.span == stated.figure.span and one.cell is stated.cell
            for one in anchors
        )
        + _wording_fit(scene, figure, stated)
        for passage, share in about.items()
        for stated in (_in_dollars(figure, _with_the_currency_above(figure, one)) for one in stated_in(passage))
        if stated.figure.kind != "ordinal" and stated.figure.value and stated.figure.upper is None and share >= 0.2
    }
    return {stated: operands[stated] for stated in sorted(operands, key=lambda one: -operands[one])[:_MOST_OPERANDS]}


def _with_the_currency_above(figure: Figure, stated: Stated) -> Stated:
    """Accounts put the sign only before the first amount of a column."""
    if not stated.cell or stated.figure.unit or figure.kind not in ("money", "percent"):
        return stated
    column = stated.cell.column
    top = next((cell.figure for cell in stated.cell.row.table.rows[0].cells if cell.column is column), None)
    if top is None or top.kind != "money":
        return stated
    return replace(stated, figure=replace(stated.figure, unit=top.unit, kind="money"))


def _in_dollars(figure: Figure, stated: Stated) -> Stated:
    """A bare "$" is whatever dollar the sources count in."""
    is_another = (
        stated.figure.kind == "money" and str(stated.figure.unit).endswith("D") and figure.unit in ("USD", "percent")
    )
    return replace(stated, figure=replace(stated.figure, unit="USD")) if is_another else stated


def _wording_fit(scene: Scene, figure: Figure, stated: Stated) -> float:
    """The claim names its column or shares the words around it, or the sentence before gave it."""
    target = scene.target
    was_just_given = any(renders(one, stated.figure) and one.value > 3 for one in target.figures_before)
    if stated.cell:
        return 0.4 * column_fit(scene, figure, stated) + 0.3 * was_just_given
    return 0.5 * slot_likeness(target, figure.span, stated.passage, stated.figure.span) + 0.3 * was_just_given


def _counts_the_same(scene: Scene, figure: Figure, one: Sum) -> bool:
    """A margin of votes is no difference of seats."""
    counted, stated = scene.target.terms_of([figure.head or ""]), one.operands[0]
    theirs = scene.target.terms_of(
        [stated.cell.row.label, stated.cell.column.header] if stated.cell else [stated.passage.text]
    )
    return (
        figure.kind != "count"
        or not counted
        or bool(counted & theirs)
        or stated.passage.language != scene.target.language
    )


def _nearness(one: Sum, about: dict[Stated, float]) -> float:
    first, last = one.operands[0], one.operands[-1]
    shares = [about.get(stated, 0.7) for stated in one.operands]
    in_one_column = first.cell and last.cell and first.cell.column is last.cell.column
    is_across = first.cell and last.cell and first.cell.column.terms != last.cell.column.terms and not first.figure.unit
    together = 0.3 * (not is_across) if first.passage is last.passage else 0.15 * bool(in_one_column)
    return (max(shares) + 2 * min(shares)) / 3 + together + 0.2 * one.is_plain - 0.15 * one.is_a_guess


def _sums(scene: Scene, figure: Figure, about: dict[Stated, float], anchors: list[Stated]) -> Iterator[Sum]:
    cues = _cues(scene, figure)
    for one, other in combinations(about, 2):
        if not (one.cell and other.cell) or one.cell.row is other.cell.row or one.cell.column is other.cell.column:
            yield from sums_of(one, other, figure, cues)
    if {"share", "rest"} <= cues:
        for share in (stated for stated in about if stated.figure.kind == "percent"):
            yield Sum("share", 100 - share.figure.value, f"100 - {plain_number(share.figure.value)}", (share,))
    if "total" in cues or figure.kind == "count":
        yield from _totals(scene, figure, list(about), is_asked_for="total" in cues)
    if figure.kind == "money":
        yield from _bills(scene, figure, list(about)[:8], anchors)


def _bills(scene: Scene, figure: Figure, operands: list[Stated], anchors: list[Stated]) -> Iterator[Sum]:
    """ "Two adults and a child would pay $80": the claim supplies the counts, and the source the prices."""
    counts = [
        own.value
        for own in scene.target.figures
        if own.kind != "money" and own.upper is None and not any(own.value == one.figure.value for one in anchors)
    ][:2]
    prices = [stated for stated in operands if stated.figure.unit == figure.unit]
    bills: list[tuple[list[float], Sequence[Stated]]] = [([count], [price]) for count in counts for price in prices]
    bills += [([*counts, 1][:2], two) for two in permutations(prices, 2) if counts and two[0].passage is two[1].passage]
    for times, each in bills:
        items = [(count, price.figure.value) for count, price in zip(times, each, strict=True)]
        expression = " + ".join(f"{plain_number(count)} * {plain_number(price)}" for count, price in items)
        yield Sum("total", sum(count * price for count, price in items), expression, tuple(each))


def _cues(scene: Scene, figure: Figure) -> set[str]:
    target, rules = scene.target, grammar(scene.target.language, "sums")
    before, after = beside(target.text, figure, target.figures, 45)
    # "More than a third" and "made by hand" speak of no change.
    before = rules.compile(r"<edge><figures.hedges>\s?\Z").sub("", before)
    before, after = rules.compile(r"<edge><by><edge>(?!\s?\Z)").sub("", before), rules.words("by").sub("", after)
    cues = {name for name in ("difference", "total", "rate") if rules.words(name).search(f"{before} # {after}")}
    near = f"{before} # {after[: _CHANGE_REACH + after[_CHANGE_REACH:].find(' ') + 1]}"
    if rules.words("change").search(near):
        cues.add("change")
        cues |= {way for way in ("up", "down") if rules.words(way).search(near)}
    is_a_part = rules.compile(r"\s?<of><edge>").match(after) and not rules.compile(r"<edge><by>\s?\Z").search(before)
    flags = {
        "level": rules.compile(r"<edge>(?:<later>|<earlier>)\s?\Z").search(before),
        "rest": rules.words("rest").search(target.text),
        "points": figure.kind == "points" or rules.compile("<points>").fullmatch(figure.head or ""),
        "multiple": figure.span == figure.number_span or rules.compile(r"\s(?:<as>|<change>)<edge>").match(after),
        "share": figure.kind == "percent",
    }
    cues |= {name for name, holds in flags.items() if holds}
    if figure.kind == "percent" and (is_a_part or ("level" in cues and not figure.spelled)):
        return cues - {"change"}
    is_governed = rules.compile(r"<edge><change>\s?(?:<figures.hedges>\s?)?\Z").search(before) or rules.compile(
        r"\s?<change><edge>"
    ).match(after)
    return cues - {"share"} if is_governed else cues


def _totals(scene: Scene, figure: Figure, operands: list[Stated], *, is_asked_for: bool) -> Iterator[Sum]:
    """Of a sentence's list of like figures, or of a table's column."""
    groups = [[one for one in operands if one.passage is passage] for passage in scene.close[:2] if not passage.row]
    for table, page in list(tables_of(scene).items())[:2]:
        stated = [one for row in table.rows if not row.is_total for one in stated_in(page.of_row[row])]
        groups += [[one for one in stated if one.cell and one.cell.column is column] for column in table.columns]
    fits = [column_fit(scene, figure, group[0]) for group in groups if group and group[0].cell]
    for group in groups:
        alike = tuple(one for one in group if one.figure.unit == figure.unit or (one.cell and one.figure.unit is None))
        if len(alike) > 2 and (is_asked_for or not alike[0].cell):
            values = [one.figure.value for one in alike]
            expression = " + ".join(map(plain_number, values)) if len(alike) <= 12 else f"the sum of {len(alike)} cells"
            is_plain = is_asked_for and 0.7 < sum(values) / figure.value < 1.4 and figure.value > max(values)
            is_meant = not alike[0].cell or column_fit(scene, figure, alike[0]) == max(fits)
            yield Sum("total", sum(values), expression, alike[:12], is_plain and is_meant)


def _agrees(scene: Scene, figure: Figure, one: Sum) -> Check:
    notes = grammar(scene.target.language, "sums").table["notes"]
    is_share = figure.kind == "percent" and not one.in_points
    working = f"{one.expression} = {plain_number(round(one.value, 1) if is_share else one.value)}{'%' * is_share}"
    passages = tuple(dict.fromkeys(stated.passage for stated in one.operands))
    note = notes[one.operation].format(wording_of(scene.target, figure))
    rises = {"up": True, "down": False}.get(one.operation) if one.is_plain else None
    return Check("sum", "agrees", figure.span, passages, working=working, note=note, rises=rises)


def _differs(scene: Scene, figure: Figure, one: Sum) -> Check:
    target, rules, found = scene.target, grammar(scene.target.language, "sums"), _agrees(scene, figure, one)
    if figure.kind == "percent" or figure.unit == "times":
        precision = min(
            figure.precision if not figure.spelled else 1, 0.1 if one.value < 5 and round(one.value, 1) % 1 else 1
        )
    else:
        precision = min(figure.precision, *(stated.figure.precision for stated in one.operands))
    span, written = figure.number_span, written_like(figure, target.text, one.value, precision, target.language)
    if one.in_points:
        span, written = figure.span, written + rules.table["unit_words"]["point"]
    # "Doubled" cannot be mended with a number, as "twice as many" can.
    is_a_verb = (
        figure.unit == "times" and figure.span == figure.number_span and not rules.after("as", target.text, span[1])
    )
    note = rules.table["notes"][one.operation].format(
        target.text[figure.span[0] : span[0]] + written + target.text[span[1] : figure.span[1]]
    )
    reason = f"The sources' figures give {found.working}, and not {target.at(figure.span)}."
    return replace(found, outcome="differs", span=span, new=None if is_a_verb else written, reason=reason, note=note)
