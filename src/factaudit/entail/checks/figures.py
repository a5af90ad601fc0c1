"""Each figure of a claim: stated in a sentence or a cell, derived from stated ones, at odds with one, or absent."""

from collections.abc import Iterator
from dataclasses import replace

from factaudit.entail.checks.across_rows import check_count
from factaudit.entail.checks.cells import check_cell, find_right_cell
from factaudit.entail.checks.durations import check_duration
from factaudit.entail.checks.meaning import against_the_change
from factaudit.entail.checks.scene import Check, Scene, likeliest
from factaudit.entail.checks.stated import Stated, as_worded, renders, stated_in
from factaudit.entail.checks.sums import check_sum
from factaudit.entail.passages import Passage
from factaudit.text.figures import Figure, agrees, comparable, compatible
from factaudit.text.grammar import grammar
from factaudit.text.rewriting import written_like
from factaudit.text.units import dimension
from factaudit.text.words import terms

_COUNTABLE = 12  # a spelled count up to this may have been counted off a list in the source
_LEAST_FIT = 0.55
_IN_ITS_PLACE = 1.0
_COUNTED_OTHERWISE = 0.02  # two outlets' large figures differ by so much without either being wrong
_CLEAR_LEAD = 0.45  # by which another value must fit better than the claim's own, where the source has both


def check_figures(scene: Scene) -> Iterator[Check]:
    figures = scene.target.figures
    given = {figure: _find_stated(scene, figure) for figure in figures}
    cells = {figure: check_cell(scene, figure) for figure in figures}
    anchors = [stated for stated in given.values() if stated]
    for figure, cell in cells.items():
        alike = [one for one in stated_in(cell.passages[0]) if renders(figure, one.figure)] if cell else []
        anchors += [one for one in alike if one.figure.value == figure.value] or alike
    for figure in figures:
        if figure.spelled and figure.value == 1 and not given[figure]:
            continue  # "in one piece", "the first to admit"
        # The claim's own conversion: "9 miles (14 km)".
        if given[figure] or not any(one.unit != figure.unit and given[one] and agrees(figure, one) for one in figures):
            others = [one for one in anchors if not renders(figure, one.figure)]
            yield from _check_figure(scene, figure, given[figure], cells[figure], others)


def _check_figure(
    scene: Scene, figure: Figure, stated: Stated | None, cell: Check | None, anchors: list[Stated]
) -> Iterator[Check]:
    own_fit = scene.fit(figure.span, stated.passage, stated.figure.span) if stated else 0.0
    is_at_hand = stated is not None and (stated.passage in scene.close or own_fit >= _LEAST_FIT)
    if cell and (cell.outcome == "agrees" or not is_at_hand) and (cell.fit or not is_at_hand):
        derived = check_sum(scene, figure, anchors, rivals=[cell]) if cell.outcome == "differs" else None
        yield derived if derived and derived.outcome == "agrees" else cell
        return
    rivals, derived = list(_rivals(scene, figure)), None
    if not is_at_hand:
        rivals += filter(None, [find_right_cell(scene, figure)])
        derived = (
            check_count(scene, figure)
            or check_duration(scene, figure)
            or check_sum(scene, figure, anchors, rivals=rivals)
        )
    if derived and derived.outcome == "agrees":
        yield derived
        yield from against_the_change(scene, figure, derived)
        return
    rivals += filter(None, [derived])
    if stated:
        yield _agrees(scene, figure, stated, own_fit)
        is_corrected = grammar(stated.passage.language, "sums").words("corrects").search(stated.passage.text)
        rivals = [
            replace(one, vetoes=False, proven=False)
            for one in rivals
            if one.fit >= own_fit + _CLEAR_LEAD and not is_corrected
        ]
    elif not _is_elsewhere(scene, figure) and not _is_a_loose_bound(scene, figure):
        may_be_counted = _may_be_counted(scene, figure)
        rivals = [
            replace(one, vetoes=one.vetoes and (one.proven or _takes_its_place(scene, one) or not may_be_counted))
            for one in rivals
        ]
        is_rounder = any(
            agrees(one, figure) or _is_counted_otherwise(scene, figure, one)
            for passage in scene.close
            for one in passage.figures
            if one.bound not in ("over", "under")
        )
        rivals = [one for one in rivals if one.proven or not is_rounder]
        reason = "The nearest source has nearly this figure, which neither shows it nor rules it out."
        yield Check("figure", "absent", figure.span, vetoes=not may_be_counted, reason=reason if is_rounder else None)
    yield from likeliest(rivals)


def _agrees(scene: Scene, figure: Figure, stated: Stated, fit: float) -> Check:
    target, spelled = scene.target, stated.passage.text[slice(*stated.figure.span)]
    written, notes = target.at(figure.span), grammar(target.language, "sums").table["notes"]
    found = Check("figure", "agrees", figure.span, (stated.passage,), fit=fit)
    if stated.figure.value < 0 < figure.value and figure.kind == "money":
        found = replace(found, note=notes["loss"].format(written))
    if figure.bound not in ("exact", "about") or spelled == written:
        return found
    if any(target.at(one.span) == spelled for one in target.figures):  # it gives both: "16 km (10 miles)"
        return replace(found, note=notes["other"].format(written))
    return replace(found, spelled=spelled)


def _takes_its_place(scene: Scene, rival: Check) -> bool:
    """ "Five probes come to €900" and "a station serves 50 probes" share a noun, and little else."""
    return rival.fit >= _IN_ITS_PLACE and rival.passages[0] is scene.hits[0].passage


def _may_be_counted(scene: Scene, figure: Figure) -> bool:
    """Off a list or a calendar in the source, or as a manner of speaking: "the first half", "18th-century"."""
    if figure.kind == "ordinal":
        return figure.spelled or bool(
            grammar(scene.target.language, "sums").after("century", scene.target.text, figure.span[1])
        )
    is_a_share = figure.kind == "percent" and figure.value != 50
    return figure.spelled and not is_a_share and (figure.kind == "percent" or figure.value in range(_COUNTABLE + 1))


def _find_stated(scene: Scene, figure: Figure) -> Stated | None:
    """The best of the sentences that give it. A long page has most small numbers somewhere."""
    is_rare = abs(figure.value) / figure.step >= 100
    passages = [page.title for page in scene.sources] + scene.nearby()
    if is_rare or figure.unit:
        digits = terms(scene.target.at(figure.number_span), scene.target.language)[:1]
        passages += [page.passages[n] for page in scene.sources for d in digits for n in page.holding.get(d, ())[:5]]
    found = [
        Stated(one, passage)
        for passage in passages
        for one in (*passage.figures, *_bare_digits(scene, figure, passage))
        if renders(figure, as_worded(scene.target, one), scene.tolerance) and not passage.only_asks
    ]
    return max(found, key=lambda one: scene.fit(figure.span, one.passage, one.figure.span), default=None)


def _bare_digits(scene: Scene, figure: Figure, passage: Passage) -> list[Figure]:
    """The same digits, where the source's own were not read as a figure: in a name, a score or a date."""
    written = scene.target.at(figure.number_span)
    start = passage.text.find(written, passage.answer_from)
    if figure.spelled or passage.row or start < 0 or not passage.terms.issuperset(terms(written, passage.language)):
        return []
    is_read = any(one.span[0] <= start < one.span[1] for one in passage.figures)
    return [] if is_read else [replace(figure, span=(start, start + len(written)), bound="exact")]


def _is_elsewhere(scene: Scene, figure: Figure) -> bool:
    """It stands beside other words of the claim, in a passage that the search passed over."""
    words = [term for term in scene.target.weights if not term[0].isdigit()]
    return any(
        renders(figure, one, scene.tolerance)
        for page in scene.sources
        for number in sorted({number for term in words for number in page.holding.get(term, ())})[:80]
        for one in page.passages[number].figures
        if not page.passages[number].only_asks
    )


def _is_a_loose_bound(scene: Scene, figure: Figure) -> bool:
    """ "More than 5" is true of 50, if that is what the claim speaks of. That is left to the verifier."""
    stated = (one for passage in scene.close[:2] for one in passage.figures if one.bound != "under")
    return figure.bound in ("over", "under") and any(agrees(figure, one) for one in stated)


def _rivals(scene: Scene, claimed: Figure) -> Iterator[Check]:
    """The sources' other values for the same slot."""
    target = scene.target
    for passage in scene.nearby():
        for stated in passage.figures:
            if not comparable(claimed, stated):
                continue
            worded = as_worded(target, stated)
            if any(renders(own, worded, scene.tolerance) for own in target.figures):
                continue  # a value that the claim gives too has its own slot there
            is_slip = _has_the_same_digits(claimed, stated)
            if (
                compatible(claimed, stated, scene.tolerance)
                and not is_slip
                and not _is_another_limit(scene, claimed, stated)
            ):
                continue
            if _is_counted_otherwise(scene, claimed, stated):
                continue
            fit = scene.fit(claimed.span, passage, stated.span) + 0.2 * bool(claimed.unit)
            heads = [set(terms(figure.head or "", target.language)) for figure in (claimed, stated)]
            same_noun = bool(heads[0] & heads[1])
            if all(heads) and passage.language == target.language:
                fit += 0.4 if same_noun else -0.15 * (claimed.unit is None)
            is_transposed = _is_transposed(claimed, stated)
            if (fit := fit + 0.5 * is_slip + 0.4 * is_transposed) >= _LEAST_FIT:
                span, new = _mend(scene, claimed, passage, stated)
                # So many equal digits are no chance.
                is_distinct = abs(stated.value) / stated.step > 100 or (is_transposed and stated.value >= 1000)
                is_sure = (is_slip and passage in scene.close) or (
                    (is_slip or is_transposed) and is_distinct and scene.own_sources
                )
                clues = {
                    "same_digits": is_slip or is_transposed,
                    "same_noun": same_noun,
                    "near": 0.5 <= abs(claimed.value / (stated.value or 1)) <= 2,
                    "in_words": claimed.spelled,
                }
                named = tuple(name for name, holds in clues.items() if holds)
                yield Check(
                    "figure", "differs", span, (passage,), new, is_sure and not claimed.spelled, fit, clues=named
                )


def _is_another_limit(scene: Scene, claimed: Figure, stated: Figure) -> bool:
    """Both can be true, yet "within 30 days" is not the source's rule of 20, nor "at least 10 days" its 14."""
    is_a_rule = scene.own_sources and dimension(claimed.unit) == "time"
    return claimed.bound == stated.bound and (claimed.bound == "under" or (claimed.bound == "over" and is_a_rule))


def _is_counted_otherwise(scene: Scene, claimed: Figure, stated: Figure) -> bool:
    is_near = abs(abs(claimed.value / (stated.value or 1)) - 1) < _COUNTED_OTHERWISE
    return is_near and not scene.own_sources and abs(claimed.value) > 1000 and comparable(claimed, stated)


def _has_the_same_digits(claimed: Figure, stated: Figure) -> bool:
    """Million for billion, a dropped zero, miles for kilometres, percent for points."""
    digits = [f"{abs(figure.value) / figure.step:.0f}" for figure in (claimed, stated)]
    if claimed.unit != stated.unit:
        return claimed.value == stated.value and dimension(claimed.unit) != "time"
    ratio = abs(claimed.value / (stated.value or 1))
    return digits[0] == digits[1] and (len(digits[0]) > 1 or not 0.005 < ratio < 200)


def _is_transposed(claimed: Figure, stated: Figure) -> bool:
    return sorted(f"{claimed.value:.12g}") == sorted(f"{stated.value:.12g}") and claimed.unit == stated.unit


def _mend(scene: Scene, claimed: Figure, passage: Passage, stated: Figure) -> tuple[tuple[int, int], str | None]:
    target = scene.target
    if claimed.unit != stated.unit:
        return claimed.span, passage.text[slice(*stated.span)] if passage.language == target.language else None
    if passage.language == target.language and not stated.spelled and not claimed.spelled:
        return claimed.number_span, passage.text[slice(*stated.number_span)]
    if stated.kind == "ordinal" or stated.upper is not None or (stated.spelled and claimed.spelled):
        written = passage.text[slice(*stated.number_span)].lower()
        is_first = claimed.number_span[0] == 0
        return claimed.number_span, (
            written.capitalize() if is_first else written
        ) if passage.language == target.language else None
    return claimed.number_span, written_like(claimed, target.text, stated.value, stated.precision, target.language)
