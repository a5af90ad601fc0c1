"""The confidence gate: how broad the evidence under a verdict is. It is a caveat, and never changes the verdict."""

from collections.abc import Sequence

from factaudit.report import Source, Tier


def tier_of(supporting: Sequence[Source], opposing: Sequence[Source]) -> Tier:
    """From the independent sources on each side."""
    sources = [*supporting, *opposing]
    if len(sources) < 2:
        return "insufficient"
    credibility = round(sum(source.credibility for source in sources) / len(sources), 6)
    agreement = max(len(supporting), len(opposing)) / len(sources)
    if len(sources) >= 3 and credibility >= 0.7 and agreement >= 0.8:
        return "high"
    return "medium" if credibility >= 0.6 and agreement >= 0.6 else "low"
