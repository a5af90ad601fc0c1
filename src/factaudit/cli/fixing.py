"""`check --fix` at the command line: where the mended draft goes, the diff, and what is left for a person."""

import difflib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from factaudit.cli.word import marked_up, original_of
from factaudit.engine.mending import Mending, corrections_of, mend
from factaudit.errors import InputError, StorageError
from factaudit.files import write_atomically
from factaudit.intake import Decoded, decode
from factaudit.judge.gate import blocking
from factaudit.render.inert import one_line, visible
from factaudit.report import Claim, Document, Edit, Report, Severity

_WAYS_OUT = "Remove it, soften it to what can be shown, or supply a source with --evidence."


def beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}.fixed{path.suffix}")


def fix(report: Report, check: Callable[[Document], Report], source: Path | None, target: Path | None) -> Mending:
    """Mend the draft that was read from `source`, and write it to `target` if anything changed."""
    document, saved, content = report.document, Decoded(report.document.text, "utf-8"), None
    if source and document.format in ("markdown", "text"):
        content = source.read_bytes()
        saved = decode(content, str(source))
        if saved.encode(document.text) != content:
            raise InputError(
                f"{source} mixes encodings, or changed during the check, so it cannot be mended byte for byte. "
                "Save it as UTF-8 and try again."
            )
    mending = mend(report, check, saved.encoding)
    if mending.applied and target:
        if source and source.resolve() == target.resolve() and source.read_bytes() != content:
            raise StorageError(f"{source} changed during the check, and was left as it is. Run --fix again.")
        write_atomically(target, saved.encode(mending.report.document.text))
        mending.report.document.path = str(target)
    return mending


def fix_in_word(report: Report, source: Path, target: Path) -> Iterator[str]:
    """Write the tracked changes and comments, and give the account of them."""
    original = original_of(str(source))
    if (content := marked_up(original, report)) == original:
        yield one_line(f"There is nothing to add to {source}, so nothing was written.")
    else:
        write_atomically(target, content)
        yield from _listed(corrections_of(report), report.document)
        yield one_line(f"The tracked changes and comments are in {target}. Go through them, and check it again.")
    yield ""


def account_of(mending: Mending, target: Path | None, fail_on: Severity) -> Iterator[str]:
    original, mended = mending.original, mending.report.document
    if mending.applied:
        old, new = (re.split(r"\r\n?|\n", one.text.rstrip("\r\n")) for one in (original, mended))
        diff = difflib.unified_diff(old, new, original.path or "draft", mended.path or "draft", n=1, lineterm="")
        yield from map(visible, diff)
        yield one_line(
            f"The mended draft is in {target}." if target else "Give --fix-to PATH to save the mended draft."
        )
    elif mending.edits:
        yield f"This {original.format.upper()} draft is not rewritten. Make these edits by hand:"
        yield from _listed(mending.edits, original)
    else:
        yield one_line(f"Nothing in {original.path or 'the draft'} can be mended with proof, so nothing was changed.")
    if left := list(_for_a_person(mending.report, fail_on)):
        yield from ("Needs a person:", *(f"  {one_line(line)}" for line in left))
    yield ""


def _listed(edits: list[Edit], document: Document) -> Iterator[str]:
    for edit in edits:
        start, end = edit.span
        wrong, lead = document.text[start:end], document.text[max(0, start - 30) : start]
        yield "  " + one_line(f"after “…{lead}”, change “{wrong}” to “{edit.replacement}”")


def _for_a_person(report: Report, fail_on: Severity) -> Iterator[str]:
    claims, findings = blocking(report, fail_on)
    tasks = [(claim.span, f"{claim.verdict}: “{claim.text}” {_advice(claim)}") for claim in claims]
    tasks += [(finding.span, f"{finding.kind}: {finding.suggestion or finding.message}") for finding in findings]
    for start, task in sorted((span[0] if span else 0, task) for span, task in tasks):
        line = report.document.text.count("\n", 0, start) + 1
        yield f"line {line}: {task}"


def _advice(claim: Claim) -> str:
    if claim.verdict == "unverifiable":
        return _WAYS_OUT
    if claim.verdict == "disputed":
        return "Report both sides, each with its source."
    return f"Suggested: “{claim.correction}”" if claim.correction else "Rewrite it by its source, or remove it."
