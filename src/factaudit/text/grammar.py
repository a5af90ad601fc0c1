"""Regular expressions that the language files assemble from their own vocabularies.

In a topic's file, a vocabulary is a string of expressions separated by white space, a list of expressions, or a
table of such strings by their meaning. In an expression, `<name>` stands for any entry of that vocabulary
(`<topic.name>` for another file's), and `~` for a space or a hyphen. A language without the file borrows the English.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from factaudit.text.lexicon import HAN, table, words_of_all_languages

# Folding the case of so large a class as HAN would take most of the time that compiling takes, hence `(?-i:`.
_BUILT_IN = {
    "letter": rf"(?-i:[^\W\d_{HAN}])",
    "han": f"(?-i:[{HAN}])",
    # Private-use characters, for callers that put one in the place of each percentage, other figure and date.
    "share": "[\ue000-\ue0ff]",
    "amount": "[\ue100-\ue1ff]",
    "figure": "[\ue000-\ue1ff]",
    "date": "[\ue200-\ue2ff]",
    # Any place that is not inside a spelled word or a number. Chinese has one between all characters.
    "edge": rf"(?-i:(?<![^\W_{HAN}])|(?![^\W_{HAN}]))",
}
_REFERENCE = re.compile(r"(?<!\?P)<(?:([a-z]+)\.)?([a-z_]+)>")
_LOOK_BEHIND = 24


class Grammar:
    """One topic's expressions in one language. They ignore case, unless they say `(?-i:...)`."""

    def __init__(self, language: str, topic: str) -> None:
        self.language = language
        self.table: dict[str, Any] = table(language, topic) or table("en", topic)
        self._compiled: dict[str, re.Pattern[str]] = {}

    def entries(self, name: str) -> list[str]:
        """A vocabulary's expressions, the longest first."""
        given = self.table.get(name, ())
        if isinstance(given, dict):
            given = " ".join(given.values())
        return sorted(given.split() if isinstance(given, str) else given, key=len, reverse=True)

    def compile(self, expression: str) -> re.Pattern[str]:
        if expression not in self._compiled:
            self._compiled[expression] = re.compile(self._expand(expression), re.IGNORECASE)
        return self._compiled[expression]

    def words(self, name: str) -> re.Pattern[str]:
        """Any entry of a vocabulary, as whole words."""
        return self.compile(f"<edge><{name}><edge>")

    def after(self, name: str, text: str, position: int) -> re.Match[str] | None:
        """The entry that follows `position`, as the group `it`."""
        return self.compile(f"~?(?P<it><{name}>)<edge>").match(text, position)

    def before(self, name: str, text: str, position: int) -> re.Match[str] | None:
        """The entry that ends at `position` or a space before it, as the group `it`."""
        ending = self.compile(rf"<edge>(?P<it><{name}>)\s?\Z")
        return ending.search(text, max(0, position - _LOOK_BEHIND), position)

    def meaning(self, name: str, written: str) -> str:
        """The key under which a table lists `written`, or "" if it does not."""
        return _meaning(self, name, written)

    def _expand(self, expression: str) -> str:
        def vocabulary(reference: re.Match[str]) -> str:
            topic, name = reference.groups()
            if name in _BUILT_IN:
                return _BUILT_IN[name]
            owner = grammar(self.language, topic) if topic else self
            return _either(map(owner._expand, owner.entries(name)))

        return _REFERENCE.sub(vocabulary, expression.replace("~", r"[\s‐‑-]"))


@cache
def grammar(language: str, topic: str) -> Grammar:
    return Grammar(language, topic)


@cache
def pattern(language: str, topic: str, name: str) -> re.Pattern[str]:
    """`Grammar.words` with no borrowing from English: in a language that lacks the file, it matches nothing."""
    return grammar(language, topic).words(name) if table(language, topic) else any_of(())


@cache
def in_any_language(topic: str, name: str) -> re.Pattern[str]:
    """For a text whose language is not known. The entries must be plain expressions, without `<name>` or `~`."""
    return any_of(words_of_all_languages(topic, name))


def any_of(expressions: Iterable[str]) -> re.Pattern[str]:
    """Any of these plain expressions, as whole words."""
    edge, longest_first = _BUILT_IN["edge"], sorted(sorted(expressions), key=len, reverse=True)
    return re.compile(edge + _either(longest_first) + edge, re.IGNORECASE)


def _either(expressions: Iterable[str]) -> str:
    return f"(?:{'|'.join(expressions) or '(?!)'})"


@lru_cache(maxsize=10_000)
def _meaning(rules: Grammar, name: str, written: str) -> str:
    meanings: dict[str, str] = rules.table.get(name, {})
    return next(
        (key for key, forms in meanings.items() if rules.compile("|".join(forms.split())).fullmatch(written)), ""
    )
