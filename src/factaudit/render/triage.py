"""What in a report needs action, the worst first, and a count of the rest."""

from dataclasses import replace

from factaudit.render import wording
from factaudit.render.outline import Entry, Outline, Section, filled
from factaudit.report import Claim, Finding, Report, Span, overlaps

_WORST_FIRST = ("false", "inaccurate", "error", "disputed", "unverifiable", "warning", "note")
_CHECKED_PARTS = ("links", "citations", "quotes")
_MOST_UNCHECKED = 3
"""Examples for each reason. Where there was nowhere to look, every claim has the same one."""


def problems(report: Report) -> list[Claim | Finding]:
    """Notes are among them only where nothing else explains a failed draft, as under `fail_on = "note"`."""
    found: list[Claim | Finding] = [claim for claim in report.claims if wording.is_problem(claim)]
    findings = [finding for finding in report.findings if not finding.waiver]
    found += [finding for finding in findings if finding.severity != "note"]
    if report.verdict == "fail" and not found:
        found += findings
    return sorted(found, key=lambda one: (_WORST_FIRST.index(grade(one)), one.span or (0, 0)))


def grade(problem: Claim | Finding) -> str:
    return problem.verdict if isinstance(problem, Claim) else problem.severity


def sections_for_action(outline: Outline) -> list[Section]:
    report = outline.report
    entries = [outline.claim(one) if isinstance(one, Claim) else outline.finding(one) for one in problems(report)]
    unchecked = outline.unchecked()
    return filled(
        Section("Needs action", entries + _without_a_finding(report)),
        outline.omissions(),
        replace(unchecked, entries=[_shortened(entry) for entry in unchecked.entries]),
    )


def count_of_the_rest(report: Report) -> str:
    """As in "12 verified claims, 1 opinion, 2 notes". Empty where `sections_for_action` shows everything."""
    standings = [wording.standing(claim) for claim in report.claims]
    shown = {id(one) for one in problems(report)}
    findings = [finding for finding in report.findings if id(finding) not in shown]
    counts = {
        "verified claim": standings.count("verified"),
        "opinion": standings.count("opinion"),
        "waived claim": standings.count("waived"),
        "waived finding": sum(finding.waiver is not None for finding in findings),
        "note": sum(finding.waiver is None for finding in findings),
        "working link": sum(link.status == "ok" for link in report.links),
        "confirmed citation": sum(cited.status == "confirmed" for cited in report.citations),
        "exact quotation": sum(quote.status == "verbatim" for quote in report.quotes),
        "score": sum(factor.score is not None for factor in report.factors.values()),
        "panel vote": len(report.panel.votes) if report.panel else 0,
    }
    return ", ".join(wording.counted(count, noun) for noun, count in counts.items() if count)


def _without_a_finding(report: Report) -> list[Entry]:
    """A bad link, citation or quotation usually has a finding that says so, and is not told twice."""

    def is_untold(span: Span) -> bool:
        return not any(overlaps(span, finding.span) for finding in report.findings)

    untold = {name: [one for one in getattr(report, name) if is_untold(one.span)] for name in _CHECKED_PARTS}
    outline = Outline(report.model_copy(update=untold), brief=True)
    kinds = {"link": outline.links(), "citation": outline.citations(), "quotation": outline.quotations()}
    return [replace(entry, facts=[kind, *entry.facts]) for kind, part in kinds.items() for entry in part.entries]


def _shortened(entry: Entry) -> Entry:
    if len(entry.details) <= _MOST_UNCHECKED:
        return entry
    shown = f"{_MOST_UNCHECKED} of {len(entry.details):,} shown"
    return replace(entry, details=entry.details[:_MOST_UNCHECKED], facts=[shown])
