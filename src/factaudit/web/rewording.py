"""Messages as a server gives them: without its own paths, and on a page without the command line's options."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

from factaudit.intake import EVIDENCE_SUFFIXES
from factaudit.report import Report
from factaudit.store import StoredEvent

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
_PATH_START = r"(?<![\w:/.\\-])"
# A folder's name may have a few words, as "Application Support" has, but does not run on past a clause's end.
_FOLDER = r"(?:[^\s/\\]+(?<![,.:;]) ){0,3}[^\s/\\]+[/\\]"
_ABSOLUTE_FOLDERS = re.compile(rf"{_PATH_START}{_ABSOLUTE.pattern}(?:{_FOLDER})+")


def in_web_words(message: str) -> str:
    for command_line, web in _WEB_WORDS.items():
        message = message.replace(command_line, web)
    return message


def without_folders(message: str, folders: Iterable[PurePath]) -> str:
    """Files keep their names. `folders` are the server's own, which may be relative."""
    return _ABSOLUTE_FOLDERS.sub("", _pattern_of(folders).sub("", message))


def event_without_paths(event: StoredEvent, folders: Sequence[PurePath]) -> StoredEvent:
    if event.claim:
        claim = event.claim.model_copy(update={"reason": _pattern_of(folders).sub("", event.claim.reason)})
        return event.model_copy(update={"claim": claim})
    return event.model_copy(update={"message": without_folders(event.message, folders)})


def without_paths(report: Report, folders: Iterable[PurePath]) -> Report:
    files = [name for name in (report.document.path, *(source.name for source in report.sources)) if _is_path(name)]
    folders = [*folders, *(PurePath(name).parent for name in files if name)]
    known = _pattern_of(folders)
    # A reason may quote the text, in which a path is the writer's own, so only known folders are taken out of it.
    report = reworded(report, lambda message: known.sub("", message))
    report.warnings = [without_folders(warning, folders) for warning in report.warnings]
    report.versions.models = {role: without_folders(name, folders) for role, name in report.versions.models.items()}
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


def _pattern_of(folders: Iterable[PurePath]) -> re.Pattern[str]:
    """Matches each of these folders, with the folders inside it."""
    longest_first = "|".join(map(re.escape, sorted({*map(str, folders)} - {".", "/"}, key=len, reverse=True)))
    return re.compile(rf"{_PATH_START}(?:{longest_first or '(?!)'})[/\\](?:{_FOLDER})*")


def _is_path(name: str | None) -> bool:
    """A record's own id, such as "faq/returns", is none. A sheet's name or a line's number may follow a file's."""
    if not name or "://" in name:
        return False
    return (
        bool(_ABSOLUTE.match(name))
        or PurePath(PurePath(name).name.partition(":")[0]).suffix.lower() in EVIDENCE_SUFFIXES
    )
