"""What the commands that give a report have in common: reading INPUT, running, and writing the result."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer
from rich.console import Console

from factaudit.case import Case
from factaudit.cli.progress import showing_progress, tell
from factaudit.engine.cases import make_case, validated_case
from factaudit.engine.running import Engine
from factaudit.errors import InputError
from factaudit.files import write_atomically
from factaudit.intake import read_bytes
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
        name = "json" if json else format or by_suffix
        find_format(name, reports)
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise InputError(f"Cannot write the report to {path}. Name a file in a folder that exists.")
        return cls(name, path, everything)

    def write(self, reports: Sequence[Report]) -> None:
        if self.path:
            write_atomically(self.path, render(reports, self.format, everything=self.everything).encode())
            for report in reports:
                tell(report.final_summary or report.summary)
            tell(f"The report is in {self.path}.")
        elif self.format == "text":
            for report in reports:
                print_report(report, Console(), everything=self.everything)
        else:
            sys.stdout.write(render(reports, self.format))


def read_input(command: Command, given: str | None, file: Path | None, settings: Settings, **fields: Any) -> Case:
    if (given is None) == (file is None):
        raise typer.BadParameter("Give either INPUT or --file.")
    if given != "-":
        return make_case(command, file or str(given), **fields)
    limit = int(settings.max_megabytes * 1e6) + 1
    piped = read_bytes(sys.stdin.buffer.read(limit), settings, name="standard input")
    read = {"command": command, "text": piped.text, "title": piped.title, "date": piped.date}
    return validated_case(read | {name: value for name, value in fields.items() if value})


def run_and_write(case: Case, settings: Settings, destination: Destination) -> None:
    if destination.path and case.file and destination.path.resolve() == Path(case.file).resolve():
        raise InputError(f"The report would overwrite {case.file}. Name another file with -o.")
    with showing_progress() as listener, Engine(settings) as engine:
        report = engine.run(case, listener=listener)
    destination.write([report])
