"""What the commands that give a report have in common: reading INPUT, running, and writing the result."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer
from rich.console import Console

from factaudit.case import Case
from factaudit.cli.overwriting import ANOTHER_OUTPUT, refuse_overwriting
from factaudit.cli.progress import showing_progress, tell
from factaudit.cli.word import WORD, marked_up, original_of
from factaudit.engine.arguments import make_case, validated_case
from factaudit.engine.running import Engine
from factaudit.errors import InputError
from factaudit.files import write_atomically
from factaudit.intake import read_bytes
from factaudit.intake.limits import max_bytes
from factaudit.render import FORMATS, find_format, render
from factaudit.render.terminal import print_report
from factaudit.report import Command, Report
from factaudit.settings import Settings


@dataclass(frozen=True)
class Destination:
    format: str
    path: Path | None
    everything: bool = False

    @classmethod
    def choose(
        cls, format: str | None, json: bool, path: Path | None, reports: int = 1, *, everything: bool = False
    ) -> "Destination":
        """Checked before the run, so that a slip here costs nothing."""
        by_suffix = next((name for name, known in FORMATS.items() if path and path.suffix == known.suffix), "text")
        name = "json" if json else format or (WORD if path and path.suffix == ".docx" else by_suffix)
        if name != WORD:
            find_format(name, reports)
        elif reports > 1:
            raise InputError("The format `docx` holds one draft. For several, --fix writes a copy beside each.")
        elif not path and sys.stdout.isatty():
            raise InputError("A Word file cannot be shown here. Name a file for it with -o.")
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise InputError(f"Cannot write the report to {path}. Name a file in a folder that exists.")
        return cls(name, path, everything)

    def admit(self, cases: Sequence[Case], settings: Settings) -> None:
        """Refuse, before the run, what could not or must not be written after it."""
        refuse_overwriting(self.path, [case.file for case in cases], settings, ANOTHER_OUTPUT)
        if self.format == WORD:
            original_of(cases[0].file)

    def write(self, reports: Sequence[Report], settings: Settings) -> None:
        if self.format == WORD:
            self._write_word(reports[0])
        elif self.path:
            content = render(reports, self.format, everything=self.everything, settings=settings)
            write_atomically(self.path, content.encode())
            for report in reports:
                tell(report.final_summary or report.summary)
            tell(f"The report is in {self.path}.")
        elif self.format == "text":
            for report in reports:
                print_report(report, Console(), everything=self.everything)
        else:
            sys.stdout.write(render(reports, self.format, settings=settings))

    def _write_word(self, report: Report) -> None:
        content = marked_up(original_of(report.document.path), report)
        tell(report.final_summary or report.summary)
        if self.path:
            write_atomically(self.path, content)
            tell(f"The tracked changes and comments are in {self.path}.")
        else:
            sys.stdout.buffer.write(content)


def read_input(command: Command, given: str | None, file: Path | None, settings: Settings, **fields: Any) -> Case:
    if (given is None) == (file is None):
        raise typer.BadParameter("Give either INPUT or --file.")
    if given != "-":
        return make_case(command, file or str(given), **fields)
    piped = read_bytes(sys.stdin.buffer.read(max_bytes(settings) + 1), settings, name="standard input")
    read = {"command": command, "text": piped.text, "title": piped.title, "date": piped.date}
    return validated_case(read | {name: value for name, value in fields.items() if value})


def run_and_write(case: Case, settings: Settings, destination: Destination) -> None:
    destination.admit([case], settings)
    with showing_progress() as listener, Engine(settings) as engine:
        report = engine.run(case, listener=listener)
    destination.write([report], settings)
