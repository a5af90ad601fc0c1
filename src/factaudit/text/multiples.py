"""Words that are figures without a number: "twice", "doubled", "halved"."""

from factaudit.report import overlaps
from factaudit.text.figures import Figure, find_figures, in_context
from factaudit.text.grammar import grammar

_PRECISION = 0.2  # "doubled" is fair from 1.9 to 2.1


def find_quantities(text: str, language: str) -> list[Figure]:
    """The figures and the multiples, in order."""
    rules, figures = grammar(language, "sums"), find_figures(text, language)
    for word in rules.compile("<edge><multiples><edge><as_a_multiple>").finditer(text):
        value = float(rules.meaning("multiples", word[0]) or 0)
        if value and not any(overlaps(figure.span, word.span()) for figure in figures):
            step = _PRECISION * min(1, value)
            multiple = Figure(word.span(), word.span(), value, step, "measure", "times", precision=step, spelled=True)
            figures.append(in_context(multiple, text, grammar(language, "figures")))
    return sorted(figures, key=lambda figure: figure.span)
