"""What the comments in a Word file say."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from factaudit.render import wording
from factaudit.render.inert import one_line
from factaudit.render.outline import Detail, Entry, Outline
from factaudit.report import Edit, Report, Span

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


@dataclass(frozen=True)
class Remark:
    span: Span | None
    lines: tuple[str, ...]


def remarks_on(report: Report, tracked: Collection[Span]) -> Iterator[Remark]:
    """A tracked change gets one too, since nobody should accept it without seeing its source."""
    outline = Outline(report, brief=True)

    def is_tracked(edits: Sequence[Edit]) -> bool:
        return bool(edits) and all(edit.span in tracked for edit in edits)

    for claim in report.claims:
        if wording.is_problem(claim) or wording.standing(claim) == "not_checked":
            entry, left_out = outline.claim(claim), {"correction"} if is_tracked(claim.edits) else set()
            heading = wording.spoken(claim.verdict).capitalize() + (f": “{claim.text}”" if not claim.span else ".")
            yield Remark(claim.span, _lines(heading, entry, left_out))
    mended = {claim.id for claim in report.claims if is_tracked(claim.edits)}
    for finding in report.findings:
        entry = outline.finding(finding)
        if entry.badge and entry.badge.tone in ("bad", "doubt") and finding.claim not in mended:
            heading = f"{wording.spoken(finding.kind).capitalize()}: {finding.message}"
            yield Remark(finding.span, _lines(heading, entry, {"text"}))


def _lines(heading: str, entry: Entry, left_out: Collection[str]) -> tuple[str, ...]:
    lines = [heading, *(_line(detail) for detail in entry.details if detail.label not in left_out)]
    return tuple(one_line(line).translate(_NOT_IN_XML) for line in lines)


def _line(detail: Detail) -> str:
    """The file goes to other people, so it names a source without the folders that it lies in."""
    if detail.source is None:
        return f"{detail.label.capitalize()}: {detail.text}"
    source = detail.source
    name = source.title or source.url or (source.name or "").replace("\\", "/").rpartition("/")[2] or source.label
    return f"{detail.label.capitalize()}: “{detail.text}” ({name})"
