from typing import TYPE_CHECKING

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(worker)


@options.takes_settings(*options.RESEARCH, "offline", "allow_private", "no_cache", "config")
def worker(settings: "Settings") -> None:
    """Carry out queued runs until stopped."""
    from factaudit.jobs.logs import start_logging
    from factaudit.jobs.worker import work

    start_logging(settings)
    work(settings)
