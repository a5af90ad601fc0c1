"""In a Chinese text, a name is given first in Chinese with the English in brackets, and afterwards in Chinese alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from factaudit.report import Edit, Finding, Page, Span
from factaudit.review.own_words import Statement, statements_of
from factaudit.settings import Settings
from factaudit.text.grammar import Grammar, grammar
from factaudit.text.lexicon import table
from factaudit.text.prose import Prose

LookUp = Callable[[str, str], str | None]
"""From an English name and its sentence to the Chinese name, if one is known."""

_MOST_LOOK_UPS = 30
_NOT_PROSE = re.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z][a-z.-]+", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class _Mention:
    statement: Statement
    span: Span
    name: str
    gloss: Span | None
    """Its brackets, where it follows a Chinese name in them."""
    chinese: str | None
    """The Chinese in brackets after it, where the two are the wrong way round."""


def check_localization(
    prose: Prose, settings: Settings, look_up: LookUp | None = None, sources: Sequence[Page] = ()
) -> list[Finding]:
    """`localization` findings, with an edit where the text, the glossary or `look_up` gives the Chinese name."""
    if not table(prose.language, "localization"):
        return []
    names = _Names(prose, settings, look_up)
    mentions = (mention for statement in statements_of(prose) for mention in names.mentions(statement))
    found = [(mention, finding) for mention in mentions if (finding := names.check(mention))]
    for mention, finding in found:
        # The writer copied the name as the source has it, and nobody knows a Chinese one.
        if not finding.edits and any(mention.name in page.text for page in sources):
            finding.severity = "warning"
    return [finding for _, finding in found]


class _Names:
    def __init__(self, prose: Prose, settings: Settings, look_up: LookUp | None) -> None:
        self._prose, self._look_up = prose, look_up
        self._rules: Grammar = grammar(prose.language, "localization")
        self._glossary = {english.casefold(): chinese for english, chinese in settings.glossary.items()}
        self._exempt = {term.casefold() for term in settings.exempt_terms}
        self._code = [prose.from_source(span) for span in prose.markup.code]
        self._looked_up: dict[str, str | None] = {}
        self._introduced: dict[str, str | None] = {}

    def mentions(self, statement: Statement) -> Iterator[_Mention]:
        text = _NOT_PROSE.sub(lambda address: " " * len(address[0]), statement.text)
        if statement.block.kind == "footnote" or not self._rules.compile("<han>").search(text):
            return
        for match in self._rules.compile("<mention>").finditer(text):
            span, name = match.span("name"), match["name"]
            at = statement.start + span[0]
            if name.casefold() in self._exempt or any(start <= at < end for start, end in self._code):
                continue
            if name.casefold() in self._glossary or self._is_name(name, text, span):
                gloss = match.span() if match["open"] and match["close"] else None
                if match["open"] or not self._rules.compile("<in_brackets>").search(
                    text, max(0, span[0] - 80), span[0]
                ):
                    whole = (span[0], match.end()) if match["chinese"] else span
                    if gloss or not match["open"]:
                        yield _Mention(statement, whole, name, gloss, match["chinese"])

    def check(self, mention: _Mention) -> Finding | None:
        name, statement = mention.name, mention.statement
        if mention.gloss:
            if name not in self._introduced:
                self._introduced[name] = self._known(mention) or self._glossed(mention)
                return None
            message = f"“{name}” was given in English before."
            return self._finding(statement, mention.gloss, message, "Use the Chinese name alone.", "")
        first = next((full for full in self._introduced if name == full or name == full.split()[-1]), None)
        if first is None:
            chinese = self._known(mention) or self._ask(mention)
            if statement.block.kind != "heading":
                self._introduced[name] = chinese
            right = f"{chinese or '中文名'}（{name}）"
            message = f"“{name}” is not given in Chinese first."
            replacement = (chinese if statement.block.kind == "heading" else right) if chinese else None
            return self._finding(statement, mention.span, message, f"Write {right}.", replacement)
        chinese = self._known(mention) or self._introduced[first]
        if chinese and name != first:
            chinese = chinese.split("·")[-1]
        message = f"“{name}” is a later mention, which should be in Chinese alone."
        return self._finding(statement, mention.span, message, f"Write {chinese or 'its Chinese name'}.", chinese)

    def _is_name(self, name: str, text: str, span: Span) -> bool:
        """A person, institution, place or venue, by its own words or those around it; not a product or a term."""
        rules = self._rules
        if rules.compile("<terms>").fullmatch(name) or rules.compile("<before_term>").match(text, span[1]):
            return False
        if rules.words("institutions").search(name) or rules.compile("<places>").fullmatch(name):
            return True
        if rules.words("terms").search(name) or not rules.compile("<spelled_as_name>").fullmatch(name):
            return False
        surname = any(name == full.split()[-1] for full in self._introduced)
        return bool(
            " " in name
            or surname
            or rules.before("before_name", text, span[0])
            or rules.after("after_name", text, span[1])
        )

    def _known(self, mention: _Mention) -> str | None:
        return self._glossary.get(mention.name.casefold()) or mention.chinese

    def _glossed(self, mention: _Mention) -> str | None:
        """The Chinese surname before the brackets. Where the rest of a name starts cannot be told."""
        end = mention.gloss[0] if mention.gloss else 0
        found = self._rules.compile("<surname>").search(mention.statement.text, max(0, end - 24), end)
        return found["name"] if found else None

    def _ask(self, mention: _Mention) -> str | None:
        if self._look_up and mention.name not in self._looked_up and len(self._looked_up) < _MOST_LOOK_UPS:
            found = self._look_up(mention.name, mention.statement.text)
            self._looked_up[mention.name] = found if found and self._rules.compile("<han>").search(found) else None
        return self._looked_up.get(mention.name)

    def _finding(self, statement: Statement, span: Span, message: str, suggestion: str, right: str | None) -> Finding:
        finding = statement.finding("localization", [span], message, suggestion)
        source = statement.source(span)
        if right is not None and self._prose.document.text[slice(*source)] == statement.written(span):
            finding.edits = [Edit(span=source, replacement=right)]
        return finding
