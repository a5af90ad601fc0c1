from typing import TYPE_CHECKING

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(mcp)


@options.takes_settings(*options.EVERYTHING)
def mcp(settings: "Settings") -> None:
    """Offer the four commands to an agent over MCP, on standard input and output."""
    from factaudit.jobs.logs import start_logging
    from factaudit.mcp import build_server

    start_logging(settings)
    build_server(settings).run()
