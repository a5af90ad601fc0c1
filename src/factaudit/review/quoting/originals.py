"""Where a page has a quotation's words, or the nearest thing to them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from factaudit.report import Page, Span
from factaudit.review.quoting.trimming import find_trimmed
from factaudit.review.quoting.word_runs import Wording, wording_of
from factaudit.text.grammar import grammar
from factaudit.text.sentences import split_sentences
from factaudit.text.speech import Speech, find_speech
from factaudit.text.turns import find_turns
from factaudit.text.words import guess_language, terms

EDITORIAL = re.compile(r"\[[^\[\]]{0,80}\]|【[^【】]{0,40}】|\((?:sic|\.\.\.|…)\)|(?:\. ?){3,4}|…+")
"""An insertion or an ellipsis."""
_CLAUSE_END = re.compile(r"[,.;:!?–—，。；：！？]")
_CANDIDATES = 4
_WHOLE_CLAUSES_BONUS = 0.1
_SHORT_GAP = 3  # words


@dataclass(frozen=True)
class Original:
    page: "QuotedPage"
    span: Span
    similarity: float
    """Of the two runs of words, from 0 to 1."""
    speech: list[Speech]
    """The page's quotation that it is part of. Empty where the page gives it in its own words."""

    @property
    def text(self) -> str:
        """Without the tag of a split quotation."""
        start, end = self.span
        parts = [(max(start, a), min(end, b)) for a, b in (part.span for part in self.speech)] or [self.span]
        return " ".join(self.page.text[a:b] for a, b in parts if a < b)


class QuotedPage:
    """A page that is searched for quotations. Its sentences and speeches are found only on first need."""

    def __init__(self, page: Page, default_language: str) -> None:
        self.page, self.text = page, page.text
        self.language = guess_language(page.text, default_language)
        self._lower = page.text.lower()

    def names(self, speaker: str | None) -> bool:
        """Whether the last word of the speaker's name is on the page."""
        return bool(speaker) and (speaker or "").lower().split()[-1] in self._lower

    def other_turn(self, position: int, speaker: str) -> str | None:
        """Who speaks at `position`, if it is somebody else in a transcript or a mail in which `speaker` takes part."""
        turns, surname = find_turns(self.text, self.language), speaker.lower().split()[-1]
        owner = next((turn.speaker for turn in turns if turn.span[0] <= position < turn.span[1]), None)
        has_turns = any(surname in (turn.speaker or "").lower() for turn in turns)
        return owner if owner and has_turns and not set(owner.lower().split()) & set(speaker.lower().split()) else None

    def may_hold(self, quoted: str) -> bool:
        wanted = set(terms(quoted, self.language))
        return 2 * sum(term[:4] in self._lower for term in wanted) >= len(wanted) - 1

    def exact(self, quoted: str) -> Original | None:
        """Where the page has the quotation word for word. An ellipsis may leave out anything but a short negation."""
        parts = [part for text in EDITORIAL.split(quoted) if (part := wording_of(text, self.language)).words]
        for wording in (self._everything, self._spoken):
            places = self._in_order(parts, wording)
            if places and not self._cuts_a_negation(quoted, places, wording):
                return self._whole(places, wording)
        trimmed = [find_trimmed(part, self._everything, self.text, self.language) for part in parts]
        places = [place for place in trimmed if place]
        if (
            places
            and places == trimmed == sorted(places)
            and not self._cuts_a_negation(quoted, places, self._everything)
        ):
            return self._whole(places, self._everything)
        return None

    def _cuts_a_negation(self, quoted: str, places: list[Span], wording: Wording) -> bool:
        """Words in brackets may put it back, as in "we [won't] close"."""
        gaps = (wording.words[end:start] for (_, end), (start, _) in pairwise(places))
        negation = grammar(self.language, "contradictions").words("negations")
        return "[" not in quoted and any(len(gap) <= _SHORT_GAP and negation.search(" ".join(gap)) for gap in gaps)

    def _whole(self, places: list[Span], wording: Wording) -> Original:
        span = wording.place(places[0][0], places[-1][1])
        return Original(self, span, 1.0, self._speech_at(span[0]))

    def near(self, quoted: str) -> Iterator[Original]:
        """The likeliest stretch of each of the few quotations and sentences that share most words with it."""
        wanted = wording_of(EDITORIAL.sub(" ", quoted), self.language).words
        content = set(terms(quoted, self.language))
        ranked = sorted(self._units, key=lambda unit: (-len(content & unit[0]), not unit[2]))
        for shared, spans, speech in ranked[:_CANDIDATES]:
            wording = wording_of(self.text, self.language, spans)
            if content & shared and wording.words:
                similarity, (start, end) = self._best_stretch(wanted, wording)
                yield Original(self, wording.place(start, end), similarity, speech)

    def _best_stretch(self, wanted: list[str], wording: Wording) -> tuple[float, Span]:
        words = wording.words
        aligned = fuzz.partial_ratio_alignment(wanted, words)
        start, end = (aligned.dest_start, aligned.dest_end) if aligned else (0, len(words))
        gaps = enumerate(pairwise(wording.spans), start=1)
        breaks = [0, *(i for i, (a, b) in gaps if _CLAUSE_END.search(self.text, a[1], b[0])), len(words)]
        nearby = [i for i in breaks if start - len(wanted) <= i <= end + len(wanted)]
        scored = [(fuzz.ratio(wanted, words[a:b]) / 100, (a, b)) for a in nearby for b in nearby if a < b]
        loose = fuzz.ratio(wanted, words[start:end]) / 100, (start, max(end, start + 1))
        whole = max(scored, default=loose)
        return whole if whole[0] + _WHOLE_CLAUSES_BONUS >= loose[0] else loose

    @staticmethod
    def _in_order(parts: list[Wording], wording: Wording) -> list[Span]:
        places: list[Span] = []
        for part in parts:
            start = wording.find(part, places[-1][1] if places else 0)
            if start is None:
                return []
            places.append((start, start + len(part.words)))
        return places

    def _speech_at(self, position: int) -> list[Speech]:
        index = bisect_right(self._speeches, position, key=lambda speech: speech[0].span[0]) - 1
        inside = index >= 0 and any(part.span[0] <= position < part.span[1] for part in self._speeches[index])
        return self._speeches[index] if inside else []

    @cached_property
    def sentences(self) -> list[Span]:
        return split_sentences(self.text, self.language)

    @cached_property
    def _speeches(self) -> list[list[Speech]]:
        """Each quotation with the parts that continue it."""
        groups: list[list[Speech]] = []
        for speech in find_speech(self.text, self.sentences, self.language):
            if speech.continues and groups:
                groups[-1].append(speech)
            else:
                groups.append([speech])
        return groups

    @cached_property
    def _units(self) -> list[tuple[set[str], list[Span], list[Speech]]]:
        units = [([part.span for part in speech], speech) for speech in self._speeches]
        units += [([span], []) for span in self.sentences]
        return [
            ({term for span in spans for term in terms(self.text[slice(*span)], self.language)}, spans, speech)
            for spans, speech in units
        ]

    @cached_property
    def _everything(self) -> Wording:
        return wording_of(self.text, self.language)

    @cached_property
    def _spoken(self) -> Wording:
        """The quoted words alone, without the tags that split them or an editor's insertions."""
        text = EDITORIAL.sub(lambda match: " " * len(match[0]), self.text)
        return wording_of(text, self.language, [part.span for speech in self._speeches for part in speech])
