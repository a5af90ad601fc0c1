"""A quiz's wrong options, which its writer does not assert."""

import re
from collections.abc import Iterator

from factaudit.text.lexicon import words_of_all_languages
from factaudit.text.traced import Change, Traced


def _any(name: str) -> str:
    return "|".join(sorted(words_of_all_languages("sentences", name), reverse=True))


_LEAD = r"^[ \t>*_#-]{0,12}+(?:(?:Q|Question |Frage )?\d{1,3}[.):、][ \t*_]*)?"
_ANSWER = rf"\s*+[>*_( -]*+(?:{_any('answer_labels')})[ *_]*[:：][ *_]*"
_TRUE_OR_FALSE = re.compile(
    rf"{_LEAD}(?:{_any('true_or_false')})[ *_]*[:?,：？—–-][\s*_]*+(?P<statement>[^\n]+?)"
    rf"(?P<answer>(?:{_ANSWER}|\s++[>*_( -]*+)(?:(?P<true>{_any('answered_true')})|{_any('answered_false')})"
    r"[*_)]*(?:[.!。，,:]|$)[*_)]*|$)",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL = r"[ \t>]*+(?:[-*+] +)?[*_]*+(?:\(?(?P<letter>[A-Fa-f])(?:[.)] |[、．）])|\[(?P<box>[ xX])\] )"
_OPTION = re.compile(rf"^{_LABEL}[^\n]*", re.MULTILINE)
_CHOICE = re.compile(
    rf"(?P<asked>[?？][*_ ]*)?\n(?P<options>(?:\n?{_LABEL}[^\n]*+\n?){{2,8}}+)"
    rf"(?P<answer>(?i:{_ANSWER})\(?(?P<right>[A-Fa-f])(?:[.)。]|(?=[*_]*(?:$| [-–—(])))[*_]*)?",
    re.MULTILINE,
)
_MARKED_RIGHT = re.compile(r"[✓✔✅]|\((?:correct|richtig)\)|\[[xX]\] ", re.IGNORECASE)
_KEY = re.compile(rf"{_LEAD}(?:{_any('answer_keys')})[ *_]*(?:[:：]|$)", re.IGNORECASE | re.MULTILINE)


def without_wrong_options(source: Traced) -> Traced:
    """What is left of a quiz is its questions, its right answers and their explanations."""
    has_key = bool(_KEY.search(source.text))
    return source.change([*_true_or_false(source.text, has_key), *_choices(source.text, has_key)])


def _true_or_false(text: str, has_key: bool) -> Iterator[Change]:
    """A true-or-false question with no answer in the text is kept: the user may be asking it."""
    for question in _TRUE_OR_FALSE.finditer(text):
        if question["true"]:
            yield from ((question.start(), question.start("statement"), ""), (*question.span("answer"), ""))
        elif question["answer"] or has_key:
            yield *question.span(), ""


def _choices(text: str, has_key: bool) -> Iterator[Change]:
    """A lettered list is taken for a quiz only where the text names the right answers."""
    for choice in _CHOICE.finditer(text):
        options = list(_OPTION.finditer(text, *choice.span("options")))
        named = (choice["right"] or "").lower()
        right = [one for one in options if (one["letter"] or "?").lower() == named or _MARKED_RIGHT.search(one[0])]
        if named or (choice["asked"] and (right or has_key)):
            yield from ((*option.span(), "") for option in options if option not in right)
            yield *choice.span("answer"), ""
