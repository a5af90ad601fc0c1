"""The one report that every command returns."""

import datetime as dt
from typing import Literal, get_args

from pydantic import Field

from factaudit.report.assessments import (
    Arithmetic,
    AuditVerdict,
    Factor,
    FactorName,
    Omission,
    Panel,
    Scores,
)
from factaudit.report.base import Model, Share, Truth
from factaudit.report.claims import Claim, ClaimVerdict, Conflict, Quote, Scope
from factaudit.report.documents import Document, Source
from factaudit.report.findings import Citation, Finding, Link, Reference
from factaudit.report.kinds import Severity

SCHEMA_VERSION = 1

Command = Literal["audit", "check", "verify", "score"]
CheckVerdict = Literal["pass", "fail", "incomplete"]
VerifyVerdict = Literal[
    "true", "mostly_true", "leaning_true", "mixed", "unverified", "leaning_false", "mostly_false", "false"
]
Verdict = Literal[AuditVerdict, CheckVerdict, VerifyVerdict]


class StageUsage(Model):
    calls: int = 0
    """Searches, page fetches, look-ups and language-model calls that were made, not answered from the cache."""
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0.0
    seconds: float = 0.0


class Usage(Model):
    stages: dict[str, StageUsage] = {}
    searches: int = 0
    pages: int = 0
    llm_calls: int = 0
    dollars: float = 0.0
    seconds: float = 0.0
    services: list[str] = []
    """The outside services that were sent parts of the text."""


class Versions(Model):
    factaudit: str = ""
    models: dict[str, str] = {}
    prompts: dict[str, str] = {}


class Report(Model):
    """One shape for all commands. A list that does not apply is empty, a value null."""

    schema_version: int = SCHEMA_VERSION
    id: str
    """The batch case's id, else the run's."""
    run_id: str | None = None
    """The id under which the run is stored, for `show` and `replay`. Null where it was not stored."""
    command: Command
    verdict: Verdict | None = None
    confidence: Share | None = None
    """The chance that the verdict is right."""
    summary: str = ""
    truth: Truth | None = None
    arithmetic: Arithmetic | None = None
    """How `truth` was reached."""
    decided_by: Literal["rules", "panel"] = "rules"
    coverage: dict[Literal[ClaimVerdict, "skipped", "waived"], int] = {}
    checked_at: dt.datetime = Field(default_factory=lambda: dt.datetime.now(dt.UTC))
    versions: Versions = Field(default_factory=Versions)
    document: Document
    claims: list[Claim] = []
    sources: list[Source] = []
    findings: list[Finding] = []
    links: list[Link] = []
    citations: list[Citation] = []
    quotes: list[Quote] = []
    conflicts: list[Conflict] = []
    scopes: list[Scope] = []
    omission: Omission | None = None
    factors: dict[FactorName, Factor] = {}
    scores: Scores = Field(default_factory=Scores)
    panel: Panel | None = None
    gaps: list[str] = []
    """For `check`: what a failure left unchecked, other than claims. Any gap keeps it from passing."""
    claim_severity: dict[ClaimVerdict, Severity] = {}
    """For `check`: the verdicts that the house's policy makes lighter than an error."""
    references: list[Reference] = []
    usage: Usage = Field(default_factory=Usage)
    warnings: list[str] = []

    def count_coverage(self) -> None:
        self.coverage = {
            verdict: sum(claim.verdict == verdict for claim in self.claims) for verdict in get_args(ClaimVerdict)
        }
        self.coverage["skipped"] = sum(claim.skipped for claim in self.claims)
        self.coverage["waived"] = sum(claim.waiver is not None for claim in self.claims)
