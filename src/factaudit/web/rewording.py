"""Messages as a server gives them: without its own paths, and on a page without the command line's options."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

from factaudit.intake import EVIDENCE_SUFFIXES
from factaudit.report import Report

_WEB_WORDS = {
    "Give --evidence, or let a web source be searched": "Add a source, and check again",
    "Leave out --offline to contact it": "This server is set to contact no other",
    "Pass --allow-private to contact it": "This server is set to contact no such address",
    "and --offline is on": "and this server is offline",
    "Check the network, or pass --offline": "The server’s network may be down",
    "Give one with --title": "Set one when you start a run",
    " Use --llm.": "",
    " (--llm)": "",
    "Run `factaudit doctor` to see which can be": "Whoever runs this server can add one",
    "`factaudit history` lists the stored ones": "It may have been deleted. History lists the stored ones",
}
_MESSAGES = {
    "claims": ("reason",),
    "findings": ("message", "suggestion"),
    "links": ("reason",),
    "citations": ("reason",),
    "conflicts": ("reason",),
    "sources": ("credibility_reason",),
}
_ABSOLUTE = re.compile(r"(?:~|[A-Za-z]:)?[/\\]")
_ABSOLUTE_FOLDERS = re.compile(r"(?<![\w:/.\\-])(?:~|[A-Za-z]:)?[/\\](?:[^\s/\\]+[/\\])+")


def in_web_words(message: str) -> str:
    for command_line, web in _WEB_WORDS.items():
        message = message.replace(command_line, web)
    return message


def without_paths(report: Report, folders: Iterable[PurePath]) -> Report:
    """Files keep their names. `folders` are the server's own, which may be relative or have spaces in them."""
    files = [name for name in (report.document.path, *(source.name for source in report.sources)) if _is_path(name)]
    known = {*map(str, folders), *(str(PurePath(name).parent) for name in files if name)} - {".", "/"}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or r"(?!)"
    known_folders = re.compile(rf"(?<![\w:/.\\-])(?:{longest_first})[/\\](?:[^\s/\\]+[/\\])*")

    def shortened(message: str) -> str:
        return _ABSOLUTE_FOLDERS.sub("", known_folders.sub("", message))

    # A reason may quote the text, in which a path is the writer's own, so only known folders are taken out of it.
    report = reworded(report, lambda message: known_folders.sub("", message))
    report.warnings = [shortened(warning) for warning in report.warnings]
    report.versions.models = {role: shortened(model) for role, model in report.versions.models.items()}
    report.document.path = report.document.path and PurePath(report.document.path).name
    for source in report.sources:
        source.name = PurePath(source.name).name if source.name and _is_path(source.name) else source.name
    return report


def reworded(report: Report, change: Callable[[str], str]) -> Report:
    """A copy with `change` made to each of factaudit's own messages. The text and the quotes stay as they are."""
    report = report.model_copy(deep=True)
    report.summary, report.final_summary = change(report.summary), change(report.final_summary)
    report.warnings, report.gaps = [*map(change, report.warnings)], [*map(change, report.gaps)]
    for part, fields in _MESSAGES.items():
        for one in getattr(report, part):
            for field in fields:
                setattr(one, field, (message := getattr(one, field)) and change(message))
    for factor in report.factors.values():
        factor.explanation = change(factor.explanation)
    return report


def _is_path(name: str | None) -> bool:
    """A record's own id, such as "faq/returns", is none. A sheet's name or a line's number may follow a file's."""
    if not name or "://" in name:
        return False
    return (
        bool(_ABSOLUTE.match(name))
        or PurePath(PurePath(name).name.partition(":")[0]).suffix.lower() in EVIDENCE_SUFFIXES
    )
