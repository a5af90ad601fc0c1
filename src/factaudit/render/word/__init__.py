"""The user's own Word file, with each correction as a tracked change and each problem as a comment."""

from collections import Counter
from collections.abc import Iterable, Sequence

from factaudit.errors import InputError
from factaudit.render.word.package import Package
from factaudit.render.word.remarks import remarks_on
from factaudit.render.word.tracing import Piece, Tracer
from factaudit.render.word.tracked import Reviser
from factaudit.report import Edit, Report
from factaudit.text.edits import compatible

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def mark_up_docx(original: bytes, report: Report, edits: Iterable[Edit]) -> bytes:
    """`original` is the file that `report` was made from, and `edits` are those of its edits that are to be tracked.

    Rejecting factaudit's changes gives the original back. Where there is nothing to add, its bytes are returned.
    """
    package = Package(original, report.document.path or "The file")
    body = package.read_body()
    if body.text != report.document.text:
        raise InputError(f"{package.name} has changed since it was checked. Check it again.")
    tracer, reviser = Tracer(body), Reviser(package, report.checked_at)
    changes = _placed(compatible(edits), report, tracer)
    written = Counter(package.comments_by(Reviser.AUTHOR))
    comments = []
    for remark in remarks_on(report.as_decided(), changes.keys()):
        written[remark.lines] -= 1
        if written[remark.lines] < 0:  # else an earlier check has said so already
            comments.append((tracer.under(remark.span), remark.lines))
    if not changes and not comments:
        return original
    reviser.cut([piece for pieces, _ in (*changes.values(), *comments) for piece in pieces])
    for pieces, lines in comments:
        reviser.comment(pieces, lines)
    for pieces, replacement in changes.values():
        reviser.replace(pieces, replacement)
    return package.save()


def _placed(edits: Sequence[Edit], report: Report, tracer: Tracer) -> dict[tuple[int, int], tuple[list[Piece], str]]:
    """By span. A claim's edits hold only together, so one that has no place in the file takes the others with it."""
    placed = {edit.span: (pieces, edit.replacement) for edit in edits if (pieces := tracer.exactly(edit.span))}
    lost = {edit.span for edit in edits} - placed.keys()
    broken = [claim for claim in report.claims if any(edit.span in lost for edit in claim.edits)]
    lost |= {edit.span for claim in broken for edit in claim.edits}
    return {span: change for span, change in placed.items() if span not in lost}
