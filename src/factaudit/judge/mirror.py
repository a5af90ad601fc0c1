"""What the evidence says of a statement, turned into what it says of its negation."""

from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail import Reading


def merge_mirrored(own: Sequence[Reading], of_positive: Sequence[Reading]) -> list[Reading]:
    """For each page, the mirror of the positive form's reading; the claim's own where that settles nothing."""
    by_page = {reading.page.source_id: reading for reading in own}
    for reading in map(_mirrored, of_positive):
        direct = by_page.get(reading.page.source_id)
        overruled = (
            direct
            and direct.stance not in ("context", reading.stance)
            and (reading.stance == "context" or direct.probability > reading.probability)
        )
        if not overruled:
            by_page[reading.page.source_id] = reading
    return list(by_page.values())


def _mirrored(reading: Reading) -> Reading:
    if reading.stance == "supports":
        return replace(reading, stance="refutes", reason="The source states what the claim denies.")
    if reading.stance == "refutes":
        return replace(reading, stance="supports", repair=None, reason="The source rules out what the claim denies.")
    return replace(reading, lean=-reading.lean, reason="The sources touch on the subject, but do not settle it.")
