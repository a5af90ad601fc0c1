import typer

from factaudit.cli import options
from factaudit.cli.single import add_command


def register(app: typer.Typer) -> None:
    add_command(app, "audit", "Does this article's story hold?", *options.RESEARCH, "strategy")
