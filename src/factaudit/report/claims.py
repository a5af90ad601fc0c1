"""Claims, quotations, and what the evidence says of them."""

from typing import Annotated, Literal

from pydantic import Field

from factaudit.report.base import Model, Share, Span, Truth
from factaudit.report.kinds import FindingKind

ClaimVerdict = Literal["verified", "inaccurate", "false", "disputed", "unverifiable", "not_checked", "opinion"]
ClaimKind = Literal["study", "statistic", "quote", "event", "product", "person"]
ClaimType = Literal["position_evolution", "position_statement", "factual_event", "quote_attribution"]
Stance = Literal["supports", "refutes", "context"]
Tier = Literal["high", "medium", "low", "insufficient"]

ACCUSING: frozenset[ClaimVerdict] = frozenset({"false", "inaccurate"})
DECISIVE: frozenset[ClaimVerdict] = ACCUSING | {"verified", "disputed"}
"""The verdicts that need a quote."""


class Entity(Model):
    text: str
    type: str
    """An OntoNotes label: PERSON, ORG, GPE, LOC, PRODUCT, EVENT, WORK_OF_ART and so on."""
    span: Span | None = None
    context_match: str | None = None
    """The full name that the rest of the text gives it."""
    wikidata_id: str | None = None


class DateMention(Model):
    text: str
    resolved: str | None = None
    """ISO 8601, as precise as the text is: 2026, 2026-03, 2026-W10 or 2026-03-04."""


class Change(Model):
    old: str | None = None
    new: str | None = None
    verb: str | None = None


class Argument(Model):
    subject: str
    action: str
    consequence: str | None = None


class Edit(Model):
    span: Span
    replacement: str


class Evidence(Model):
    source: str
    """An id in `sources`."""
    quote: str
    """Verbatim from that source."""
    stance: Stance
    span: Span | None = None
    """In that source's text. Null where the quote is its title."""
    where: str | None = None
    """The place as a person would give it: `p. 4`, `line 12`, `Sales!C7`, `00:12:31`."""


class Waiver(Model):
    """A person's word for a claim that no source can confirm, or against a finding. It lapses with its sentence."""

    sentence: str
    name: str
    reason: str
    words: str | None = None
    """The one claim that it covers, or the words that the finding marks. Null covers all the sentence's claims."""
    finding: FindingKind | None = None
    """The kind of finding that it covers, in place of a claim."""


class Claim(Model):
    id: str
    text: str
    """Readable alone: a sentence, or the clause of it that fails, with its pronouns resolved."""
    span: Span | None = None
    kind: ClaimKind = "event"
    importance: Annotated[int, Field(ge=1, le=5)] = 3
    pillar: bool = False
    verdict: ClaimVerdict = "not_checked"
    confidence: Share = 0.0
    """The chance that the verdict is right."""
    tier: Tier | None = None
    reason: str = ""
    correction: str | None = None
    """The mended claim, where a source proves it."""
    edits: list[Edit] = []
    working: str | None = None
    """The sum that code did on quoted figures, as `(412 - 380) / 380 = 8.4%`."""
    read_by: str | None = None
    """`local`, or the language model whose answer the verdict rests on."""
    claim_type: ClaimType | None = None
    entities: list[Entity] = []
    dates: list[DateMention] = []
    change: Change | None = None
    argument: Argument | None = None
    """A pillar as a causal argument, where a language model wrote one."""
    evidence: list[Evidence] = []
    truth: Truth | None = None
    """Where the evidence leans, from 0 (refuted) through 50 (silent, or balanced) to 100 (supported)."""
    skipped: bool = False
    """Left unchecked by the user's choice of thoroughness or layers. It does not count towards the verdict."""
    waiver: Waiver | None = None


class Quote(Model):
    text: str
    speaker: str | None = None
    cue: str | None = None
    span: Span
    status: Literal["verbatim", "altered", "not_found", "not_checked"] = "not_checked"
    original: str | None = None
    source: str | None = None


class Conflict(Model):
    claim: str
    kind: Literal["factual_contradiction", "position_evolution", "source_disagreement"]
    supporting: list[str] = []
    opposing: list[str] = []
    reason: str


class Scope(Model):
    id: str
    name: str
    kind: str
    truth: Truth | None = None
    claims: list[str] = []
    sources: list[str] = []
