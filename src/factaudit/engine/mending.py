"""`check --fix`: make the proven edits and check again, at most twice. It invents nothing."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from factaudit.judge.gate import counts
from factaudit.report import Document, Edit, Reference, Report
from factaudit.review.references.entries import find_entries
from factaudit.text.edits import apply_edits, compatible, rebased
from factaudit.text.lexicon import table
from factaudit.text.prose import prose_of

CYCLES = 2
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Mending:
    original: Document
    edits: list[Edit]
    """In order, by their places in the original. For HTML, PDF and DOCX they are not made here."""
    report: Report
    """On the mended text."""

    @property
    def applied(self) -> bool:
        return self.report.document.text != self.original.text


def mend(report: Report, check: Callable[[Document], Report], encoding: str = "utf-8") -> Mending:
    """`report` is the first check's. Nothing is put in that `encoding` cannot hold."""
    original = report.document
    if original.format not in ("markdown", "text"):
        return Mending(original, corrections_of(report), report)

    def check_with(edits: list[Edit]) -> Report:
        return check(original.model_copy(update={"text": apply_edits(original.text, edits)}))

    def pending() -> list[Edit]:
        return rebased(_storable(report.document, corrections_of(report), encoding), edits)

    edits: list[Edit] = []
    for _ in range(CYCLES):
        more = compatible([*edits, *pending()])
        if more == edits:
            break
        edits, report = more, check_with(more)
    # Undo the edits on any line that still needs more: it is not proven right, and a second `--fix` would change it.
    if (settled := _off_the_lines_of(pending(), edits, original.text)) != edits:
        edits, report = settled, check_with(settled)
    if listing := _storable(report.document, _reference_list(report.document, report.references), encoding):
        edits = [*edits, *rebased(listing, edits)]
        report = check_with(edits)
    return Mending(original, edits, report)


def corrections_of(report: Report) -> list[Edit]:
    """The edits of the claims and findings that nobody has waived."""
    waived = {claim.id for claim in report.claims if claim.waiver}
    edits = [edit for claim in report.claims if counts(claim) for edit in claim.edits]
    edits += [edit for one in report.findings if not one.waiver and one.claim not in waived for edit in one.edits]
    return compatible(edit for edit in edits if report.document.text[slice(*edit.span)] != edit.replacement)


def _storable(document: Document, edits: list[Edit], encoding: str) -> list[Edit]:
    """With the document's own line ends, and without what its encoding cannot hold."""
    line_end = first[0] if (first := _LINE_END.search(document.text)) else "\n"
    storable = []
    for edit in edits:
        wanted = _LINE_END.sub(line_end, edit.replacement)
        held = wanted.encode(encoding, "xmlcharrefreplace").decode(encoding)
        if held == wanted or document.format == "markdown":  # which reads "&#321;" as the character
            storable.append(Edit(span=edit.span, replacement=held))
    return storable


def _reference_list(document: Document, references: Sequence[Reference]) -> list[Edit]:
    """Its entries have no numbers, which a stray "[1]" in the text would seem to point to."""
    if not references or _has_references(document):
        return []
    marked_up = document.format == "markdown"
    heading = table(document.language, "references").get("list_heading", "References")
    lines = [f"## {heading}" if marked_up else heading, "", *(_entry(one, marked_up) for one in references), ""]
    line_ends = len(_LINE_END.findall(document.text[len(document.text.rstrip()) :]))
    addition = "\n" * max(0, 2 - line_ends) + "\n".join(lines)
    if prose_of(document).markup.left_open:
        return []  # the text ends inside a code block or a comment
    return [Edit(span=(len(document.text), len(document.text)), replacement=addition)]


def _has_references(document: Document) -> bool:
    prose = prose_of(document)
    return any(block.in_references for block in prose.blocks) or bool(find_entries(prose, []))


def _entry(reference: Reference, marked_up: bool) -> str:
    """A title comes from a web page, so it must not act as markup."""
    citation = re.sub(r"[\\`*_\[\]<>&{}~#]", r"\\\g<0>", reference.citation) if marked_up else reference.citation
    url = quote(reference.url or "", safe="%/:?#&=+,;@~()!")
    return " ".join(filter(None, ("-", citation, f"<{url}>" if url and marked_up else url)))


def _off_the_lines_of(pending: list[Edit], edits: list[Edit], text: str) -> list[Edit]:
    starts = [end.end() for end in _LINE_END.finditer(text)]
    unsettled = {bisect_right(starts, edit.span[0]) for edit in pending}
    return [edit for edit in edits if bisect_right(starts, edit.span[0]) not in unsettled]
