"""Which claims a link or a marker is cited for. Many are cited for none, and are only further reading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factaudit.models import Models
from factaudit.report import Claim, Span, overlaps
from factaudit.review.references.entries import Entry
from factaudit.review.references.markers import Marker
from factaudit.text.figures import find_figures
from factaudit.text.grammar import pattern
from factaudit.text.links import TextLink
from factaudit.text.prose import Prose
from factaudit.text.spans import index_at, overlap_test

_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|[\w-]+(?:\.[a-z]{2,})+\S*")


@dataclass(frozen=True)
class Citing:
    link: TextLink
    span: Span
    """Of the link, or of the marker whose entry holds it."""
    claims: list[Claim]
    as_support: bool
    states_it: bool
    """The link's own text holds the fact."""


def find_citings(
    prose: Prose,
    links: Sequence[TextLink],
    entries: Sequence[Entry],
    markers: Sequence[Marker],
    claims: Sequence[Claim],
    models: Models,
) -> list[Citing]:
    """The links that stand in, or just after, a sentence with claims."""
    is_listed = overlap_test(entry.span for entry in entries)
    places = [(link, link.span) for link in links if not is_listed(link.span)]
    places += [(link, marker.span) for marker in markers if marker.entry for link in marker.entry.links]
    return list(_Sentences(prose, claims, models).citings(places)) if places and claims else []


class _Sentences:
    def __init__(self, prose: Prose, claims: Sequence[Claim], models: Models) -> None:
        self.prose, self.models = prose, models
        self.claims: dict[int, list[Claim]] = {}
        for claim in claims:
            if claim.span and claim.verdict != "opinion":
                self.claims.setdefault(prose.sentence_at(claim.span), []).append(claim)

    def citings(self, places: Sequence[tuple[TextLink, Span]]) -> Iterator[Citing]:
        prose = self.prose
        for link, span in places:
            if not (place := self._place(span)):
                continue
            start, end = place
            number = index_at(prose.sentences, start if end > start else start - 1)
            first, last = prose.sentences[number]
            before, label, after = prose.text[first:start], prose.text[start:end], prose.text[end:last]
            bare = span != link.span or self._is_bare_citation(before, label, after)
            if bare and number and not self._words_beside(before) and not self._words_beside(after):
                number -= 1  # "... in May. (Source)" is a sentence of its own
            claims = self.claims.get(number, [])
            states = not bare and bool(claims) and self._states_something(label, (start, end), (first, last))
            if states:
                claims = [claim for claim in claims if overlaps(claim.span, span)] or claims
            if claims:
                supports = (bare or states or self._attributes(before, label, after)) and not self._has(
                    "pointers", before
                )
                yield Citing(link, span, claims, supports, states)

    def _place(self, span: Span) -> Span | None:
        """In the prose. A marker, which the prose leaves out, stands at the end of the word before it on its line."""
        prose = self.prose
        start, end = prose.from_source(span)
        if end > start:
            return start, end
        while start and prose.text[start - 1].isspace():
            start -= 1
        beside = start and "\n" not in prose.document.text[prose.to_source((start - 1, start))[1] : span[0]]
        return (start, start) if beside else None

    def _has(self, kind: str, text: str) -> bool:
        return pattern(self.prose.language, "citing", kind).search(text) is not None

    def _words_beside(self, text: str) -> bool:
        return bool(re.search(r"\w", pattern(self.prose.language, "citing", "source_labels").sub("", text)))

    def _is_bare_citation(self, before: str, label: str, after: str) -> bool:
        """Whether the link stands apart from the sentence: a number, "(source)", "Source: ...", a name in brackets."""
        if not label or not self._words_beside(label + after):
            return True
        opened = re.search(r"[(（]([^()（）]*)$", before[-200:])
        if opened and (not self._words_beside(opened[1]) or _ADDRESS.fullmatch(label)):
            return True
        lead = re.split(r"[.。,，]", before)[-1]
        introduced = lead.rstrip().endswith((":", "：")) and not self._words_beside(lead)
        return introduced or (bool(_ADDRESS.fullmatch(label)) and not self._words_beside(before + after))

    def _states_something(self, label: str, span: Span, sentence: Span) -> bool:
        """The link's text holds the fact itself: a figure, a verb, or more common words than a name has."""
        language = self.prose.language
        if _ADDRESS.fullmatch(label):
            return False
        common_words = sum(word.islower() and len(word) > 3 for word in label.split())
        if not self._has("works", label) and (find_figures(label, language) or common_words >= 3):
            return True
        doc = self.models.parse(self.prose.text[slice(*sentence)], language)
        tokens = [token for token in doc if span[0] <= sentence[0] + token.idx < span[1]]
        verbs = [token for token in tokens if token.pos_ in ("VERB", "AUX") and token.dep_ != "amod"]
        # A verb that depends on a word of the link's text only describes that word: "a report published in May".
        return len(tokens) > 1 and any(verb.head == verb or verb.head not in tokens for verb in verbs)

    def _attributes(self, before: str, label: str, after: str) -> bool:
        """As in "according to [X]", "[a study] found", and "researchers [found]"."""
        near_before = re.split(r"[,，;]", before)[-1][-30:]
        if self._has("according_to", near_before) or self._has("reports", label):
            return True
        if not self._has("works", label):
            return bool(pattern(self.prose.language, "citing", "publishes").match(after.lstrip()))
        return self._has("reports", after[:60]) or (self._has("reports", near_before) and not after.strip(" .。"))
