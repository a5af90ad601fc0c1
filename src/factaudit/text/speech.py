"""Quoted speech and its tag: the verb of saying, and the words among which the speaker stands. It needs no model."""

from dataclasses import dataclass

from factaudit.report import Span
from factaudit.text.grammar import Grammar, grammar
from factaudit.text.quotations import quoted_spans, without_quotations
from factaudit.text.spans import index_at
from factaudit.text.words import words

_REACH = 300


@dataclass(frozen=True)
class Tag:
    cue: Span
    subject: Span
    """Holds the speaker, and maybe more: "the mayor, Ines Roth, at a rally"."""


@dataclass(frozen=True)
class Speech:
    span: Span
    """Inside the marks."""
    tag: Tag | None
    continues: bool
    """True for the second part of a quotation that a tag such as "she said" splits."""


def find_speech(text: str, sentences: list[Span], language: str) -> list[Speech]:
    """The quotations that give somebody's words. Titles, names and scare quotes are left out."""
    rules = grammar(language, "quotations")
    outside = without_quotations(text, language)
    spans = quoted_spans(text, language)
    found: list[Speech] = []
    last_end = 0
    for (start, end), following in zip(spans, [*(span[0] for span in spans[1:]), len(text)], strict=False):
        inner = _inside(text, start, end, rules)
        sentence_start = max(sentences[index_at(sentences, start)][0], start - _REACH)
        sentence_end = sentences[index_at(sentences, end + 1)][1]
        tag = _tag_after(text, inner, end, min(following + 1, max(end, sentence_end), end + _REACH), rules)
        previous = found[-1] if found else None
        continues = previous is not None and _continues(previous, text, last_end, start, rules)
        if not tag and not continues:
            tag = _tag_before(outside, sentence_start, start, rules)
        if _is_speech(text, inner, tag, continues, rules):
            found.append(Speech(inner, tag, continues and not tag))
            last_end = end
    return found


def _inside(text: str, start: int, end: int, rules: Grammar) -> Span:
    closed = text[end - 1] in rules.table["marks"][text[start]]
    inner = text[start + 1 : end - closed]
    first = start + 1 + len(inner) - len(inner.lstrip())
    return first, first + len(inner.strip())


def _tag_after(text: str, inner: Span, end: int, limit: int, rules: Grammar) -> Tag | None:
    if not rules.compile("<leads_to_tag>").match(text, max(0, inner[1] - 1)):
        return None
    matches = (rules.compile(form).match(text, end, limit) for form in rules.table["tags_after"])
    return next((Tag(match.span("cue"), match.span("subject")) for match in matches if match), None)


def _tag_before(outside: str, sentence_start: int, start: int, rules: Grammar) -> Tag | None:
    matches = (rules.compile(form).match(outside, sentence_start, start) for form in rules.table["tags_before"])
    return next((Tag(match.span("cue"), match.span("subject")) for match in matches if match), None)


def _continues(previous: Speech, text: str, previous_end: int, start: int, rules: Grammar) -> bool:
    if start - previous_end > _REACH:
        return False
    between = text[previous_end:start]
    if previous.tag and previous.tag.cue[0] >= previous_end:
        return bool(rules.compile("<tag_alone>").fullmatch(between))
    return not between.strip()


def _is_speech(text: str, inner: Span, tag: Tag | None, continues: bool, rules: Grammar) -> bool:
    quoted = text[slice(*inner)]
    length = len(words(quoted))
    if not length or rules.before("names_a_thing", text, inner[0] - 1):
        return False
    whole = bool(rules.compile("<utterance>").fullmatch(quoted))
    if rules.compile("<title>").fullmatch(quoted):
        return whole and tag is not None and tag.cue[0] > inner[1]
    return length >= rules.table["fewest_words"] or (whole and (tag is not None or continues))
