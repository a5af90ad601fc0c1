"""Whether each quotation stands in the sources as the text gives it, and with the same speaker."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from factaudit.models import Models
from factaudit.report import Finding, Page, Quote, Severity
from factaudit.review.quoting.originals import Original, QuotedPage
from factaudit.text.grammar import grammar
from factaudit.text.prose import Prose
from factaudit.text.words import guess_language, terms, words

# How alike two runs of words must be to be one quotation.
_BEYOND_DOUBT, _ALIKE, _WITH_THE_SAME_SPEAKER = 0.75, 0.6, 0.4
_SHARED_TERMS = 0.4  # of a quotation's content words, for a passage to be what it paraphrases
_SAME_NAME = 85


def check_quotations(
    quotes: Sequence[Quote], prose: Prose, pages: Sequence[Page], models: Models, *, own_sources: bool
) -> list[Finding]:
    """Set each quote's `status`, `original` and `source`, and return the `misquote` findings.

    `own_sources` says that the text was written from its supplied and cited pages, as a draft is. Otherwise a speaker
    may well have told the author what the pages only paraphrase, and only a near copy with another sense is reported.
    """
    read = [QuotedPage(page, prose.language) for page in pages] if quotes else []
    checks = (_Check(quote, prose, models, own_sources) for quote in quotes)
    return [finding for check in checks if (finding := check.against(read))]


@dataclass(frozen=True)
class _Check:
    quote: Quote
    prose: Prose
    models: Models
    own_sources: bool

    def against(self, pages: list[QuotedPage]) -> Finding | None:
        quote = self.quote
        language = guess_language(quote.text, self.prose.language)
        readable = [page for page in pages if page.language == language]
        likely = [page for page in readable if page.may_hold(quote.text)]
        if found := [original for page in likely if (original := page.exact(quote.text))]:
            quote.status, quote.source = "verbatim", found[0].page.page.source_id
            others = [self._other_speaker(original) for original in found]
            return self._misattributed(found[0], others[0]) if all(others) else None
        # A translation differs from its original, and from every other translation.
        if not readable or any(page.language != language and page.names(quote.speaker) for page in pages):
            return None
        quote.status = "not_found"
        if not quote.speaker and not quote.cue:
            return None
        about = [page for page in readable if page in likely or page.names(quote.speaker)]
        near = [original for page in about for original in page.near(quote.text)]
        return self._altered(near) or self._paraphrased(near) or self._unfounded(about)

    def _altered(self, near: list[Original]) -> Finding | None:
        original = max(near, key=lambda one: one.similarity + 0.1 * bool(one.speech), default=None)
        if original is None or not original.speech or self._is_short():
            return None
        own, same_speaker = self._is_own(original.page), self._same_speaker(original)
        needed = _BEYOND_DOUBT if not own else _WITH_THE_SAME_SPEAKER if same_speaker else _ALIKE
        if original.similarity < needed:
            return None
        self._mark_altered(original)
        if not own and not self._sense_differs(original):
            return None  # two reporters seldom take down the very same words
        return self._finding(
            f"The source has other words: “{original.text}”", "Quote these, or drop the marks.", original
        )

    def _paraphrased(self, near: list[Original]) -> Finding | None:
        content = set(terms(self.quote.text, self.prose.language))
        for original in sorted(near, key=lambda one: -one.similarity):
            page = original.page
            if self._is_short() or not self._is_own(page) or not page.names(self.quote.speaker):
                continue
            start, end = next(span for span in page.sentences if span[1] > original.span[0])
            passage = original.text if original.speech else page.text[start:end]
            shared = content & set(terms(passage, page.language))
            if len(shared) >= max(2, _SHARED_TERMS * len(content)):
                self._mark_altered(original)
                self.quote.original = passage
                message = f"This is a paraphrase in quotation marks. The source has: “{passage}”"
                return self._finding(message, "Drop the marks and report the speech, or quote the source.", original)
        return None

    def _unfounded(self, about: list[QuotedPage]) -> Finding | None:
        """Only a warning, since the author may have heard the words first-hand."""
        if self._is_short() or not any(self._is_own(page) and page.names(self.quote.speaker) for page in about):
            return None
        message = f"The sources mention {self.quote.speaker}, but none of them has these words."
        return self._finding(message, "Supply the source of the quotation, or drop the marks.", None, "warning")

    def _misattributed(self, original: Original, speaker: str | None) -> Finding:
        message = f"The source gives these words to {speaker}, not to {self.quote.speaker}."
        return self._finding(message, f"Attribute the quotation to {speaker}.", original)

    def _other_speaker(self, original: Original) -> str | None:
        """The person to whom the page gives the words, where it and the text both name one, and not the same."""
        theirs = self._tag_of(original)
        start, end = self.prose.from_source(self.quote.span)
        around = self.prose.text[max(0, start - 150) : start] + self.prose.text[end : end + 150]
        speaker = self.quote.speaker
        if speaker and speaker.split()[-1] in around and not original.speech:
            return original.page.other_turn(original.span[0], speaker)
        if not theirs or not speaker or speaker.split()[-1] not in around or self._same_speaker(original):
            return None
        language = original.page.language
        if grammar(language, "quotations").words("pronouns").search(theirs):
            return None
        named = self._people(f"{theirs} {self.quote.cue or ''}", language)
        is_person = any(name in speaker or speaker in name for name in self._people(around, self.prose.language))
        return named[0] if len(named) == 1 and is_person else None

    def _people(self, text: str, language: str) -> list[str]:
        return [entity.text for entity in self.models.parse(text, language).ents if entity.label_ in ("PERSON", "PER")]

    def _tag_of(self, original: Original) -> str:
        tag = original.speech[0].tag if original.speech else None
        return original.page.text[slice(*tag.subject)] if tag else ""

    def _same_speaker(self, original: Original) -> bool:
        """Whether the page credits this speaker: by part of the name, or by a pronoun if the page names them."""
        tag, language = self._tag_of(original).lower(), original.page.language
        if grammar(language, "quotations").words("pronouns").fullmatch(tag.strip(" .")):
            return original.page.names(self.quote.speaker)
        parts = [part for part in (self.quote.speaker or "").lower().split() if terms(part, language)]
        return bool(tag) and any(fuzz.partial_ratio(part, tag) >= _SAME_NAME for part in parts)

    def _sense_differs(self, original: Original) -> bool:
        return self.models.stance([(original.text, self.quote.text)], original.page.language)[0].contradicts > 0.9

    def _is_own(self, page: QuotedPage) -> bool:
        return self.own_sources and (page.page.supplied or page.page.service == "link")

    def _is_short(self) -> bool:
        fewest: int = grammar(self.prose.language, "quotations").table["fewest_words"]
        return len(words(self.quote.text)) < fewest

    def _mark_altered(self, original: Original) -> None:
        self.quote.status, self.quote.original, self.quote.source = (
            "altered",
            original.text,
            original.page.page.source_id,
        )

    def _finding(
        self, message: str, suggestion: str, original: Original | None, severity: Severity = "error"
    ) -> Finding:
        source = original.page.page.source_id if original else None
        return Finding(
            kind="misquote",
            severity=severity,
            span=self.quote.span,
            source=source,
            message=message,
            suggestion=suggestion,
        )
