"""What the comments in a Word file say."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from factaudit.render import wording
from factaudit.render.inert import one_line
from factaudit.render.outline import Detail, Entry, Outline
from factaudit.report import Edit, Report, Source, Span

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


@dataclass(frozen=True)
class Remark:
    span: Span | None
    lines: tuple[str, ...]


def remarks_on(report: Report, tracked: Collection[Span]) -> Iterator[Remark]:
    """A tracked change gets one too, since nobody should accept it without seeing its source."""
    sources = list(map(_without_folders, report.sources))
    outline = Outline(report.model_copy(update={"sources": sources}), brief=True)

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
    text = f"“{detail.text}” ({detail.source.label})" if detail.source else detail.text
    return f"{detail.label.capitalize()}: {text}"


def _without_folders(source: Source) -> Source:
    """The file goes to other people, who need not learn where the evidence lies."""
    return source.model_copy(update={"name": source.name and PureWindowsPath(source.name).name})
