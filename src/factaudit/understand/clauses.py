"""Splitting a sentence into clauses that can each be true or false by themselves.

A wrong split makes a claim that nobody wrote, so a sentence stays whole wherever its structure leaves doubt.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from factaudit.report import Span
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import table, word_set
from factaudit.understand.parse import ParsedSentence

if TYPE_CHECKING:
    from spacy.tokens import Token

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM", "ADV")
_JOINERS = frozenset(",;:–—，；：、") | {"--"}
_STOPS = frozenset(".!?。！？")


@dataclass(frozen=True)
class Clause:
    sentence: ParsedSentence
    own: list["Token"]
    tokens: list["Token"]
    """Its own tokens, with the subject or the attribution that it shares with the rest of the sentence."""

    @property
    def span(self) -> Span:
        return self.sentence.place(self.own[0], self.own[-1])

    def text(self, replacements: Mapping["Token", str]) -> str:
        conventions = table(self.sentence.language, "grammar")
        parts = []
        for token, following in zip(self.tokens, [*self.tokens[1:], None], strict=True):
            parts.append(replacements.get(token, token.text))
            if following is not None and following.i == token.i + 1:
                parts.append(token.whitespace_)
            elif following is not None and following.text not in _JOINERS | _STOPS:
                parts.append(conventions.get("space", " "))
        text = "".join(parts)
        if len(self.tokens) < len(self.sentence.doc) and self.tokens[-1].text not in _STOPS:
            text += conventions.get("full_stop", ".")
        return text[:1].upper() + text[1:] if self.tokens[0].i or self.tokens[0] in replacements else text


@dataclass(frozen=True)
class _Branch:
    """A part of the tree that can stand alone, once it is given `borrowed` in place of what is `dropped`."""

    head: "Token"
    borrowed: list["Token"]
    dropped: list["Token"]


def whole_clause(sentence: ParsedSentence) -> Clause:
    return Clause(sentence, list(sentence.doc), list(sentence.doc))


def split_clauses(sentence: ParsedSentence) -> list[Clause]:
    whole = [whole_clause(sentence)]
    root = sentence.root
    if root is None or pattern(sentence.language, "grammar", "binds").search(sentence.doc.text):
        return whole
    return (_is_verb(root) and _split_by_tree(sentence, root)) or _split_at_contrast(sentence) or whole


def _split_at_contrast(sentence: ParsedSentence) -> list[Clause]:
    """A comma and "while" part two clauses even where the parser took a verb, such as "numbers", for a noun."""
    doc, language = sentence.doc, sentence.language
    if sentence.quoted or pattern(language, "claims", "speech").search(doc.text):
        return []
    for joint in doc[4:]:
        contrasts = joint.lower_ in word_set(language, "grammar", "contrast") and joint.nbor(-1).text == ","
        if contrasts and subject_of(sentence, joint.head) and joint.head.right_edge.i >= len(doc) - 2:
            parts = [_tidy(list(tokens), language) for tokens in (doc[: joint.i], doc[joint.i + 1 :])]
            return [Clause(sentence, tokens, tokens) for tokens in parts] if all(parts) else []
    return []


def _split_by_tree(sentence: ParsedSentence, root: "Token") -> list[Clause]:
    everything = list(sentence.doc)
    core = _reported_clause(sentence, root) or root
    branches = [
        branch
        for branch in (*_coordinated(sentence, core), *_contrasted(sentence, core), *_relative(sentence, core))
        if not sentence.is_quoted(branch.head)
    ]
    if not branches:
        return []

    heads = {branch.head for branch in branches}
    dropped = {token for branch in branches for token in branch.dropped}
    inside = set(core.subtree) if core != root else set(everything)
    before = [token for token in everything if token not in inside and token.i < core.i]
    before += [token for token in core.lefts if core != root and token.dep_ == "mark"]
    after = [token for token in everything if token not in inside and token.i > core.i]

    def part(head: "Token | None", borrowed: list["Token"]) -> Clause:
        mine = [token for token in everything if token in inside and _owner(token, heads) == head]
        own = _tidy([token for token in mine if token not in dropped and token not in before], sentence.language)
        tokens = [*before, *borrowed, *own, *after]
        return Clause(sentence, [*before, *own] if head is None else own, tokens)

    parts = [part(None, []), *(part(branch.head, branch.borrowed) for branch in branches)]
    if any(sum(token.pos_ in _CONTENT for token in clause.own) < 2 or _is_unbalanced(clause) for clause in parts):
        return []
    return sorted(parts, key=lambda clause: clause.span)


def subject_of(sentence: ParsedSentence, verb: "Token") -> "Token | None":
    return next(iter(sentence.children(verb, "subject")), None)


def noun_phrase(noun: "Token") -> list["Token"]:
    """A noun with all that restricts it, and without what a comma or a bracket sets off."""
    tokens = list(noun.subtree)
    aside = next((n for n, token in enumerate(tokens) if token.i > noun.i and token.text in (",", "(", "—")), None)
    return tokens[:aside]


def _reported_clause(sentence: ParsedSentence, root: "Token") -> "Token | None":
    if not pattern(sentence.language, "claims", "speech").fullmatch(root.text):
        return None
    return next(iter(sentence.children(root, "complement")), None)


def _coordinated(sentence: ParsedSentence, verb: "Token", subject: "Token | None" = None) -> Iterator[_Branch]:
    """ "She built it and sold it." """
    subject = subject_of(sentence, verb) or subject
    padding = pattern(sentence.language, "claims", "padding").match(sentence.doc.text)
    if subject and padding and subject.idx < padding.end():
        return  # the parser took a report's dateline for the subject
    joints = sentence.children(verb, "coordinator")
    if subject is None or any(joint.lower_ not in word_set(sentence.language, "grammar", "and") for joint in joints):
        return
    heads = [head for parent in (verb, *joints) for head in sentence.children(parent, "conjunct")]
    heads += [head for head in sentence.children(verb, "complement") if _ends_at_semicolon(head)]
    if joiner := table(sentence.language, "grammar").get("required_joiner"):
        heads = [head for head in heads if _follows_joiner(sentence, head, joiner)]
    for head in filter(_is_verb, heads):
        if subject_of(sentence, head):
            yield _Branch(head, [], joints)
        elif (helpers := _shared_auxiliaries(sentence, verb, head)) is not None:
            yield _Branch(head, [*noun_phrase(subject), *helpers], joints)
        else:
            continue
        yield from _coordinated(sentence, head, subject)


def _follows_joiner(sentence: ParsedSentence, verb: "Token", joiner: str) -> bool:
    """A bare comma will do before a verb that has its own subject."""
    onward = sentence.doc.text[verb.left_edge.idx - 1 :]
    return bool(re.match(joiner, onward) or (onward[:1] in _JOINERS and subject_of(sentence, verb)))


def _shared_auxiliaries(sentence: ParsedSentence, first: "Token", second: "Token") -> list["Token"] | None:
    """What the second verb takes from the first ("has built and sold"). None where it cannot stand alone."""
    if not any(not token.is_punct and token.pos_ != "CCONJ" and token != second for token in first.rights):
        return None  # "wrote and directed the film": the object is shared too
    if any(sentence.children(token, "subject") for token in sentence.doc[first.i + 1 : second.i]):
        return None  # the second verb may go with the subject of the clause in between
    if sentence.children(second, "auxiliary") or "Fin" in second.morph.get("VerbForm", []):
        return []
    helpers = sentence.children(first, "auxiliary")
    if first.pos_ == "AUX" and "Part" in second.morph.get("VerbForm", []) and not sentence.children(first, "negation"):
        return [*helpers, first]  # "is legal here and banned there"
    if sentence.children(first, "negation") or first.tag_ != second.tag_:
        return None
    return helpers


def _contrasted(sentence: ParsedSentence, verb: "Token") -> Iterator[_Branch]:
    """ "Fares rose, while traffic fell." """
    for head in sentence.children(verb, "adverbial"):
        opener = head.left_edge
        if opener.lower_ in word_set(sentence.language, "grammar", "contrast") and subject_of(sentence, head):
            yield _Branch(head, [], [opener])


def _relative(sentence: ParsedSentence, verb: "Token") -> Iterator[_Branch]:
    """ "The ferry, which opened in 1990, ..." Only on the subject: elsewhere the parser often picks the wrong noun."""
    subject = subject_of(sentence, verb)
    for head in sentence.children(subject, "relative") if subject else ():
        opener, last = head.left_edge, head.right_edge
        pronouns = word_set(sentence.language, "grammar", "relative_pronouns")
        if subject and opener.lower_ in pronouns and opener == subject_of(sentence, head) and opener.i:
            commas = [token for token in sentence.doc[opener.i - 1 : last.i + 2] if token.text == ","]
            if commas and commas[0].i < opener.i:
                yield _Branch(head, noun_phrase(subject), [opener, commas[0], *(c for c in commas if c.i >= last.i)])


def _owner(token: "Token", heads: set["Token"]) -> "Token | None":
    return next((head for head in (token, *token.ancestors) if head in heads), None)


def _ends_at_semicolon(head: "Token") -> bool:
    return head.doc[head.right_edge.i + 1 : head.right_edge.i + 2].text == ";"


def _is_verb(token: "Token") -> bool:
    return token.pos_ in ("VERB", "AUX")


def _is_unbalanced(clause: Clause) -> bool:
    text = "".join(token.text for token in clause.tokens)
    return bool(text.count('"') % 2) or any(text.count(a) != text.count(b) for a, b in ("()", "[]", "《》"))


def _tidy(tokens: list["Token"], language: str) -> list["Token"]:
    """Without the commas and conjunctions that are left hanging at either end."""

    def hangs(token: "Token") -> bool:
        return token.text in _JOINERS | _STOPS or token.lower_ in word_set(language, "grammar", "and")

    kept = [number for number, token in enumerate(tokens) if not hangs(token)]
    return tokens[kept[0] : kept[-1] + 1] if kept else []
