import typer

from factaudit.cli import options
from factaudit.cli.single import add_command


def register(app: typer.Typer) -> None:
    add_command(app, "check", "May this draft be published?", *options.RESEARCH, *options.POLICY)
