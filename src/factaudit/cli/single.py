"""The commands that take one INPUT and write one report. They differ only in their settings."""

from typing import TYPE_CHECKING

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.report import Command
    from factaudit.settings import Settings


def add_command(app: typer.Typer, command: "Command", help: str, *setting_names: str) -> None:
    @app.command(command, help=help)
    @options.takes_settings(*setting_names, *options.RUNNING)
    def run(
        settings: "Settings",
        given: options.Input = None,
        file: options.File = None,
        title: options.Title = None,
        question: options.Question = None,
        date: options.Date = None,
        language: options.Language = None,
        format: options.Format = None,
        json: options.Json = False,
        output: options.Output = None,
        everything: options.All = False,
    ) -> None:
        from factaudit.cli.reporting import Destination, read_input, run_and_write

        destination = Destination.choose(format, json, output, everything=everything)
        case = read_input(command, given, file, settings, title=title, question=question, date=date, language=language)
        run_and_write(case, settings, destination)
