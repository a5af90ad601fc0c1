"""The one report that every command returns."""

import datetime as dt
from typing import Literal, Self, get_args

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
from factaudit.report.decisions import Decisions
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
    final_verdict: Verdict | None = None
    """The verdict that holds now: `verdict`, unless editors' waivers have changed it."""
    final_summary: str = ""
    decisions: Decisions = Field(default_factory=Decisions)
    """Made on the stored run. No other field changes with them, but for the two above."""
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

    @property
    def checked_nothing(self) -> bool:
        """It passed only because the text has no claim, link or citation that could be checked."""
        return self.verdict == "pass" and not (
            any(claim.verdict != "opinion" and not claim.skipped for claim in self.claims)
            or any(finding.waiver for finding in self.findings)
            or any(link.status != "not_checked" for link in self.links)
            or any(cited.status != "not_checked" for cited in self.citations)
        )

    def by_key(self) -> dict[str, Claim | Finding]:
        """The claims and findings, under the keys that `decisions` uses."""
        findings = {f"finding-{place}": finding for place, finding in enumerate(self.findings)}
        return {**{claim.id: claim for claim in self.claims}, **findings}

    def as_decided(self) -> Self:
        """A copy in which the decisions have taken effect. Only in a `check` does a waiver set anything aside."""
        if not (self.decisions.corrections or self.decisions.waivers):
            return self
        lists = {name: [one.model_copy() for one in getattr(self, name)] for name in ("claims", "findings")}
        decided = self.model_copy(update=lists)
        waivers = self.decisions.waivers if self.command == "check" else {}
        for key, one in decided.by_key().items():
            one.waiver = waivers.get(key, one.waiver)
            if key in waivers or self.decisions.corrections.get(key) == "rejected":
                one.edits = []
        for finding in decided.findings:
            finding.severity = "note" if finding.claim in waivers else finding.severity
        if self.final_verdict and self.final_verdict != self.verdict:
            decided.verdict, decided.confidence = self.final_verdict, None
        decided.summary = self.final_summary or self.summary
        decided.count_coverage()
        return decided

    def count_coverage(self) -> None:
        self.coverage = {
            verdict: sum(claim.verdict == verdict for claim in self.claims) for verdict in get_args(ClaimVerdict)
        }
        self.coverage["skipped"] = sum(claim.skipped for claim in self.claims)
        self.coverage["waived"] = sum(claim.waiver is not None for claim in self.claims)
