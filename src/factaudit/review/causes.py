"""A correlation sold as a cause: the text says that X brings about Y, and its source only saw them go together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from factaudit.report import Claim, Finding, Page, Span, overlaps
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import table
from factaudit.text.prose import Prose
from factaudit.text.sentences import split_sentences
from factaudit.text.words import guess_language, terms

_BREAK = re.compile(r"[;:；：]|\bbut\b|\baber\b|但是?")


@dataclass(frozen=True)
class _Assertion:
    span: Span
    word: Span
    sides: tuple[frozenset[str], ...]
    """The terms before and after the causal word; one set where the verb comes last."""

    def is_about(self, others: frozenset[str]) -> bool:
        return all(side & others for side in self.sides) and len(others & frozenset().union(*self.sides)) >= 2


@dataclass(frozen=True)
class _Account:
    """What one source, or the rest of the text itself, says about a study."""

    text: str
    language: str
    source: str | None

    @cached_property
    def sentences(self) -> list[tuple[str, frozenset[str]]]:
        found = (self.text[start:end] for start, end in split_sentences(self.text, self.language))
        return [(sentence, frozenset(terms(sentence, self.language))) for sentence in found]

    @cached_property
    def disclaimers(self) -> list[int]:
        return [place for place, (sentence, _) in enumerate(self.sentences) if self.says("disclaimer", sentence)]

    @cached_property
    def correlations(self) -> list[tuple[str, frozenset[str]]]:
        if not self.says("study", self.text):
            return []
        return [entry for entry in self.sentences if self.says("correlational", entry[0])]

    @cached_property
    def proofs(self) -> list[frozenset[str]]:
        """The terms of the sentences in which a source asserts a cause itself, or reports an experiment."""
        if self.source is None or self.disclaimers:
            return []
        experiment = self.says("experimental", self.text)
        return [found for sentence, found in self.sentences if experiment or _causal_word(sentence, self.language)]

    def says(self, kind: str, text: str) -> bool:
        return pattern(self.language, "causes", kind).search(text) is not None

    def disclaimer_on(self, assertion: _Assertion) -> str | None:
        for place in self.disclaimers:
            around = self.sentences[max(0, place - 4) : place + 3]
            if any(assertion.is_about(found) for _, found in around):
                return self.sentences[place][0]
        return None


def find_causal_overreach(prose: Prose, claims: Sequence[Claim], pages: Sequence[Page]) -> list[tuple[Finding, str]]:
    """Each finding with the passage that it rests on."""
    assertions = list(_assertions(prose))
    if not assertions:
        return []
    accounts = [_Account(page.text, guess_language(page.text, prose.language), page.source_id) for page in pages]
    accounts.append(_Account(prose.text, prose.language, None))
    findings = []
    for assertion in assertions:
        span = prose.to_source(assertion.span)
        own = [claim for claim in claims if overlaps(claim.span, prose.to_source(assertion.word))]
        read = {evidence.source for claim in own for evidence in claim.evidence}
        if found := _weaker_account(assertion, accounts, read, prose.language):
            quote, source = found
            wording = table(prose.language, "causes")["suggestion"]
            finding = Finding(
                kind="causal_overreach",
                span=span,
                claim=own[-1].id if own else None,
                source=source,
                message=f"This asserts a cause, but {'the source' if source else 'the text itself'} "
                f"reports only a correlation: “{quote}”",
                suggestion=f"Say what was observed (“{wording}”), or cite a study that shows the cause.",
            )
            findings.append((finding, quote))
    return findings


def _weaker_account(
    assertion: _Assertion, accounts: list[_Account], read: set[str], language: str
) -> tuple[str, str | None] | None:
    for account in accounts:
        if account.language != language and account.source in read and account.disclaimers:
            return account.sentences[account.disclaimers[0]][0], account.source
        if quote := account.disclaimer_on(assertion):
            return quote, account.source
    if any(assertion.is_about(found) for account in accounts for found in account.proofs):
        return None
    for account in accounts:
        for sentence, found in account.correlations if account.source else ():
            if assertion.is_about(found):
                return sentence, account.source
    return None


def _assertions(prose: Prose) -> Iterator[_Assertion]:
    language = prose.language
    for start, end in prose.sentences:
        sentence = prose.text[start:end]
        if word := _causal_word(sentence, language):
            halves = (sentence[: word.start()], sentence[word.start() :])
            sides = [frozenset(terms(_without_method(half, language), language)) for half in halves]
            yield _Assertion((start, end), (start + word.start(), start + word.end()), tuple(filter(None, sides)))


def _without_method(text: str, language: str) -> str:
    """Without words such as "study" and "causes", which say nothing of the subject."""
    for kind in ("study", "causal"):
        text = pattern(language, "causes", kind).sub(lambda word: " ".join(["", *word[0].split()[1:], ""]), text)
    return text


def _causal_word(sentence: str, language: str) -> re.Match[str] | None:
    """The word by which the sentence asserts a cause, unless its clause doubts, denies or asks."""
    if sentence.endswith(("?", "？")):
        return None
    for kind in ("causal", "effect"):
        for word in pattern(language, "causes", kind).finditer(sentence):
            before = _BREAK.split(sentence[max(0, word.start() - 300) : word.start()])[-1]
            clause = before + word[0] + re.split("[,，]", sentence[word.end() : word.end() + 25])[0]
            hedged = any(pattern(language, "causes", hedge).search(clause) for hedge in ("cautious", "correlational"))
            if not hedged and not (kind == "effect" and pattern(language, "causes", "describing").search(before)):
                return word
    return None
