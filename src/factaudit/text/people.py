"""People as a text presents them: the job titles beside a name, and who a sentence says is speaking."""

import re
from collections.abc import Iterator

from factaudit.report import Span
from factaudit.text.grammar import grammar
from factaudit.text.quotations import without_quotations

_REACH = 110  # characters between a name and its title or its verb


def titles_of(name: Span, text: str, language: str) -> Iterator[Span]:
    """The job titles that `text` gives the person at `name`."""
    rules, start = grammar(language, "speakers"), max(0, name[0] - _REACH)
    # One character stands for the name, so that the expressions are compiled once.
    marked, shift = f"{text[start : name[0]]}\0{text[name[1] : name[1] + _REACH]}", name[1] - name[0] - 1
    for form in rules.table["titled"]:
        if found := rules.compile(form.replace("@", r"\x00")).search(marked):
            offset = start + (shift if found.start("title") > name[0] - start else 0)
            yield found.start("title") + offset, found.end("title") + offset
            return


def bare_name(written: Span, text: str, language: str) -> Span | None:
    """A run of capitalised words, without the titles that lead it. None where it is no person's name."""
    rules = grammar(language, "speakers")
    leading = rules.compile(r"(?:.*\s)?(?:<jobs>|<honorifics>|<words.function_words>)\.?(?:\s|\Z)").match(
        text, *written
    )
    start = leading.end() if leading else written[0]
    return (start, written[1]) if start < written[1] and not text.endswith(("'s", "’s"), *written) else None


def without_possessive(name: str) -> str:
    return name.removesuffix("'s").removesuffix("’s").strip()


def names_in(text: str, language: str) -> list[Span]:
    """The capitalised names outside quotation marks, without their titles."""
    outside = without_quotations(text, language)
    runs = grammar(language, "speakers").compile("<edge><name>").finditer(outside)
    return [name for run in runs if (name := bare_name(run.span(), outside, language))]


def said_by(text: str, language: str) -> Span | None:
    """The name that stands at the sentence's verb of saying."""
    rules, outside = grammar(language, "speakers"), without_quotations(text, language)
    names = names_in(text, language)
    # A reporter's notes: Ana Roth: "..."
    if label := next(
        (name for name in names if re.match(r"(?:,[^:]{1,50}| \([^)]*\))?: [\"“„]", text[name[1] :])), None
    ):
        return label
    for verb in rules.words("says").finditer(outside):
        for start, end in reversed(names):
            if end <= verb.start() and re.fullmatch(
                r"(?:,[^,\"“”]{1,70},| \([^)]*\))?(?: \w+ly| also| later)? ?", outside[end : verb.start()]
            ):
                return start, end
        is_inverted = (
            rules.compile(r"(?:[,\"”“]\s?|\A)\Z").search(outside[: verb.start()].rstrip() + " ") or " " in verb[0]
        )
        for start, end in names if is_inverted else ():
            between = outside[verb.end() : start]
            # "..., said her old deckhand Erlend Roe." Any words may describe a speaker, but "for" leads to an employer.
            is_described = (
                re.fullmatch(r"(?: [a-z-]+){1,4},? ", between)
                and not rules.words("words.function_words").fullmatch(between.split()[-1])
                and not re.search(r" (?:for|of|at|from|with|in|to) ", between)
                and not outside[end:].strip(" .")
            )
            if (
                start > verb.start()
                and len(between) < 60
                and (
                    between == " " or is_described or rules.compile(r"(?:<jobs>|<honorifics>)\.?,?\s\Z").search(between)
                )
            ):
                return start, end
    return None
