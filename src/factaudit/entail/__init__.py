"""Does this passage support this sentence? Premise selection, stance, repair, and the quote rule."""

from factaudit.entail.grounding import find_verbatim, grounded
from factaudit.entail.reader import Reader
from factaudit.entail.reading import Answer, Excerpt, Reading, Repair, SetAside, pages_of

__all__ = ["Answer", "Excerpt", "Reader", "Reading", "Repair", "SetAside", "find_verbatim", "grounded", "pages_of"]
