"""Where a batch's results go: a line a case, each written at once, so that a stopped batch can go on."""

import csv
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from filelock import FileLock, Timeout

from factaudit.case import Case
from factaudit.errors import InputError
from factaudit.intake import BadCase
from factaudit.render import csv_summary, json_lines
from factaudit.report import Report


@dataclass(frozen=True)
class LineFormat:
    header: str
    report_line: Callable[[Report], str]
    error_line: Callable[[str | None, str], str]
    read: Callable[[str], dict[str, object]]

    def line(self, result: Report | BadCase) -> str:
        return self.error_line(result.id, result.error) if isinstance(result, BadCase) else self.report_line(result)


def _read_row(line: str) -> dict[str, object]:
    return dict(zip(csv_summary.COLUMNS, next(csv.reader([line])), strict=True))


LINE_FORMATS = {
    "jsonl": LineFormat("", lambda report: json_lines.write([report]), json_lines.error_line, json.loads),
    "csv": LineFormat(csv_summary.header(), csv_summary.report_line, csv_summary.error_line, _read_row),
}


@dataclass
class Tally:
    cases: int = 0
    failed: int = 0

    def count(self, *, failed: bool) -> None:
        self.cases += 1
        self.failed += failed


@contextmanager
def writing_alone(path: Path | None) -> Iterator[None]:
    """Two batches on one file would each write every case. The lock ends with its process, however that ends."""
    if path is None or (path.exists() and not path.is_file()):
        yield
        return
    real = path.resolve()
    if not real.parent.is_dir():
        raise InputError(f"Cannot write the reports to {path}. Name a file in a folder that exists.")
    lock = real.with_name(f".{real.name}.lock")
    try:
        held = FileLock(lock, blocking=False).acquire()
    except Timeout:
        raise InputError(f"Another batch is writing to {path}. Wait for it, or name another file with -o.") from None
    try:
        with held:
            yield
    finally:
        lock.unlink(missing_ok=True)


def skip_finished(path: Path, format: LineFormat, cases: Iterator[Case | BadCase]) -> Tally:
    """Take from `cases` those that `path` has a whole line for, and cut off a line that was left half written."""
    tally, whole = Tally(), 0
    if not path.is_file():
        return tally
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                break
            if number > 1 or line != format.header.encode():
                if (fields := _fields(line, format, next(cases, None))) is None:
                    raise InputError(
                        f"Line {number} of {path} is not the result of the case at that place. "
                        "Resume with the same cases and format, or start again without --resume."
                    )
                tally.count(failed=bool(fields.get("error")))
            whole += len(line)
    os.truncate(path, whole)
    return tally


@contextmanager
def open_output(path: Path | None, format: LineFormat, *, resume: bool) -> Iterator[TextIO]:
    if path is None:
        sys.stdout.write(format.header)
        yield sys.stdout
        return
    is_begun = resume and path.is_file() and path.stat().st_size > 0
    with path.open("a" if is_begun else "w", encoding="utf-8", newline="") as file:
        file.write("" if is_begun else format.header)
        yield file


def _fields(line: bytes, format: LineFormat, case: Case | BadCase | None) -> dict[str, object] | None:
    """None unless the line can be that of `case`. A case without an id is known only by its place."""
    try:
        fields = format.read(line.decode())
    except (ValueError, csv.Error):
        return None
    if case is None or not isinstance(fields, dict) or "id" not in fields:
        return None
    # Written out and read back, an id is spelt as the format spells it.
    return fields if not case.id or fields["id"] == format.read(format.error_line(case.id, ""))["id"] else None
