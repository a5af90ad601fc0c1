"""SARIF 2.1.0, for code review and CI: one result for each claim in doubt and each finding, of all reports."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from factaudit.render import wording
from factaudit.render.inert import one_line, to_json, web_address
from factaudit.render.outline import Entry, Outline
from factaudit.report import KINDS, Edit, Report, Span

Json = dict[str, Any]

# In a SARIF message, square brackets make a link and braces a placeholder.
_MESSAGE_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def write(reports: Sequence[Report]) -> str:
    results = [result for report in reports for result in _results(Outline(report, brief=True))]
    rules = [_rule(name) for name in sorted({result["ruleId"] for result in results})]
    driver = {"name": "factaudit", "version": reports[0].versions.factaudit if reports else "", "rules": rules}
    warnings = [{"level": "warning", "message": _message(text)} for report in reports for text in report.warnings]
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": warnings}],
        "artifacts": list({_uri(report): _artifact(report) for report in reports}.values()),
        "results": results,
    }
    return to_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> Json:
    rule: Json = {"id": name, "shortDescription": {"text": wording.spoken(name).capitalize()}}
    if kind := KINDS.get(name):
        rule |= {"fullDescription": {"text": kind.help}, "defaultConfiguration": {"level": kind.severity}}
    return rule


def _results(outline: Outline) -> Iterator[Json]:
    for claim in outline.report.claims:
        if wording.is_problem(claim) or wording.standing(claim) == "not_checked":
            fails = outline.report.command == "check" or wording.badge(claim.verdict).tone == "bad"
            level = "error" if fails and claim.verdict != "not_checked" else "warning"
            yield _result(outline, f"{claim.verdict}_claim", level, outline.claim(claim), claim.span, claim.edits)
    for found in (finding for finding in outline.report.findings if not finding.waiver):
        result = _result(outline, found.kind, found.severity, outline.finding(found), found.span, found.edits)
        related = [{"id": number, **_location(outline, span)} for number, span in enumerate(found.related)]
        yield result | {"relatedLocations": related} if related else result


def _result(outline: Outline, rule: str, level: str, entry: Entry, span: Span | None, edits: Sequence[Edit]) -> Json:
    parts = [entry.text]
    for detail in entry.details:
        text = f"“{detail.text}” ({wording.source_label(detail.source)})" if detail.source else detail.text
        parts.append(f"{detail.label.capitalize()}: {text}")
    subject = outline.report.document.text[span[0] : span[1]] if span else entry.text
    result: Json = {
        "ruleId": rule,
        "level": level,
        "message": _message(*parts),
        "locations": [_location(outline, span)],
        "partialFingerprints": {"text/v1": sha256(one_line(subject).encode()).hexdigest()[:16]},
    }
    if edits and outline.places.exact:
        replacements = [
            {"deletedRegion": _region(outline, edit.span), "insertedContent": {"text": edit.replacement}}
            for edit in edits
        ]
        change = {"artifactLocation": {"uri": _uri(outline.report)}, "replacements": replacements}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _message(*lines: str) -> Json:
    return {"text": "\n".join(map(one_line, lines)).translate(_MESSAGE_ESCAPES)}


def _location(outline: Outline, span: Span | None) -> Json:
    region = {"region": _region(outline, span)} if span and outline.places.exact else {}
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(outline.report)}, **region}}


def _region(outline: Outline, span: Span) -> Json:
    (start_line, start_column), (end_line, end_column) = map(outline.places.line_and_column, span)
    return {"startLine": start_line, "startColumn": start_column, "endLine": end_line, "endColumn": end_column}


def _artifact(report: Report) -> Json:
    return {"location": {"uri": _uri(report)}, "properties": {"verdict": report.verdict, "summary": report.summary}}


def _uri(report: Report) -> str:
    if not report.document.path:
        return web_address(report.document.url) or quote(report.id, safe="", errors="replace")
    path = Path(report.document.path)
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="replace")
