"""Replacing a pronoun by what it stands for, so that a claim can be read alone.

A wrong name makes a claim that nobody wrote, and then an accusation. So a pronoun stays wherever two could be meant.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from factaudit.text.lexicon import table, word_set
from factaudit.text.people import without_possessive
from factaudit.understand.clauses import Clause, noun_phrase
from factaudit.understand.parse import ParsedSentence, ParsedText

if TYPE_CHECKING:
    from spacy.tokens import Token

_REACH = {"person": 4, "thing": 1, "plural": 1}  # sentences
_LONGEST_NAME = 9  # tokens
_PERSON = ("PERSON", "PER")


@dataclass(frozen=True)
class _Mention:
    name: str
    kind: str
    """"person", "thing" or "plural"."""
    sentence: int
    is_subject: bool
    start: int


class Discourse:
    """Who and what the text has spoken of so far. Give it each sentence in turn."""

    def __init__(self, parsed: ParsedText) -> None:
        self._language = parsed.prose.language
        # The parser often takes a bare surname for a company's name, but knows it after a first name.
        self._surnames = {
            _surname(without_possessive(name.text))
            for sentence in parsed.sentences
            for name in sentence.doc.ents
            if name.label_ in _PERSON and len(name) > 1
        }
        self._mentions: list[_Mention] = []
        self._genders: dict[str, str] = {}
        self._count = 0

    def resolve(self, sentence: ParsedSentence, clauses: list[Clause]) -> list[dict["Token", str]]:
        """For each clause, its first pronoun that points outside it, with the name to put there."""
        self._count += 1
        self._mentions = [old for old in self._mentions if self._count - old.sentence <= _REACH["person"]]
        self._mentions += self._mentions_in(sentence)
        return [self._resolve(clause) for clause in clauses]

    def _resolve(self, clause: Clause) -> dict["Token", str]:
        grammar = table(self._language, "grammar")
        for token in clause.tokens:
            entry = grammar.get("pronouns", {}).get(token.lower_)
            possessive = token.dep_ in word_set(self._language, "grammar", "possessive")
            if not entry or clause.sentence.is_quoted(token) or not (possessive or _refers(token, clause.sentence)):
                continue
            if _may_point_within(token, clause, to_a_person="person" in entry["refers_to"], possessive=possessive):
                continue
            mention = self._antecedent(token, entry["refers_to"], entry.get("gender"))
            if mention is None:
                return {}
            self._mentions.append(replace(mention, sentence=self._count, is_subject=not possessive, start=-1))
            return {token: mention.name + (grammar["genitive"] if possessive else "")}
        return {}

    def _antecedent(self, pronoun: "Token", kinds: list[str], gender: str | None) -> _Mention | None:
        def fits(mention: _Mention) -> bool:
            earlier = mention.sentence < self._count or mention.start < pronoun.i
            in_reach = self._count - mention.sentence <= _REACH[mention.kind]
            agrees = gender is None or self._genders.get(_surname(mention.name), gender) == gender
            return mention.kind in kinds and earlier and in_reach and agrees

        fitting = list(filter(fits, self._mentions))
        best = max(fitting, key=lambda one: (one.sentence + 1.5 * one.is_subject, -one.start), default=None)
        if best is None or best.kind != "person":
            return best
        rivals = [other for other in fitting if _surname(other.name) != _surname(best.name)]
        is_topic = best.is_subject and self._count - best.sentence <= 1
        if rivals and not is_topic and not (gender and self._genders.get(_surname(best.name)) == gender):
            return None
        if gender:
            self._genders[_surname(best.name)] = gender
        return best

    def _mentions_in(self, sentence: ParsedSentence) -> list[_Mention]:
        subjects = sentence.children(sentence.root, "subject") if sentence.root else []
        subjects = [subject for subject in subjects if not sentence.is_quoted(subject)]
        mentions = list(self._people_in(sentence, subjects))
        named = any(mention.is_subject for mention in mentions)
        for subject in subjects:
            phrase = noun_phrase(subject)
            if subject.pos_ in ("NOUN", "PROPN") and not named and len(phrase) <= _LONGEST_NAME:
                plural = "Plur" in subject.morph.get("Number", []) or bool(subject.conjuncts)
                kind = "plural" if plural else "thing"
                mentions.append(_Mention(_as_name(phrase), kind, self._count, True, subject.i))
        return mentions

    def _people_in(self, sentence: ParsedSentence, subjects: list["Token"]) -> Iterator[_Mention]:
        titles = table(self._language, "grammar").get("titles", {})
        for person in sentence.doc.ents:
            name, root = without_possessive(person.text), person.root
            if person.label_ not in _PERSON and name not in self._surnames:
                continue
            if person.start and (gender := titles.get(sentence.doc[person.start - 1].lower_.rstrip("."))):
                self._genders[_surname(name)] = gender
            leads = root in subjects or (root.dep_ in ("appos", "app") and root.head in subjects)
            yield _Mention(name, "person", self._count, leads, person.start)


def is_personal(pronoun: "Token", language: str) -> bool:
    return "person" in table(language, "grammar")["pronouns"][pronoun.lower_]["refers_to"]


def _may_point_within(pronoun: "Token", clause: Clause, *, to_a_person: bool, possessive: bool) -> bool:
    """Whether the clause itself has what the pronoun may stand for: "Ada said she won", "In her book, Ada ..."."""
    spoken = [token for token in clause.tokens if not clause.sentence.is_quoted(token) and token.ent_type_ != "DATE"]
    earlier = [token for token in spoken if token.i < pronoun.i and token.pos_ in ("NOUN", "PROPN")]
    if not to_a_person:
        return any(possessive or token in clause.own for token in earlier)
    subjects = [subject for token in spoken for subject in clause.sentence.children(token, "subject")]
    if possessive:
        return not (subjects and min(subjects) in pronoun.ancestors) or bool(earlier)
    return any(token in subjects or token.ent_type_ in _PERSON for token in earlier)


def _refers(token: "Token", sentence: ParsedSentence) -> bool:
    """A subject, but not the empty "it" of "it is hard to say"."""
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
