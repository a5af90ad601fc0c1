"""Does this passage support this sentence? Premise selection, stance, repair, and the quote rule."""

from factaudit.entail.grounding import enforce_quote_rule, find_verbatim, grounded
from factaudit.entail.reader import Reader
from factaudit.entail.reading import Reading, Repair

__all__ = ["Reader", "Reading", "Repair", "enforce_quote_rule", "find_verbatim", "grounded"]
