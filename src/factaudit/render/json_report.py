"""The report as JSON, and its JSON Schema."""

from collections.abc import Sequence

from factaudit.render.inert import one_or_array, to_json
from factaudit.report import Report


def write(reports: Sequence[Report]) -> str:
    return one_or_array([report.model_dump(mode="json") for report in reports])


def report_schema() -> str:
    """The content of docs/report.schema.json."""
    schema = Report.model_json_schema(mode="serialization")
    return to_json({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema})
