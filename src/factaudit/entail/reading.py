"""What one page says of one claim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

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


class Excerpt(NamedTuple):
    page: Page
    quote: str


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
    joined: tuple[Excerpt, ...] = ()
    """Passages of other pages that were read with this one's, and that the stance rests on too."""
    working: str | None = None
    """The sum that code did on the quoted figures."""
    in_a_detail: bool = False
    """It refutes one value or word of the claim, even if it has no `repair` to offer."""

    @property
    def excerpts(self) -> list[Excerpt]:
        return [*(Excerpt(self.page, quote) for quote in self.quotes), *self.joined]


AnswerKind = Literal["no_claim", "supported", "wrong", "contradicted", "both_sides", "misleading", "not_settled"]


@dataclass(frozen=True)
class Answer:
    """What a language model said of a claim, after code has checked it."""

    kind: AnswerKind
    reason: str
    readings: tuple[Reading, ...]
    model: str


class SetAside(NamedTuple):
    """Why a page's reading does not count for a claim."""

    reason: str
    lean: float = 0.0


def pages_of(readings: Iterable[Reading]) -> list[Page]:
    return [page for reading in readings for page in (reading.page, *(other.page for other in reading.joined))]


def reading_of(stance: Stance, excerpts: Sequence[Excerpt], probability: float, reason: str) -> Reading:
    """It is the first excerpt's page that speaks. The other pages are joined to it."""
    page = excerpts[0].page
    own = tuple(dict.fromkeys(quote for source, quote in excerpts if source == page))
    return Reading(page, stance, own, probability, reason, joined=tuple(one for one in excerpts if one.page != page))
