"""The quotations of a text, each with its speaker and cue."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from factaudit.report import Quote, Span, contains
from factaudit.text.lexicon import table, word_set
from factaudit.text.people import without_possessive
from factaudit.text.quotations import without_quotations
from factaudit.text.spans import index_at
from factaudit.text.speech import Speech, Tag, find_speech
from factaudit.understand.parse import ParsedSentence, ParsedText

if TYPE_CHECKING:
    from spacy.tokens import Token

_PERSON = ("PERSON", "PER")
_LONGEST_SPEAKER = 10  # tokens
_REACH = 8  # sentences back, for a pronoun


@dataclass(frozen=True)
class _Speaker:
    name: str
    is_person: bool


def find_quotes(parsed: ParsedText) -> list[Quote]:
    """Each `span` lies inside the quotation marks. The parts of a split quotation are a quote each."""
    prose = parsed.prose
    cast = _Cast(parsed)
    quotes: list[Quote] = []
    for speech in find_speech(prose.text, prose.sentences, prose.language):
        if cast.sentence_at(speech.span[0]).block.in_references:
            continue
        speaker = cast.speaker_of(speech)
        cue = prose.text[slice(*speech.tag.cue)] if speech.tag else None
        quotes.append(
            Quote(
                text=prose.text[slice(*speech.span)],
                speaker=speaker.name if speaker else None,
                cue=quotes[-1].cue if speech.continues and quotes else cue,
                span=prose.to_source(speech.span),
            )
        )
    return quotes


class _Cast:
    """Who speaks. Give it the speeches in order."""

    def __init__(self, parsed: ParsedText) -> None:
        self._text, self._language = parsed.prose.text, parsed.prose.language
        self._outside = without_quotations(self._text, self._language)
        self._sentences = parsed.sentences
        self._spans = parsed.prose.sentences
        self._spoke: dict[int, _Speaker] = {}
        self._last: _Speaker | None = None
        self._genders: dict[str, str] = {}
        self._full_names: dict[str, str] = {}
        for sentence in parsed.sentences:
            for entity in sentence.doc.ents:
                if entity.label_ in _PERSON and len(parts := without_possessive(entity.text).split()) > 1:
                    full = " ".join(parts)
                    # Two people with one surname: it stays a surname.
                    known = self._full_names.setdefault(parts[-1], full)
                    if known.split()[0] != parts[0]:
                        self._full_names[parts[-1]] = parts[-1]

    def sentence_at(self, position: int) -> ParsedSentence:
        return self._sentences[self._index(position)]

    def speaker_of(self, speech: Speech) -> _Speaker | None:
        if speech.continues:
            speaker = self._last
        elif speech.tag:
            speaker = self._tagged(speech.tag)
        else:
            speaker = self._untagged(speech.span)
        self._last = speaker
        if speaker:
            self._spoke[self._index(max(speech.span[1] - 1, speech.tag.cue[0] if speech.tag else 0))] = speaker
        return speaker

    def _index(self, position: int) -> int:
        return index_at(self._spans, position)

    def _tagged(self, tag: Tag) -> _Speaker | None:
        sentence = self.sentence_at(tag.cue[0])
        tokens = self._tokens(sentence, tag.subject)
        cue = self._tokens(sentence, tag.cue)
        if tag.subject[0] < tag.cue[0] and cue and (subject := self._subject_of(cue[0], sentence)):
            return self._named(subject, sentence)
        if not tokens:
            return None
        first = next((token for token in tokens if token.pos_ in ("PROPN", "NOUN", "PRON")), tokens[0])
        while first.head in tokens and first.dep_ in word_set(self._language, "quotations", "within_name"):
            first = first.head
        return self._named(first, sentence, tokens)

    def _untagged(self, span: Span) -> _Speaker | None:
        """The subject of its sentence; or, for a sentence that is all quotation, whoever the one before it is about."""
        index = self._index(span[0])
        alone = not self._outside[self._spans[index][0] : span[0] - 1].strip()
        if alone and index == 0:
            return None
        sentence = self._sentences[index - alone]
        if alone and index - 1 in self._spoke:
            return self._spoke[index - 1]
        subject = self._subject_of(sentence.root, sentence) if sentence.root else None
        speaker = self._named(subject, sentence) if subject else None
        return speaker if speaker and speaker.is_person else None

    def _tokens(self, sentence: ParsedSentence, span: Span) -> list["Token"]:
        return [
            token
            for token in sentence.doc
            if contains(span, sentence.place(token, token)) and self._own(token, sentence)
        ]

    def _own(self, token: "Token", sentence: ParsedSentence) -> bool:
        return not self._outside[sentence.span[0] + token.idx].isspace()

    def _subject_of(self, verb: "Token", sentence: ParsedSentence) -> "Token | None":
        """A verb with no subject, such as "adding", has that of the verb above it."""
        for head in (verb, *verb.ancestors):
            subjects = [token for token in sentence.children(head, "subject") if self._own(token, sentence)]
            if subjects:
                return head.head if subjects[0].tag_ in ("WP", "WDT", "PRELS") else subjects[0]
        return None

    def _named(self, head: "Token", sentence: ParsedSentence, within: list["Token"] | None = None) -> _Speaker | None:
        if head.lower_ in word_set(self._language, "quotations", "pronouns"):
            return self._antecedent(head, sentence) or _Speaker(head.text, is_person=True)
        return self._phrase(head, sentence, within)

    def _phrase(self, head: "Token", sentence: ParsedSentence, within: list["Token"] | None = None) -> _Speaker | None:
        """The person whom a noun, or its apposition, names; else the noun with the words before it."""
        labels = word_set(self._language, "quotations", "apposition")
        nouns = [head, *(child for child in head.children if child.dep_ in labels and self._own(child, sentence))]
        people = [entity for entity in sentence.doc.ents if entity.label_ in _PERSON]
        person = next((entity for noun in nouns for entity in people if entity.start <= noun.i < entity.end), None)
        if person:
            name = without_possessive(person.text)
            return _Speaker(self._full_names.get(name, name), is_person=True)
        allowed = within or list(head.subtree)
        start = end = head.i
        while end - start < _LONGEST_SPEAKER and start and _extends(sentence.doc[start - 1], allowed):
            start -= 1
        while (
            end + 1 < len(sentence.doc) and sentence.doc[end + 1].pos_ == "PROPN" and sentence.doc[end + 1] in allowed
        ):
            end += 1
        name = sentence.doc[start : end + 1].text
        return _Speaker(self._full_names.get(name, name), name in self._full_names) if head.is_alpha else None

    def _antecedent(self, pronoun: "Token", sentence: ParsedSentence) -> _Speaker | None:
        """The nearest person who spoke, or was a sentence's subject, and was not called by another pronoun."""
        gender = table(self._language, "grammar").get("pronouns", {}).get(pronoun.lower_, {}).get("gender")
        here = self._index(sentence.span[0])
        for index in range(here, max(-1, here - _REACH), -1):
            earlier = self._sentences[index]
            subject = self._subject_of(earlier.root, earlier) if earlier.root else None
            about = self._phrase(subject, earlier) if subject and subject.pos_ != "PRON" else None
            for speaker in (self._spoke.get(index), about if about and about.is_person else None):
                if speaker and gender and self._genders.setdefault(speaker.name, gender) == gender:
                    return speaker
        return None


def _extends(token: "Token", allowed: list["Token"]) -> bool:
    return token in allowed and (not token.is_punct or token.text == "-")
