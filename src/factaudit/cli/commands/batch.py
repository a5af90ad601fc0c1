from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(batch)


@options.takes_settings(*options.EVERYTHING)
def batch(
    settings: "Settings", cases: Annotated[Path, typer.Argument(help="JSON Lines or CSV, a case a line.")]
) -> None:
    """Run many cases, and write one JSON report a line."""
    from factaudit.cli.progress import telling_downloads
    from factaudit.intake import BadCase, read_cases
    from factaudit.pipeline.engine import Engine
    from factaudit.render import json_lines, render

    failed = False
    with telling_downloads(), Engine(settings) as engine:
        for result in engine.run_many(read_cases(cases, settings)):
            failed |= isinstance(result, BadCase)
            line = (
                json_lines.error_line(result.id, result.error)
                if isinstance(result, BadCase)
                else render(result, "jsonl")
            )
            print(line, end="", flush=True)
    raise typer.Exit(int(failed))
