"""What is wrong with a text, other than its claims."""

from typing import Any, Literal

from pydantic import Field

from factaudit.report.base import Model, Span
from factaudit.report.claims import Edit, Waiver
from factaudit.report.kinds import KINDS, FindingKind, Severity


def _default_severity(fields: dict[str, Any]) -> Severity:
    return KINDS[fields["kind"]].severity if "kind" in fields else "warning"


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
    waiver: Waiver | None = None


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
