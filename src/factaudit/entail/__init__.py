"""Does this passage support this sentence? Premise selection, stance, repair, and the quote rule."""

from factaudit.entail.grounding import find_verbatim, grounded
from factaudit.entail.reader import Reader
from factaudit.entail.reading import Excerpt, Reading, Repair, SetAside, pages_of

__all__ = ["Excerpt", "Reader", "Reading", "Repair", "SetAside", "find_verbatim", "grounded", "pages_of"]
