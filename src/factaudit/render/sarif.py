"""SARIF 2.1.0, for code review and CI: one result for each claim in doubt and each finding, of all reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

from factaudit.render import wording
from factaudit.render.inert import one_line, to_json, web_address
from factaudit.render.outline import Entry, Outline
from factaudit.report import KINDS, Claim, Edit, Report, Severity, Span
from factaudit.report.kinds import CLAIM_KINDS, PolicyKey

Json = dict[str, Any]

# In a SARIF message, square brackets make a link and braces a placeholder.
_MESSAGE_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})
_RULES = KINDS | CLAIM_KINDS


def write(reports: Sequence[Report]) -> str:
    results = [result for report in reports for result in _results(Outline(report, brief=True))]
    _number_fingerprints(results)
    rules = [_rule(name) for name in sorted({result["ruleId"] for result in results})]
    driver = {
        "name": "factaudit",
        "version": reports[0].versions.factaudit if reports else "",
        "rules": rules,
    }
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
    kind = _RULES[name]
    advice = [kind.help, "Each result gives its reason, and a correction where one is proven."]
    if name in get_args(PolicyKey):
        advice.append(f"To change how much it counts, set `{name}` under `[severity]` in factaudit.toml.")
    return {
        "id": name,
        "shortDescription": {"text": wording.spoken(name).capitalize()},
        "fullDescription": {"text": kind.help},
        "help": {"text": " ".join(advice)},
        "defaultConfiguration": {"level": kind.severity},
    }


def _results(outline: Outline) -> Iterator[Json]:
    report = outline.report
    for claim in report.claims:
        if wording.is_problem(claim) or wording.standing(claim) == "not_checked":
            level = _level(claim, report)
            yield _result(outline, f"{claim.verdict}_claim", level, outline.claim(claim), claim.span, claim.edits)
    claim_spans = {claim.id: claim.span for claim in report.claims}
    for found in (finding for finding in report.findings if not finding.waiver):
        span = found.span or claim_spans.get(found.claim or "")
        result = _result(outline, found.kind, found.severity, outline.finding(found), span, found.edits)
        if found.related and outline.places.exact:
            related = [{"id": number, **_location(outline, span)} for number, span in enumerate(found.related)]
            result["relatedLocations"] = related
            # GitHub shows a related place only where the message links to it.
            result["message"]["text"] += "".join(f"\nSee also [this passage]({place['id']})." for place in related)
        yield result


def _level(claim: Claim, report: Report) -> Severity:
    if report.command == "check":
        return report.claim_severity.get(claim.verdict, CLAIM_KINDS[f"{claim.verdict}_claim"].severity)
    return "error" if wording.badge(claim.verdict).tone == "bad" else "warning"


def _number_fingerprints(results: Sequence[Json]) -> None:
    """Add the one fingerprint that GitHub reads. It hashes the words, not the line, so an alert follows a move."""
    seen: Counter[str] = Counter()
    for result in results:
        prints, file = result["partialFingerprints"], result["locations"][0]["physicalLocation"]["artifactLocation"]
        digest = _digest(f"{file['uri']} {result['ruleId']} {prints['text/v1']}")
        seen[digest] += 1
        prints["primaryLocationLineHash"] = f"{digest}:{seen[digest]}"


def _digest(text: str) -> str:
    return sha256(one_line(text).encode()).hexdigest()[:16]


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
        "partialFingerprints": {"text/v1": _digest(subject)},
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
    """GitHub needs a region, so what has no line in the file is put at its start."""
    region = _region(outline, span if span and outline.places.exact else (0, 0))
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(outline.report)}, "region": region}}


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
