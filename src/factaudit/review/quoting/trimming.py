"""A quotation of speech with only its fillers, stumbles and false starts left out, which is no misquote."""

import re

from factaudit.report import Span
from factaudit.review.quoting.word_runs import Wording
from factaudit.text.grammar import grammar
from factaudit.text.words import terms

_LONGEST_CUT = 8  # words
_BREAKS_OFF = re.compile(r"[–—…]|--|\.\.\.|\w- | - ")


def find_trimmed(quoted: Wording, spoken: Wording, text: str, language: str) -> Span | None:
    """Which words of `spoken`, the wording of `text`, are those of `quoted`."""
    for start in (place for place, word in enumerate(spoken.words) if word == quoted.words[0]):
        reached = {start}
        for word in quoted.words[1:]:
            reached = {
                place
                for last in reached
                for place in range(last + 1, min(len(spoken.words), last + 2 + _LONGEST_CUT))
                if spoken.words[place] == word and _may_be_cut(spoken, last + 1, place, text, language)
            }
            if not reached:
                break
        else:
            return start, min(reached) + 1
    return None


def _may_be_cut(spoken: Wording, start: int, end: int, text: str, language: str) -> bool:
    if start == end:
        return True
    cut = text[spoken.spans[start - 1][1] : spoken.spans[end][0]]
    rest = re.findall(r"[^\W_]+", grammar(language, "speakers").words("fillers").sub(" ", cut).lower())
    has_weight = grammar(language, "contradictions").words("negations").search(cut) or re.search(r"\d", cut)
    # A speaker who stumbles says the words again. A "not" or a figure further off belongs to another statement.
    back, ahead = (len(rest), 2 * len(rest) - 1) if has_weight else (len(rest) + 1, len(rest) + 3)
    again = spoken.words[max(0, start - back) : start], spoken.words[end : end + ahead]
    if any(set(rest) <= set(words) for words in again):
        return True
    stumbles = grammar(language, "speakers").words("fillers").search(cut)
    if (
        stumbles
        and len(rest) <= 3
        and not has_weight
        and not terms(" ".join(word for word in rest if len(word) > 1), language)
    ):
        return True
    # Words between two dashes are an aside, and not a false start.
    return (
        len(_BREAKS_OFF.findall(cut)) == 1 and len(rest) <= 4 and not has_weight and not _BREAKS_OFF.match(cut.strip())
    )
