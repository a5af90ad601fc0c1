"""Reports in every output format. A new format is a module with `write(reports)`, and a line in `FORMATS`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module

from factaudit.errors import SettingsError
from factaudit.report import Report
from factaudit.settings import Settings


@dataclass(frozen=True)
class OutputFormat:
    module: str
    media_type: str
    suffix: str
    several: bool = True
    """Whether one file can hold several reports."""
    as_stored: bool = False
    """Whether it gives editors' decisions in fields of their own. The others show their effect."""


FORMATS = {
    "text": OutputFormat("terminal", "text/plain", ".txt"),
    "json": OutputFormat("json_report", "application/json", ".json", as_stored=True),
    "jsonl": OutputFormat("json_lines", "application/jsonl", ".jsonl", as_stored=True),
    "markdown": OutputFormat("markdown", "text/markdown", ".md"),
    "html": OutputFormat("page", "text/html", ".html", several=False),
    "sarif": OutputFormat("sarif", "application/sarif+json", ".sarif"),
    "fact-check": OutputFormat("fact_check", "application/json", ".fact-check.json"),
    "audit-result": OutputFormat("audit_result", "application/json", ".audit-result.json"),
    "claimreview": OutputFormat("claimreview", "application/ld+json", ".jsonld"),
    "csv": OutputFormat("csv_summary", "text/csv", ".csv"),
}


def find_format(name: str, reports: int = 1) -> OutputFormat:
    """The format, or an error where it is unknown or cannot hold that many reports. Ask before a long run."""
    if name not in FORMATS:
        raise SettingsError(f"Unknown format `{name}`. Choose one of: {', '.join(FORMATS)}.")
    if reports > 1 and not FORMATS[name].several:
        raise SettingsError(f"The format `{name}` holds one report. Give one input at a time, or choose another.")
    return FORMATS[name]


def render(
    reports: Report | Sequence[Report],
    format: str = "text",
    *,
    everything: bool = False,
    settings: Settings | None = None,
) -> str:
    """The whole content of an output file, with its last newline. Only `text` leaves things out unless `everything`."""
    reports = [reports] if isinstance(reports, Report) else reports
    known = find_format(format, len(reports))
    reports = reports if known.as_stored else [report.as_decided() for report in reports]
    options: dict[str, Mapping[str, object]] = {
        "text": {"everything": everything},
        "claimreview": {"url": settings.claimreview_url, "author": settings.claimreview_author} if settings else {},
    }
    content: str = import_module(f"{__name__}.{known.module}").write(reports, **options.get(format, {}))
    return content
