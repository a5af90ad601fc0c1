"""Judgements of a text as a whole: how it is written, what it leaves out, and how a verdict came about."""

from typing import Annotated, Literal

from pydantic import Field

from factaudit.report.base import Model, Share, Span, Truth
from factaudit.report.claims import Evidence

AuditVerdict = Literal["accurate", "misleading", "biased", "inconclusive"]
FactorName = Literal[
    "political_affiliation", "clickbait", "sensationalism", "title_body_alignment", "sentiment", "toxicity"
]
Role = Literal["thesis", "supporting", "counter", "tangent"]
OutOfTen = Annotated[float, Field(ge=0, le=10)]


class Factor(Model):
    score: OutOfTen | None = None
    """Higher is worse. Null where it cannot be judged; the explanation says why."""
    explanation: str = ""
    spans: list[Span] = []
    probability: Share | None = None
    """The local model's calibrated probability, or the caller's."""
    evidence: list[Evidence] = []
    """What a language model's search found and cited."""


def factor_level(score: float) -> Literal["low", "some", "strong"]:
    """The bounds are the scores that round to 4 and to 7."""
    return "low" if score < 3.5 else "some" if score < 6.5 else "strong"


class Scores(Model):
    combined_veracity: OutOfTen | None = None
    """From 0 (reads as reliable) to 10. It describes the writing, and does not show truth."""
    overall_assessment: str | None = None
    consistency: Share | None = None
    quality: OutOfTen | None = None
    groundedness: Share | None = None
    """For `check`: the share of the checked claims that are verified."""


class MissingFact(Model):
    text: str
    evidence: list[Evidence] = []


class Omission(Model):
    score: Share
    """The share of the facts that independent sources agree on which the article lacks."""
    missing: list[MissingFact] = []


class Vote(Model):
    agent: str
    turn: int
    """0 for the independent vote, then the round of debate."""
    verdict: AuditVerdict
    confidence: Share
    reasoning: str
    changed: bool = False
    evidence: list[Evidence] = []


class Panel(Model):
    agreement: Share
    votes: list[Vote] = []


class TruthTerm(Model):
    """One claim's part in `truth`."""

    claim: str
    scope: str | None = None
    role: Role = "thesis"
    truth: Truth
    """As it enters the sum: a counter-claim's is inverted."""
    weight: float


class Arithmetic(Model):
    terms: list[TruthTerm] = []
    steps: list[str] = []
