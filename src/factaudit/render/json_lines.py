"""JSON Lines: one report a line."""

from collections.abc import Sequence

from factaudit.render.inert import to_json
from factaudit.report import Report


def write(reports: Sequence[Report]) -> str:
    return "".join(to_json(report.model_dump(mode="json"), indent=None) for report in reports)


def error_line(case_id: str | None, error: str) -> str:
    return to_json({"id": case_id, "error": error}, indent=None)
