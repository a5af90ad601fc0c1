"""Faults of reasoning that a language model finds. One that it cannot quote is dropped."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel

from factaudit.entail.model_quotes import locate_quote, locate_span
from factaudit.llm import LanguageModel, at_most, label
from factaudit.llm.dossier import describe_claim
from factaudit.report import Finding, Page, Report, overlaps
from factaudit.text.prose import Prose

_CLAIMS_SHOWN = 6
_Kind = Literal["fallacy", "implausible", "contradiction", "cherry_picking", "injected_instructions"]


class Fault(BaseModel):
    quote: str
    other_quote: str | None = None
    explanation: str
    kind: Annotated[_Kind, label()]


class Critique(BaseModel):
    faults: Annotated[list[Fault], at_most(10)]


def find_faults(
    report: Report, text: str, prose: Prose, pages: Mapping[str, Page], llm: LanguageModel, today: dt.date
) -> list[Finding]:
    """Those that the report does not have yet. `text` is as much of `prose` as the model is to read."""
    sources = {source.id: source for source in report.sources}
    evidenced = sorted((claim for claim in report.claims if claim.evidence), key=lambda claim: -claim.importance)
    evidence = "\n".join(describe_claim(claim, sources) for claim in evidenced[:_CLAIMS_SHOWN])
    reply = llm.try_ask("judge.critique", "critique", Critique, text=text, evidence=evidence or "none", today=today)
    findings: list[Finding] = []
    for fault in reply.faults if reply else ():
        finding = _grounded(fault, prose, pages)
        if finding is None:
            llm.run.warn("The language model quoted words that are not in the text; that finding was dropped.")
        elif not any(_is_same(finding, known) for known in (*report.findings, *findings)):
            finding.claim = next((claim.id for claim in report.claims if overlaps(claim.span, finding.span)), None)
            findings.append(finding)
    return findings


def _grounded(fault: Fault, prose: Prose, pages: Mapping[str, Page]) -> Finding | None:
    span, other = locate_span(fault.quote, prose), locate_span(fault.other_quote or "", prose)
    in_source = None if other else locate_quote(fault.other_quote or "", pages.values())
    if span is None or (fault.other_quote and not (other or in_source)):
        return None
    if fault.kind == "contradiction" and (other is None or overlaps(span, other)):
        return None
    return Finding(
        kind=fault.kind,
        span=span,
        related=[other] if other else [],
        source=in_source[0].source_id if in_source else None,
        message=f"{fault.explanation} (Found by a language model.)",
    )


def _is_same(one: Finding, other: Finding) -> bool:
    return one.kind == other.kind and any(overlaps(one.span, span) for span in (other.span, *other.related))
