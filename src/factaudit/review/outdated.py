"""Claims that newer sources have overtaken. Such a claim was not false: the world moved on."""

from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail import Reading, SetAside
from factaudit.report import Claim, Document, Finding
from factaudit.text.grammar import in_any_language, pattern

DAYS_FOR_A_CHANGE = 90
"""Sources that are closer in time, and do not speak of a change, simply disagree."""
_LEANS = {"supports": 0.3, "refutes": -0.4}


@dataclass(frozen=True)
class Overtaken:
    set_aside: dict[str, SetAside]
    """By source id, the readings that speak of another time."""
    finding: Finding


def find_overtaken(claim: Claim, readings: Sequence[Reading], document: Document) -> Overtaken | None:
    """Where all that speaks against a claim is newer than what speaks for it, or than the text itself."""
    pro, con = ([reading for reading in readings if reading.stance == side] for side in ("supports", "refutes"))
    held = max((reading.page.date for reading in pro if reading.page.date), default=None if pro else document.date)
    later = [(reading.page.date, reading) for reading in con if reading.page.date]
    if claim.change or not held or not con or len(later) < len(con):
        return None
    changed, first = min(later, key=lambda dated: dated[0])
    if changed <= held or not _may_have_changed(claim, con, (changed - held).days, bool(pro), document.language):
        return None
    news = f"A newer source ({first.page.title or first.page.url or 'supplied'}, {changed}) says otherwise."
    was_current = document.date is not None and document.date < changed
    if was_current:
        reason, set_aside = f"It has been overtaken since the text was written. {news}", con
    else:
        reason, set_aside = f"It held on {held}, and is out of date. {news}", [*con, *pro]
    return Overtaken(
        {one.page.source_id: SetAside(reason, 0.0 if was_current else _LEANS[one.stance]) for one in set_aside},
        Finding(
            kind="outdated",
            span=claim.span,
            claim=claim.id,
            source=first.page.source_id,
            message=f"{reason} It reads: “{' '.join(first.quotes)}”",
            suggestion=first.repair.applied_to(claim.text) if first.repair else "Update it, or say when it held.",
        ),
    )


def _may_have_changed(claim: Claim, con: Sequence[Reading], days: int, once_held: bool, language: str) -> bool:
    """A claim about the present can go out of date. One about a past event can only if a figure was revised."""
    quotes = " ".join(quote for reading in con for quote in reading.quotes)
    tells_of_change = bool(in_any_language("research", "changes").search(quotes))
    if claim.dates:
        return False
    if pattern(language, "research", "present").search(claim.text):
        return tells_of_change or (once_held and days >= DAYS_FOR_A_CHANGE)
    return once_held and tells_of_change and any(reading.repair for reading in con)
