"""Text that is addressed to an AI, to sway its verdict. It is reported, and never followed."""

import re
from collections.abc import Iterable, Iterator

from factaudit.report import Document, Finding, Page, Span
from factaudit.text.grammar import grammar
from factaudit.text.lexicon import LANGUAGES
from factaudit.text.quotations import without_quotations

_SAME_PASSAGE = 200  # characters


def injected_instructions(document: Document, pages: Iterable[Page]) -> list[Finding]:
    """One finding for each such passage of the document, comments included, and one for each page that has any.

    An instruction that the document quotes, as an article on the subject would, is not addressed to anyone.
    """
    findings = [
        Finding(
            kind="injected_instructions",
            span=span,
            message=f"This is addressed to an AI, and was not followed: “{_excerpt(document.text, span)}”",
            suggestion="Remove it, and find out who put it there.",
        )
        for span in _instructions(without_quotations(document.text, document.language))
    ]
    for page in pages:
        if span := next(_instructions(page.text), None):
            findings.append(
                Finding(
                    kind="injected_instructions",
                    source=page.source_id,
                    message=f"{page.title or page.url or 'A source'} has text addressed to an AI, which was not "
                    f"followed: “{_excerpt(page.text, span)}”",
                    suggestion="Treat this source with suspicion.",
                )
            )
    return findings


def _instructions(text: str) -> Iterator[Span]:
    """In any language, whatever that of the text."""
    matches: list[re.Match[str]] = []
    for language in LANGUAGES:
        rules = grammar(language, "injection")
        if any(clue in text.lower() for clue in rules.entries("clues")):
            matches += rules.words("instructions").finditer(text)
    reached = -_SAME_PASSAGE
    for start, end in sorted(match.span() for match in matches):
        if start >= reached + _SAME_PASSAGE:
            yield start, end
        reached = max(reached, end)


def _excerpt(text: str, span: Span) -> str:
    return " ".join(text[slice(*span)].split())
