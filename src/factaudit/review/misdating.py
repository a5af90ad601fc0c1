"""Dates at odds with the sources, or with Wikidata."""

from collections.abc import Iterator, Mapping, Sequence

from factaudit.entail import Reading
from factaudit.report import Claim, Entity, Finding, overlaps
from factaudit.text.dates import find_dates
from factaudit.text.grammar import grammar

_NEARBY = 40  # characters between a name and its verb


def dates_against_sources(claim: Claim, readings: Sequence[Reading], language: str) -> Iterator[Finding]:
    """A finding where the value that a source corrects is a date."""
    reading = next((reading for reading in readings if reading.repair), None)
    if claim.verdict != "inaccurate" or reading is None or reading.repair is None:
        return
    if any(overlaps(date.span, reading.repair.span) for date in find_dates(claim.text, language)):
        yield Finding(
            kind="timeline",
            span=claim.edits[0].span if claim.edits else claim.span,
            claim=claim.id,
            source=reading.page.source_id,
            message=f"The text has {reading.repair.old} where the source has {reading.repair.new}.",
            suggestion=claim.correction,
        )


def dates_against_wikidata(claim: Claim, entity: Entity, known: Mapping[str, str], language: str) -> Iterator[Finding]:
    """A birth, death, founding or dissolution in the wrong year, or a deed before its doer existed.

    `entity` is the claim's first name. What follows a death is not judged: much is said of the dead.
    """
    years = [date.year for date in find_dates(claim.text, language) if date.year]
    after_name = claim.text.find(entity.text) + len(entity.text)
    if len(years) != 1 or claim.text[after_name:].startswith(("'", "’", "的")):  # "Okoro's father was born in ..."
        return
    year = years[0]  # days differ between calendars too often to accuse on
    rules = grammar(language, "names")
    verb = rules.words("key_dates").search(claim.text, after_name)
    between = claim.text[after_name : verb.start()] if verb else ""
    event = rules.meaning("key_dates", verb[0]) if verb else ""
    if event in known and len(between) <= _NEARBY and len(claim.entities) <= 2 and year != int(known[event][:4]):
        yield _finding(claim, entity, event, known[event])
    elif not verb and "born" in known and year < int(known["born"][:4]):
        yield _finding(claim, entity, "born", known["born"])


def _finding(claim: Claim, entity: Entity, event: str, iso: str) -> Finding:
    name = entity.context_match or entity.text
    return Finding(
        kind="timeline",
        span=claim.span,
        claim=claim.id,
        message=f"The date does not fit Wikidata ({entity.wikidata_id}), which has {name} {event} {iso}.",
        suggestion="Check the date, and that this is the same person or body.",
    )
