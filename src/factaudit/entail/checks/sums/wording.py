"""What the words around a figure say of how it was worked out."""

from factaudit.entail.checks.stated import beside
from factaudit.entail.target import Target
from factaudit.text.figures import Figure
from factaudit.text.grammar import grammar
from factaudit.text.units import dimension

_CHANGE_REACH = 14  # characters after a figure, in which a word such as "higher" is about it


def cues_of(target: Target, figure: Figure) -> set[str]:
    rules = grammar(target.language, "sums")
    before, after = beside(target.text, figure, target.figures, 45)
    # "More than a third" and "made by hand" speak of no change.
    before = rules.compile(r"<edge><figures.hedges>\s?\Z").sub("", before)
    before, after = rules.compile(r"<edge><by><edge>(?!\s?\Z)").sub("", before), rules.words("by").sub("", after)
    near = f"{before} # {after[: _CHANGE_REACH + after[_CHANGE_REACH:].find(' ') + 1]}"
    found = {
        **{name: rules.words(name).search(f"{before} # {after}") for name in ("difference", "total", "rate", "than")},
        **{name: rules.words(name).search(near) for name in ("change", "up", "down")},
        **{f"{name}_anywhere": rules.words(name).search(target.text) for name in ("total", "rate", "rest", "change")},
        "level": rules.compile(r"<edge>(?:<later>|<earlier>)\s?\Z").search(before),
        "part": rules.compile(r"\s?<of><edge>").match(after) and not rules.compile(r"<edge><by>\s?\Z").search(before),
        "whole": rules.before("a_whole", target.text, figure.span[0]),
        "governed": rules.compile(r"<edge><change>\s?\Z").search(before)
        or rules.compile(r"\s?<change><edge>").match(after),
        "as": rules.compile(r"\s<as><edge>").match(after),
        "points": figure.kind == "points" or rules.compile("<points>").fullmatch(figure.head or ""),
        "in_words": figure.spelled,
        "hedged": figure.bound != "exact",
        figure.kind: True,
    }
    return {name for name, holds in found.items() if holds}


def compares_the_same(target: Target, figure: Figure, operand: Figure) -> bool:
    """ "20% lighter" is not worked out from two prices."""
    rules = grammar(target.language, "sums")
    word = rules.words("compares").search(" ".join(beside(target.text, figure, target.figures, 14)))
    kind = "money" if operand.kind == "money" else dimension(operand.unit)
    return word is None or operand.unit in (None, "cent") or kind == rules.meaning("compares", word[0])


def periods_in(text: str, language: str) -> set[str]:
    """The units of time that an amount may be for: "month" in "£12 a month"."""
    rules = grammar(language, "sums")
    return {rules.meaning("per_period", word[0]) for word in rules.words("per_period").finditer(text)} - {""}
