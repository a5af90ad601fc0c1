import typer

from factaudit.cli import options
from factaudit.cli.single import add_command


def register(app: typer.Typer) -> None:
    add_command(app, "verify", "Is this claim, or question, true?", *options.RESEARCH, *options.AGENT)
