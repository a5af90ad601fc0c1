"""Names in two stages: the parser's quick map of the whole text, then a transformer's reading of each pillar."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from factaudit.models import Models
from factaudit.report import Claim, Entity, Span, overlaps
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import word_set
from factaudit.text.people import without_possessive
from factaudit.text.prose import Prose
from factaudit.text.words import words
from factaudit.understand.parse import ParsedText

TRANSFORMER_PIPELINE = "en_core_web_trf"
_TYPES = {"PER": "PERSON", "MISC": "MISC"} | {
    label: label for label in ["PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"]
}
_MOST_NAMESAKES = 50

_Words = tuple[str, ...]


class NameMap:
    """The names that a text uses, and the full name for which a short one stands."""

    def __init__(self, parsed: ParsedText) -> None:
        self._language = language = parsed.prose.language
        self._titles = pattern(language, "names", "titles")
        self._spelling: dict[_Words, str] = {}
        self._types: dict[_Words, Counter[str]] = defaultdict(Counter)
        self._by_part: dict[str, list[_Words]] = defaultdict(list)
        for sentence in parsed.sentences:
            for found in sentence.doc.ents:
                if found.label_ in _TYPES and (name := self._words(found.text)):
                    self._types[name][_TYPES[found.label_]] += 1
                    if name not in self._spelling:
                        self._add(name, found.text)

    def resolve(self, entity: Entity) -> None:
        """Give `entity` its full name, and that name's type. A short form that fits two names gets neither."""
        short = self._words(entity.text)
        if not short:
            return
        fits = [name for name in self._by_part.get(short[0], ()) if self._stands_for(short, name, entity)]
        longest = max(fits, key=len, default=None)
        if longest and all(set(name) <= set(longest) for name in fits):
            entity.context_match, entity.type = self._spelling[longest], self._type(longest)

    def _add(self, name: _Words, spelling: str) -> None:
        parts = without_possessive(spelling).split()
        self._spelling[name] = " ".join(part for part in parts if self._words(part))
        for part in {*name, self._initials(name)}:
            if len(self._by_part[part]) < _MOST_NAMESAKES:
                self._by_part[part].append(name)

    def _stands_for(self, short: _Words, name: _Words, entity: Entity) -> bool:
        if len(short) >= len(name):
            return False
        opens, closes = name[: len(short)] == short, name[-len(short) :] == short
        if self._type(name) == "PERSON":
            return opens or closes
        if self._type(name) != "ORG" or entity.type in ("GPE", "LOC", "NORP"):  # Leeds is not Leeds University
            return False
        if self._titles.search(entity.text.removeprefix("The ")):
            return False
        return opens or closes or (entity.text.isupper() and short == (self._initials(name),))

    def _words(self, name: str) -> _Words:
        return tuple(words(self._titles.sub(" ", name)))

    def _initials(self, name: _Words) -> str:
        return "".join(word[0] for word in name if word not in word_set(self._language, "words", "function_words"))

    def _type(self, name: _Words) -> str:
        return self._types[name].most_common(1)[0][0]


def sharpen_entities(pillar: Claim, prose: Prose, models: Models, transformer: Models | None = None) -> None:
    """Read an English pillar's names again. Where the two stages overlap, this one sets the bounds.

    `transformer` has spaCy's transformer pipeline as its parser, and takes the place of the tagger in `models`.
    """
    if transformer:
        found = transformer.parse(pillar.text, "en").ents
        tagged = [((name.start_char, name.end_char), name.label_) for name in found]
    else:
        tagged = models.entities(pillar.text)
    first_stage = [(entity, _place(entity.text, pillar.text)) for entity in pillar.entities]
    sharpened = list(_merge(pillar, tagged, first_stage, prose))
    kept = [entity for entity, place in first_stage if not any(overlaps(place, span) for span, _ in tagged)]
    pillar.entities = sorted([*sharpened, *kept], key=lambda entity: pillar.text.find(entity.text))


def _merge(
    pillar: Claim, tagged: Sequence[tuple[Span, str]], first_stage: Sequence[tuple[Entity, Span | None]], prose: Prose
) -> Iterator[Entity]:
    for span, label in tagged:
        text, kind = pillar.text[span[0] : span[1]], _TYPES.get(label)
        earlier = next((entity for entity, place in first_stage if overlaps(place, span)), None)
        # The tagger has four labels. Where the parser's is a finer form of the same, it is kept.
        if earlier and (kind == "MISC" or (kind == "LOC" and earlier.type in ("GPE", "FAC"))):
            kind = earlier.type
        if kind and len(text) > 1 and (pillar.span or text in prose.text):  # a headline capitalises common words too
            within = prose.from_source(pillar.span) if pillar.span else None
            place = _place(text, prose.text, within) if within else None
            yield Entity(text=text, type=kind, span=prose.to_source(place) if place else None)


def _place(name: str, text: str, within: Span | None = None) -> Span | None:
    start = text.find(name, *(within or ()))
    return (start, start + len(name)) if start >= 0 else None
