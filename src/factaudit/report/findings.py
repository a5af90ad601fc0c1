"""What is wrong with a text, other than its claims. A new kind of finding is one more name below."""

from typing import Any, Literal, get_args

from pydantic import Field

from factaudit.report.base import Model, Span
from factaudit.report.claims import Edit

Severity = Literal["error", "warning", "note"]

ErrorKind = Literal[
    "contradiction",
    "arithmetic",
    "timeline",
    "misquote",
    "localization",
    "dead_link",
    "placeholder_link",
    "bad_citation",
    "citation_mismatch",
    "unlisted_link",
]
WarningKind = Literal[
    "implausible",
    "fallacy",
    "vague_source",
    "missing_attribution",
    "cherry_picking",
    "causal_overreach",
    "outdated",
    "headline_mismatch",
    "circular_reporting",
    "unsourced_extraordinary",
    "omission",
    "secondary_source",
    "copied_text",
    "injected_instructions",
    "unconfirmed_link",
]
NoteKind = Literal["weasel_word", "loaded_language"]
FindingKind = Literal[ErrorKind, WarningKind, NoteKind]


def _default_severity(fields: dict[str, Any]) -> Severity:
    kind = fields.get("kind")
    return "error" if kind in get_args(ErrorKind) else "note" if kind in get_args(NoteKind) else "warning"


class Finding(Model):
    kind: FindingKind
    severity: Severity = Field(default_factory=_default_severity)
    span: Span | None = None
    related: list[Span] = []
    """Further spans, such as the other half of a contradiction."""
    claim: str | None = None
    source: str | None = None
    message: str
    suggestion: str | None = None
    edits: list[Edit] = []
    """A proven mend, which `--fix` applies."""


class Link(Model):
    url: str
    """As the text gives it."""
    span: Span
    status: Literal["ok", "dead", "blocked", "unreachable", "not_checked"] = "not_checked"
    reason: str = ""
    archived: str | None = None
    """An archived copy of a dead page."""


class Citation(Model):
    text: str
    span: Span
    status: Literal["confirmed", "mismatch", "retracted", "not_found", "not_checked"] = "not_checked"
    reason: str = ""


class Reference(Model):
    id: str
    citation: str
    url: str | None = None
