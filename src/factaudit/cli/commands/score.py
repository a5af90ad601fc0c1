import typer

from factaudit.cli import options
from factaudit.cli.single import add_command


def register(app: typer.Typer) -> None:
    add_command(app, "score", "How is it written? Six factors, from 0 to 10.", *options.RESEARCH, "strategy")
