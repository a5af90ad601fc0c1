"""Extraordinary claims that nobody stands behind. That no source contradicts one does not confirm it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from factaudit.report import ACCUSING, Claim, Document, Finding, Page, Source
from factaudit.text.grammar import grammar
from factaudit.text.quotations import without_quotations

SIGNS_NEEDED = 3
"""Different warning signs in the story. Ordinary reporting often has one or two: a secret, and an unnamed source."""
_OF_THE_CLAIM = frozenset({"secrecy", "sweep", "novelty"})
_OF_THE_SOURCING = frozenset({"hearsay", "no_proof"})
_LEAD_CHARACTERS = 1200


@dataclass(frozen=True)
class Unsourced:
    finding: Finding
    reported: bool
    """True if one source reports it as fact and not as hearsay. It is then unconfirmed, but not baseless."""


def find_unsourced(
    claims: Sequence[Claim], document: Document, lead: str, sources: Mapping[str, Source], pages: Mapping[str, Page]
) -> Unsourced | None:
    """The story's central claim, if it is extraordinary and neither a primary source nor two others confirm it.

    `lead` is the start of the article's prose.
    """
    language = document.language
    in_story = _signs(f"{document.title or ''}\n\n{lead[:_LEAD_CHARACTERS]}", language)
    central = [claim for claim in claims if claim.pillar and claim.verdict not in ACCUSING]
    for claim in sorted(central, key=lambda claim: claim.span or (len(document.text), 0)):
        backers = [sources[item.source] for item in claim.evidence if item.stance == "supports"]
        witnesses = {source.origin for source in backers if not _passes_on_hearsay(pages[source.id], language)}
        if any(source.primary for source in backers) or len(witnesses) > 1:
            continue
        copies = len({source.id for source in backers}) > 1 and len({source.origin for source in backers}) == 1
        if _is_extraordinary(claim.text, in_story, language, only_copies=copies and not witnesses):
            return Unsourced(_finding(claim, backers, copies), reported=bool(witnesses))
    return None


def _is_extraordinary(claim: str, in_story: set[str], language: str, *, only_copies: bool) -> bool:
    own_words = without_quotations(claim, language)
    if grammar(language, "extraordinary").words("marvels").search(own_words):
        return True
    if only_copies:  # a rumour that spreads by copying needs fewer other signs
        return len(in_story) >= SIGNS_NEEDED - 1 and bool(in_story & _OF_THE_CLAIM)
    return len(in_story) >= SIGNS_NEEDED and bool(_signs(own_words, language) & _OF_THE_CLAIM)


def _passes_on_hearsay(page: Page, language: str) -> bool:
    return bool(_signs(page.text[:_LEAD_CHARACTERS], language) & _OF_THE_SOURCING)


def _signs(text: str, language: str) -> set[str]:
    rules = grammar(language, "extraordinary")
    return {
        rules.meaning("signs", sign) for sign in rules.words("signs").findall(without_quotations(text, language))
    } - {""}


def _finding(claim: Claim, backers: Sequence[Source], copies: bool) -> Finding:
    if copies:
        basis = "the sources that repeat it are copies of one report"
    else:
        basis = "no independent report confirms it" if backers else "no source was found that reports it"
    return Finding(
        kind="unsourced_extraordinary",
        span=claim.span,
        claim=claim.id,
        message=f"This is an extraordinary claim with no primary source, and {basis}.",
        suggestion="Cite the document, the study or the official who stands behind it.",
    )
