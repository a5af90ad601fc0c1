"""A CSV summary, one row a report, that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Mapping, Sequence
from typing import get_args

from factaudit.render.inert import one_line
from factaudit.report import ClaimVerdict, FactorName, Report, Severity

COLUMNS = (
    *("id", "command", "title", "verdict", "confidence", "truth", "summary", "claims"),
    *get_args(ClaimVerdict),
    *(f"{severity}_findings" for severity in get_args(Severity)),
    *get_args(FactorName),
    *("combined_veracity", "consistency", "quality", "seconds", "dollars", "error"),
)


def write(reports: Sequence[Report]) -> str:
    return header() + "".join(map(report_line, reports))


def header() -> str:
    return _line({column: column for column in COLUMNS})


def report_line(report: Report) -> str:
    cells = report.model_dump(include={"id", "command", "verdict", "confidence", "truth", "summary"})
    cells |= report.scores.model_dump() | report.usage.model_dump(include={"seconds", "dollars"})
    cells |= {"title": report.document.title, "claims": len(report.claims)}
    cells |= {name: factor.score for name, factor in report.factors.items()}
    for verdict in get_args(ClaimVerdict):
        cells[verdict] = sum(claim.verdict == verdict for claim in report.claims)
    for severity in get_args(Severity):
        cells[f"{severity}_findings"] = sum(finding.severity == severity for finding in report.findings)
    return _line(cells)


def error_line(case_id: str | None, error: str) -> str:
    return _line({"id": case_id, "error": error})


def _line(cells: Mapping[str, object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(_defused(cells.get(column)) for column in COLUMNS)
    return line.getvalue()


def _defused(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in one_line(cell).split(";"))


def _starts_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
