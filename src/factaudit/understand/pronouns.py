"""Replacing a pronoun by what it stands for, so that a claim can be read alone."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from factaudit.text.lexicon import table, word_set
from factaudit.text.quotations import quoted_spans
from factaudit.understand.clauses import Clause, noun_phrase
from factaudit.understand.parse import ParsedSentence

if TYPE_CHECKING:
    from spacy.tokens import Token

_REACH = {"person": 4, "thing": 1, "plural": 1}  # sentences
_LONGEST_NAME = 9  # tokens


@dataclass
class _Mention:
    name: str
    kind: str
    """"person", "thing" or "plural"."""
    sentence: int
    is_subject: bool
    start: int


@dataclass
class Discourse:
    """Who and what the text has spoken of so far. Give it each sentence in turn."""

    language: str
    _mentions: list[_Mention] = field(default_factory=list)
    _genders: dict[str, str] = field(default_factory=dict)
    _count: int = 0

    def resolve(self, sentence: ParsedSentence, clauses: list[Clause]) -> list[dict["Token", str]]:
        """For each clause, its first pronoun that points outside it, with the name to put there."""
        self._count += 1
        self._mentions = [old for old in self._mentions if self._count - old.sentence <= _REACH["person"]]
        self._mentions += self._mentions_in(sentence)
        quoted = quoted_spans(sentence.doc.text, self.language)
        return [self._resolve(clause, quoted) for clause in clauses]

    def _resolve(self, clause: Clause, quoted: list[tuple[int, int]]) -> dict["Token", str]:
        pronouns = table(self.language, "grammar").get("pronouns", {})
        for token in clause.tokens:
            entry = pronouns.get(token.lower_)
            if not entry or any(start <= token.idx < end for start, end in quoted):
                continue
            possessive = token.dep_ in word_set(self.language, "grammar", "possessive")
            if not possessive and not _is_referring_subject(token, clause.sentence):
                continue
            if "person" not in entry["refers_to"] and _follows_a_noun(token, clause):
                continue  # it may well stand for that noun
            mention = self._antecedent(token, entry["refers_to"], entry.get("gender"))
            if mention is None:
                return {}
            if mention.sentence == self._count and any(other.i == mention.start for other in clause.tokens):
                continue
            self._mentions.append(_Mention(mention.name, mention.kind, self._count, not possessive, -1))
            return {token: mention.name + (table(self.language, "grammar")["genitive"] if possessive else "")}
        return {}

    def _antecedent(self, pronoun: "Token", kinds: list[str], gender: str | None) -> _Mention | None:
        def fits(mention: _Mention) -> bool:
            earlier = mention.sentence < self._count or mention.start < pronoun.i
            in_reach = self._count - mention.sentence <= _REACH[mention.kind]
            agrees = gender is None or self._genders.get(_surname(mention.name), gender) == gender
            return mention.kind in kinds and earlier and in_reach and agrees

        best = max(
            filter(fits, self._mentions),
            key=lambda mention: (mention.sentence + 1.5 * mention.is_subject, -mention.start),
            default=None,
        )
        if best and gender and best.kind == "person":
            self._genders[_surname(best.name)] = gender
        return best

    def _mentions_in(self, sentence: ParsedSentence) -> list[_Mention]:
        subjects = _main_subjects(sentence)
        titles = table(self.language, "grammar").get("titles", {})
        mentions = []
        for person in (entity for entity in sentence.doc.ents if entity.label_ in ("PERSON", "PER")):
            name = person.text.removesuffix("'s").removesuffix("’s")
            if person.start and (gender := titles.get(sentence.doc[person.start - 1].lower_.rstrip("."))):
                self._genders[_surname(name)] = gender
            leads = person.root in subjects or (person.root.dep_ in ("appos", "app") and person.root.head in subjects)
            mentions.append(_Mention(name, "person", self._count, leads, person.start))
        for subject in subjects:
            phrase = noun_phrase(subject)
            named = any(mention.is_subject for mention in mentions if mention.kind == "person")
            if subject.pos_ in ("NOUN", "PROPN") and not named and len(phrase) <= _LONGEST_NAME:
                plural = "Plur" in subject.morph.get("Number", []) or bool(subject.conjuncts)
                kind = "plural" if plural else "thing"
                mentions.append(_Mention(_as_name(phrase), kind, self._count, True, subject.i))
        return mentions


def _main_subjects(sentence: ParsedSentence) -> list["Token"]:
    root = sentence.root
    return sentence.children(root, "subject") if root else []


def _follows_a_noun(pronoun: "Token", clause: Clause) -> bool:
    return any(
        token.pos_ in ("NOUN", "PROPN") and token.i < pronoun.i for token in clause.own if token.ent_type_ != "DATE"
    )


def _is_referring_subject(token: "Token", sentence: ParsedSentence) -> bool:
    """Not the empty "it" of "it is hard to say"."""
    if token not in sentence.children(token.head, "subject"):
        return False
    if token.lower_ not in word_set(sentence.language, "grammar", "may_be_empty"):
        return True
    clause_follows = any(child.dep_ in ("ccomp", "xcomp", "csubj") for child in token.head.rights)
    return not (clause_follows and token.head.lemma_ in word_set(sentence.language, "grammar", "empty_verbs"))


def _as_name(phrase: list["Token"]) -> str:
    text = "".join(token.text_with_ws for token in phrase).strip()
    return text[:1].lower() + text[1:] if phrase[0].pos_ == "DET" else text


def _surname(name: str) -> str:
    return name.rpartition(" ")[2]
