"""Figures that do not add up: changes, shares, totals and products."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations

from factaudit.report import Finding
from factaudit.review.consistency.changes import wrong_changes
from factaudit.review.consistency.ranges import Range, exactly, range_of, spell
from factaudit.review.consistency.skeleton import Skeleton, skeleton_of, with_continuations
from factaudit.review.own_words import Statement, as_warning
from factaudit.text.figures import Figure, comparable
from factaudit.text.units import convert

_MOST_PARTS = 8
_NEARLY_ALL = 0.7  # parts that reach this share of their total read as if they were all of it


def miscalculations(statements: list[Statement]) -> Iterator[Finding]:
    """At most one finding for a sentence, since one wrong figure may break several sums."""
    for statement in with_continuations(statements, "arithmetic"):
        if len(statement.figures) < 2:
            continue
        skeleton = skeleton_of(statement, "arithmetic")
        checks = (wrong_changes, _wrong_shares, _unequal_shares, _wrong_totals, _overfull_shares, _wrong_products)
        if not skeleton.has("other_basis") and (found := next((f for check in checks for f in check(skeleton)), None)):
            yield found


def _wrong_shares(skeleton: Skeleton) -> Iterator[Finding]:
    """ "100 of the 400, or 40%". It passes if any two amounts in it give the share, or if it is the remainder."""
    amounts = [figure for figure in skeleton.figures_in(skeleton.text) if figure.kind not in ("percent", "points")]
    for match in skeleton.matches("shares"):
        part, whole, share = (skeleton.figure(match[name]) for name in ("part", "whole", "share"))
        if share.kind != "percent" or not _same_quantity(part, whole) or not 0 < part.value <= whole.value:
            continue
        stated = range_of(share, "percent")
        results = [range_of(a).over(range_of(b)).times(100) for a in amounts for b in amounts if 0 < a.value < b.value]
        rest = exactly(100).minus(range_of(part).over(range_of(whole)).times(100))
        if part.value == whole.value:
            results.append(exactly(100))
        if not any(stated.meets(result) for result in (*results, rest)):
            right = spell(100 * part.value / whole.value)
            message = (
                f"{skeleton.written(part)} of {skeleton.written(whole)} is {right}%, not {skeleton.written(share)}."
            )
            yield _finding(skeleton, [part, whole, share], message, f"Write {right}%, or mend the other figures.")


def _unequal_shares(skeleton: Skeleton) -> Iterator[Finding]:
    """ "One in five, or 35%"."""
    for match in skeleton.matches("restated_shares"):
        one, other = sorted(skeleton.figures_in(match[0]), key=lambda figure: figure.precision)
        if other.precision > 1 >= one.precision and not range_of(one, "percent").meets(range_of(other, "percent")):
            message = f"“{skeleton.written(other)}” is {spell(other.value)}%, not {skeleton.written(one)}."
            yield _finding(skeleton, [one, other], message, "Keep the one that your source gives.")


def _wrong_totals(skeleton: Skeleton) -> Iterator[Finding]:
    for name in ("totals", "loose_totals"):
        for match in skeleton.matches(name):
            total = skeleton.figure(match["total"])
            parts = [part for part in skeleton.figures_in(match["parts"]) if _same_quantity(part, total)]
            if any(part.upper for part in parts):
                continue
            if not 2 <= len(parts) <= _MOST_PARTS or skeleton.has("no_plain_sum", match["parts"]):
                continue
            if any(not 0 < convert(part.value, part.unit or total.unit, total.unit) < total.value for part in parts):
                continue
            ranges = [range_of(part, total.unit if part.unit else None) for part in parts]
            subsets = (subset for size in range(2, len(parts) + 1) for subset in combinations(ranges, size))
            if any(reduce(Range.plus, subset).meets(range_of(total)) for subset in subsets):
                continue
            result = sum(convert(part.value, part.unit or total.unit, total.unit) for part in parts)
            short = result < total.value
            if short and skeleton.has("open_lists", skeleton.text[match.start() :]):
                continue
            listed = " + ".join(map(skeleton.written, parts))
            message = f"{listed} make {spell(result)}, not {skeleton.written(total)}."
            finding = _finding(
                skeleton, [total, *parts], message, "Mend the total or a part, or name what is left out."
            )
            if name == "totals":
                yield finding
            elif len(parts) > 2 and result >= _NEARLY_ALL * total.value:
                yield as_warning(finding)


def _overfull_shares(skeleton: Skeleton) -> Iterator[Finding]:
    """Shares of one whole that exclude each other, such as votes, and pass 100%."""
    shares = [figure for figure in skeleton.figures_in(skeleton.text) if figure.kind == "percent"]
    if len(shares) < 2 or skeleton.has("several_wholes") or len(skeleton.statement.dates) > 1:
        return
    if len(list(skeleton.matches("bases"))) > 1 or any(share.value >= 100 for share in shares):
        return
    exhaustive = next(skeleton.matches("remainders"), None)
    if not exhaustive and not next(skeleton.matches("partitions"), None):
        return
    total = reduce(Range.plus, (range_of(share, "percent") for share in shares))
    if total.low > 100 or (exhaustive and total.high < 100 and skeleton.text[: exhaustive.start()].strip()):
        result = spell(sum(convert(share.value, share.unit, "percent") for share in shares))
        message = f"The shares {', '.join(map(skeleton.written, shares))} make {result}% of one whole."
        finding = _finding(skeleton, shares, message, "Mend a share, or say that they overlap or leave some out.")
        yield finding if total.low > 100 else as_warning(finding)


def _wrong_products(skeleton: Skeleton) -> Iterator[Finding]:
    """ "12 benches at £500 each, £7,000 in all"."""
    for match in skeleton.matches("products"):
        count, each, total = (skeleton.figure(match[name]) for name in ("count", "each", "total"))
        if count.kind != "count" or count.bound != "exact" or count.upper or each.unit != total.unit:
            continue
        if len(skeleton.figures_in(skeleton.text)) == 3 and not range_of(each).times(count.value).meets(
            range_of(total)
        ):
            right = spell(count.value * each.value)
            message = (
                f"{skeleton.written(count)} times {skeleton.written(each)} is {right}, not {skeleton.written(total)}."
            )
            yield _finding(skeleton, [count, each, total], message, "Mend the total, or name what else is in it.")


def _same_quantity(part: Figure, whole: Figure) -> bool:
    """A part may leave its unit unsaid, as in "90 hectares: 40 of wood and 50 of meadow"."""
    return comparable(part, whole) or (part.kind == "count" and whole.kind == "measure")


def _finding(skeleton: Skeleton, figures: list[Figure], message: str, suggestion: str) -> Finding:
    return skeleton.statement.finding("arithmetic", [figure.span for figure in figures], message, suggestion)
