"""Claims about a change of position, and the type of each claim."""

from collections.abc import Sequence

from factaudit.report import Change, Claim, ClaimType, overlaps
from factaudit.text.grammar import grammar
from factaudit.text.prose import Prose
from factaudit.text.quotations import quoted_spans
from factaudit.text.words import terms

_LONGEST = 600  # characters; what is longer is no sentence
_SENTENCES_READ = 200
_SAME_MATTER = 2  # terms in common


def find_change(sentence: str, language: str) -> Change | None:
    """The change of position, policy or rule that `sentence` reports."""
    rules = grammar(language, "change")
    for form in rules.table["forms"]:
        if match := rules.compile(f"<edge>{form}<edge>").search(sentence[:_LONGEST]):
            return Change(**{part: words.strip() for part, words in match.groupdict().items() if words})
    return None


def mark_changes(claims: Sequence[Claim], prose: Prose) -> None:
    """Set `change` and `claim_type`. A pillar that states only the new position gets the change from the article."""
    language = prose.language
    for claim in claims:
        claim.change = claim.change or find_change(claim.text, language)
    pillars = [claim for claim in claims if claim.pillar and not claim.change]
    reported = _reported_changes(prose) if pillars else []
    for pillar in pillars:
        pillar.change = _change_behind(pillar, reported, prose)
    for claim in claims:
        claim.claim_type = _type_of(claim, language)


def _reported_changes(prose: Prose) -> list[tuple[tuple[int, int] | None, str, Change]]:
    sentences = [(span, prose.text[span[0] : span[1]]) for span in prose.sentences[:_SENTENCES_READ]]
    return [
        (span, text, change)
        for span, text in [*sentences, (None, prose.document.title or "")]
        if (change := find_change(text, prose.language))
    ]


def _change_behind(
    pillar: Claim, reported: Sequence[tuple[tuple[int, int] | None, str, Change]], prose: Prose
) -> Change | None:
    language = prose.language
    own = set(terms(pillar.text, language))
    place = prose.from_source(pillar.span) if pillar.span else None
    takes_a_position = pillar.span is None or grammar(language, "change").words("holds").search(pillar.text)
    for span, sentence, change in reported:
        states_new = len(own & set(terms(change.new or "", language))) >= _SAME_MATTER
        same_matter = overlaps(span, place) or len(own & set(terms(sentence, language))) >= _SAME_MATTER
        if same_matter and (takes_a_position or (states_new and overlaps(span, place))):
            return change.model_copy(update={"new": change.new or pillar.text})
    return None


def _type_of(claim: Claim, language: str) -> ClaimType:
    rules = grammar(language, "change")
    attributed = rules.words("attributes").search(claim.text)
    if claim.change:
        return "position_evolution"
    if attributed and quoted_spans(claim.text, language):
        return "quote_attribution"
    if rules.words("holds").search(claim.text):
        return "position_statement"
    return "quote_attribution" if attributed else "factual_event"
