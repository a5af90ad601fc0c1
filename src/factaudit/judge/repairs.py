"""From a repair of a claim's text to an edit of the user's own characters."""

import re

from factaudit.entail import Repair
from factaudit.report import Claim, Edit
from factaudit.text.prose import Prose


def edits_for(claim: Claim, repair: Repair, prose: Prose) -> list[Edit]:
    """None where the value is not in the claim's span, or markup splits it.

    This only finds the place. `pipeline.corrections` decides whether the edit may be written.
    """
    if claim.span is None:
        return []
    repair = _narrowed(repair)
    # A currency's letters may stand right before a number, as in "R9.6 million".
    before = r"(?<!\d)" if repair.old[:1].isdigit() else r"(?<![A-Za-z\d])"
    value = re.compile(rf"{before}{re.escape(repair.old)}(?![A-Za-z\d])")
    in_claim = [match.start() for match in value.finditer(claim.text)]
    in_prose = list(value.finditer(prose.text, *prose.from_source(claim.span)))
    if len(in_claim) != len(in_prose) or repair.span[0] not in in_claim:
        return []
    start, end = prose.to_source(in_prose[in_claim.index(repair.span[0])].span())
    if prose.document.text[start:end].split() != repair.old.split():
        return []
    return [Edit(span=(start, end), replacement=repair.new)]


def _narrowed(repair: Repair) -> Repair:
    """Without a last word that stays, such as the "million" that a table's cell leaves to its header."""
    (old, _, last), (new, _, same) = repair.old.rpartition(" "), repair.new.rpartition(" ")
    return Repair((repair.span[0], repair.span[0] + len(old)), old, new) if old and new and last == same else repair
