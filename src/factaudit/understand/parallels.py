"""A sentence that answers one question for several matters, as one whole statement for each.

Writers say the shared words once: "Rents were 9% higher in 2012 and 4% higher in 2022". The parse tells which words
a later part has left out, and it gets them from the first. Where that is not clear, the sentence stays whole.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from factaudit.report import Entity, Span
from factaudit.text.figures import find_figures
from factaudit.text.grammar import any_of, pattern
from factaudit.text.lexicon import table, word_set
from factaudit.understand.scope_words import KINDS, NAMED_KINDS, Marker, markers_in

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_MOST_TOKENS = 45
"""The parse of a longer sentence is too often wrong."""
_QUOTES = frozenset('"“„「')
_VERBS = ("VERB", "AUX")
_HELPERS = ("do", "be", "have")
_LEADING_IN = ("ADP", "DET")


@dataclass(frozen=True)
class Parallel:
    text: str
    span: Span
    """Its own words in the sentence."""


@dataclass(frozen=True)
class Division:
    parts: list[Parallel]
    is_explicit: bool
    """The writer set the parts apart, with "both", or with a "but" between two courts or methods."""


@dataclass(frozen=True)
class _Part:
    tokens: list["Token"]
    marker: list["Token"]
    """With the preposition and the article that lead in to it."""

    @property
    def rest(self) -> list["Token"]:
        return [token for token in self.tokens if token not in self.marker and not token.is_punct]


def ways_to_divide(doc: "Doc", names: Sequence[Entity], language: str) -> Iterator[Division]:
    """One for each kind of matter of which the sentence's parts each name their own."""
    if len(doc) > _MOST_TOKENS or pattern(language, "scopes", "together").search(doc.text) or set(doc.text) & _QUOTES:
        return
    for kind in KINDS:
        markers = markers_in(doc.text, kind, names, language)
        specific = [marker for marker in markers if marker.is_specific]
        for chosen in [specific, markers] if specific != markers else [markers]:
            parts = _parts(doc, chosen, language)
            if len(parts) > 1 and (texts := _statements(parts, language)):
                spans = [(part.tokens[0].idx, _end(part.tokens[-1])) for part in parts]
                contrasts = (
                    kind in NAMED_KINDS
                    and bool(specific)
                    and _strength(doc.text[spans[0][1] : spans[1][0]], language) > 1
                )
                yield Division(
                    [Parallel(_as_sentence(text, language), span) for text, span in zip(texts, spans, strict=True)],
                    is_explicit=contrasts or bool(_announcement(doc, chosen, language)),
                )


def _announcement(doc: "Doc", markers: Sequence[Marker], language: str) -> list["Token"]:
    """The "both" of "both in Wales and in Fife", and not that of "both men"."""
    first = min(marker.span[0] for marker in markers)
    for word in pattern(language, "scopes", "each").finditer(doc.text):
        between = _within(doc, (word.end(), first))
        if word.end() <= first and all(token.pos_ in _LEADING_IN for token in between):
            return _within(doc, word.span())
    return []


def _parts(doc: "Doc", markers: Sequence[Marker], language: str) -> list[_Part]:
    """The sentence, cut at the strongest joint between each two markers."""
    ordered = sorted(markers, key=lambda marker: marker.span)
    joints = [_joint(doc, (one.span[1], other.span[0]), language) for one, other in pairwise(ordered)]
    cuts = [joint for joint in joints if joint]
    # A comma alone ends an opening phrase more often than a statement. It counts in a list, or where it is the rule.
    if not cuts:
        return []
    if language == "en":
        is_list = _strength(doc.text[slice(*cuts[-1])], language) == 1
        cuts = [cut for cut in cuts if _strength(doc.text[slice(*cut)], language) or is_list]
    announcing = _announcement(doc, markers, language)
    edges = [0, *(edge for cut in cuts for edge in cut), len(doc.text)]
    parts = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        tokens = [token for token in _within(doc, (start, end)) if token not in announcing]
        while tokens and tokens[-1].is_punct and tokens[-1].text not in "%)":
            tokens.pop()
        marker = next((_within(doc, one.span) for one in markers if start <= one.span[0] < end), [])
        if not (marker := [token for token in marker if token in tokens]):
            return []
        first = tokens.index(marker[0])
        while first and tokens[first - 1].pos_ in _LEADING_IN and tokens[first].pos_ != "ADP":
            first -= 1
        parts.append(_Part(tokens, tokens[first : tokens.index(marker[-1]) + 1]))
    return parts


def _joint(doc: "Doc", between: Span, language: str) -> Span | None:
    conjunctions = word_set(language, "grammar", "and") | word_set(language, "grammar", "contrast")
    word = any_of(conjunctions | word_set(language, "scopes", "joints")).pattern
    found = re.compile(rf"(?:[,;，；] ?)?(?:{word}) ?|[,;，；] ?", re.IGNORECASE).finditer(doc.text, *between)

    def rank(joint: re.Match[str]) -> tuple[int, bool, bool]:
        joins_verbs = any(token.head.pos_ in _VERBS for token in _within(doc, joint.span()))
        return _strength(joint[0], language), "," in joint[0], joins_verbs

    best = max(found, key=rank, default=None)
    return best.span() if best else None


def _strength(joint: str, language: str) -> int:
    """0 for a comma, 1 for a plain "and", and 2 for a semicolon or a contrast."""
    word, plain = joint.strip(",， ").lower(), table(language, "grammar").get("and", "").split()[:1]
    return 0 if not word else 1 if word in plain else 2


def _statements(parts: list[_Part], language: str) -> list[str] | None:
    first, last = parts[0], parts[-1]
    is_bare_list = first.tokens[-1] in first.marker and all(part.tokens[0] in part.marker for part in parts[1:])
    shares_the_end = not any(part.rest for part in parts[1:-1]) and not (last.rest and _has_verb(first.tokens))
    if is_bare_list and shares_the_end:
        after = last.tokens[len(last.marker) :]
        lists = [[*_with_marker(first, part), *after] for part in parts]
        if pattern(language, "scopes", "neither").search(first.tokens[0].doc.text):
            return [_denied(tokens) for tokens in lists] if _has_verb(lists[0]) else None
        return [_text(tokens) for tokens in lists]
    if not _has_verb(first.tokens) and not find_figures(_text(first.tokens), language):
        return None
    texts = [_text(first.tokens), *(_completed(part, first, language) for part in parts[1:])]
    return [text for text in texts if text] if all(texts) else None


def _completed(part: _Part, first: _Part, language: str) -> str | None:
    """A later part, with what it leaves unsaid taken from the first."""
    subjects, negations = (word_set(language, "grammar", role) for role in ("subject", "negation"))
    lead = part.tokens[0]
    if lead.pos_ == "SCONJ" and lead not in part.marker:
        return None  # "... and that it rose" depends on a verb of the first part
    if language == "en" and [token.lower_ for token in part.rest if token.lemma_ not in _HELPERS] == ["not"]:
        # "... but not in Wales", "... while Wales does not"
        return _denied(_with_marker(first, part)) if _has_verb(first.tokens) else None
    own = next((token for token in part.tokens if token.dep_ in subjects and token.head in part.tokens), None)
    if own is not None and _has_verb(part.tokens):
        if own.head.dep_ in word_set(language, "grammar", "relative"):
            return None
        subject = next((token for token in first.tokens if token.dep_ in subjects), None)
        if own.pos_ == "PRON" and subject is not None and subject not in first.marker:
            return _text(_replaced(part.tokens, [own], [token for token in subject.subtree if token in first.tokens]))
        return _text(part.tokens)
    if lead.pos_ == "DET" and lead.nbor(-1).text == ";" and len(part.rest) > 1:
        return _text(part.tokens)  # a clause, though the parser took its verb for a noun
    if any(token.dep_ in negations for token in first.tokens):
        return None  # it may or may not reach into the later part
    figure, earlier = _figure(part, language), _figure(first, language)
    said = {token.lower_ for token in first.tokens}
    adds = any(token.pos_ in _VERBS or token.dep_ in negations for token in part.rest) or any(
        not (token in figure or token.is_stop or token.lower_ in said) for token in part.rest
    )
    if figure and earlier and not adds:  # "... and 4% in 2022"
        return _text(_replaced(_with_marker(first, part), earlier, figure))
    counterpart = _counterpart(lead, part, first)
    shared = [token for token in first.tokens if counterpart and token.i < counterpart.i and token not in first.marker]
    return _text([*shared, *part.tokens]) if shared else None


def _counterpart(lead: "Token", part: _Part, first: _Part) -> "Token | None":
    """The word of the first part whose place `lead` takes."""
    if lead in part.marker:
        shares_the_verb = _has_verb([token for token in first.tokens if token.i < first.marker[0].i])
        fits = shares_the_verb != _has_verb(part.tokens) and not _lacks_preposition(part, first)
        return first.marker[0] if fits else None
    main = [token for token in first.tokens if token.dep_ == "ROOT" and token.pos_ in _VERBS]
    if not main:
        return None
    if lead.pos_ == "AUX" or (lead.pos_ == "VERB" and lead.tag_ not in ("VBN", "VBG")):
        return min([main[0], *(token for token in main[0].lefts if token.pos_ == "AUX")], key=lambda token: token.i)
    if main[0].pos_ == "VERB" and lead.pos_ in ("VERB", "ADJ"):
        return main[0]
    following = main[0].doc[main[0].i + 1 : main[0].i + 2]
    return following[0] if len(following) else None


def _figure(part: _Part, language: str) -> list["Token"]:
    """The tokens of the part's one figure. Empty where it has none, or several."""
    doc = part.tokens[0].doc
    found = [_within(doc, figure.span) for figure in find_figures(doc.text, language)]
    own = [tokens for tokens in found if tokens and tokens[0] in part.tokens and tokens[0] not in part.marker]
    return own[0] if len(own) == 1 else []


def _with_marker(first: _Part, other: _Part) -> list["Token"]:
    """The first part about the other's matter. In "in Wales and Fife", the preposition is shared too."""
    kept = first.marker[:1] if _lacks_preposition(other, first) else []
    return _replaced(first.tokens, first.marker, [*kept, *other.marker])


def _lacks_preposition(part: _Part, first: _Part) -> bool:
    return first.marker[0].pos_ == "ADP" and part.tokens[0] in part.marker and part.tokens[0].pos_ != "ADP"


def _denied(tokens: list["Token"]) -> str:
    """The English statement with "not" put in."""
    verbs = [token for token in tokens if token.pos_ in _VERBS]
    main = next((verb for verb in verbs if verb.dep_ == "ROOT"), verbs[0])
    verb = next((helper for helper in main.lefts if helper.pos_ == "AUX" and helper in tokens), main)
    helper = {"VBD": "did", "VBN": "did", "VBZ": "does"}.get(verb.tag_, "do")
    denial = f"{verb.text} not" if verb.pos_ == "AUX" else f"{helper} not {verb.lemma_}"
    place = tokens.index(verb)
    return f"{_text(tokens[:place])} {denial} {_text(tokens[place + 1 :])}"


def _replaced(tokens: list["Token"], old: list["Token"], new: list["Token"]) -> list["Token"]:
    return [kept for token in tokens for kept in (new if token == old[0] else [] if token in old else [token])]


def _has_verb(tokens: Sequence["Token"]) -> bool:
    return any(token.pos_ in _VERBS for token in tokens)


def _within(doc: "Doc", span: Span) -> list["Token"]:
    return [token for token in doc if span[0] < _end(token) and token.idx < span[1]]


def _end(token: "Token") -> int:
    return token.idx + len(token)


def _text(tokens: Sequence["Token"]) -> str:
    """Neighbours in the sentence keep their spacing, and others get the language's own."""
    gap = table(tokens[0].lang_, "grammar").get("space", " ") if tokens else ""
    spaces = [one.whitespace_ if two.i == one.i + 1 else gap * (not two.is_punct) for one, two in pairwise(tokens)]
    # The German parser takes a figure and the full stop after it for one token.
    words = [token.text.removesuffix(".") if token.i == len(token.doc) - 1 else token.text for token in tokens]
    return "".join(word + space for word, space in zip(words, [*spaces, ""], strict=False))


def _as_sentence(text: str, language: str) -> str:
    text = text.strip(",， ")
    return text[:1].upper() + text[1:] + str(table(language, "grammar").get("full_stop", "."))
