"""What one page says of one claim."""

from dataclasses import dataclass

from factaudit.report import Page, Span, Stance


@dataclass(frozen=True)
class Repair:
    """The one value in a claim that the source gives otherwise."""

    span: Span
    """In the claim's text."""
    old: str
    new: str

    def applied_to(self, text: str) -> str:
        return text[: self.span[0]] + self.new + text[self.span[1] :]


@dataclass(frozen=True)
class Reading:
    page: Page
    stance: Stance
    quotes: tuple[str, ...]
    probability: float
    """The chance that the stance is right. For `context`: that the page does not settle the claim."""
    reason: str
    repair: Repair | None = None
    lean: float = 0.0
    """For `context`: from -1 to 1, how far the page points against the claim or for it, short of settling it."""
