"""From a repair of a claim's text to an edit of the user's own characters."""

import re

from factaudit.entail import Repair
from factaudit.report import Claim, Edit
from factaudit.text.prose import Prose


def edits_for(claim: Claim, repair: Repair, prose: Prose) -> list[Edit]:
    """None where the value is not in the claim's span, or markup splits it."""
    if claim.span is None:
        return []
    value = re.compile(rf"(?<![A-Za-z\d]){re.escape(repair.old)}(?![A-Za-z\d])")
    in_claim = [match.start() for match in value.finditer(claim.text)]
    in_prose = list(value.finditer(prose.text, *prose.from_source(claim.span)))
    if len(in_claim) != len(in_prose) or repair.span[0] not in in_claim:
        return []
    start, end = prose.to_source(in_prose[in_claim.index(repair.span[0])].span())
    if prose.document.text[start:end].split() != repair.old.split():
        return []
    return [Edit(span=(start, end), replacement=repair.new)]
