import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.evaluation import Evaluation
    from factaudit.settings import Settings

# Spelled out, since importing the report's own list would slow down --help.
_Factor = Literal[
    "political_affiliation", "clickbait", "sensationalism", "title_body_alignment", "sentiment", "toxicity"
]
_COMPARE = "A configuration: default, 'SETTING=VALUE ...', or a .toml file of several. Repeatable."
_MOST_NOTES = 5


def register(app: typer.Typer) -> None:
    @app.command("eval", help="Compare configurations on labelled cases.")
    @options.takes_settings(*options.RESEARCH, "strategy", *options.AGENT, "offline", "allow_private", "config")
    def run(
        settings: "Settings",
        cases: Annotated[Path, typer.Argument(metavar="CASES.jsonl", help="Batch cases, each with `gold`.")],
        compare: Annotated[list[str] | None, typer.Option("--compare", metavar="CONFIGURATION", help=_COMPARE)] = None,
        repeat: Annotated[int, typer.Option(min=1, metavar="N", help="Runs of each case, for the spread.")] = 1,
        limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N cases.")] = None,
        factor: Annotated[
            _Factor | None, typer.Option(metavar="NAME", help="The factor that labels of 0 and 1 speak of.")
        ] = None,
        json: Annotated[bool, typer.Option("--json", help="Write the measures and every run as JSON.")] = False,
    ) -> None:
        from factaudit.cli.progress import showing_progress
        from factaudit.evaluation import evaluate, read_configurations, read_labelled
        from factaudit.render.inert import to_json
        from factaudit.run import Event

        configurations = read_configurations(compare or [], settings)
        labelled = read_labelled(cases, factor)[:limit]
        with showing_progress() as listener:
            evaluation = evaluate(labelled, configurations, repeat, lambda step: listener(Event("stage", step)))
        _tell_trouble(evaluation)
        if json:
            sys.stdout.write(to_json(evaluation.model_dump(mode="json")))
        else:
            _print_table(evaluation)
        if any(result.errors for result in evaluation.configurations):
            raise typer.Exit(1)


def _tell_trouble(evaluation: "Evaluation") -> None:
    """A configuration whose model never answered must not pass for a cheap one."""
    from factaudit.cli.progress import tell

    for result in evaluation.configurations:
        errors = [f"Error: {result.name}, case {run.id}: {run.error}" for run in result.runs if run.error]
        warnings = [f"Warning: {result.name}: {warning}" for run in result.runs for warning in run.warnings]
        notes = list(dict.fromkeys(errors + warnings))
        for note in notes[:_MOST_NOTES]:
            tell(note)
        if len(notes) > _MOST_NOTES:
            tell(f"{result.name}: {len(notes) - _MOST_NOTES} more. --json lists them all.")


def _print_table(evaluation: "Evaluation") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from factaudit.evaluation import side_by_side
    from factaudit.render.inert import one_line

    header, *rows = side_by_side(evaluation)
    table = Table(box=None, pad_edge=False)
    table.add_column(header[0], no_wrap=True)
    for name in header[1:]:
        table.add_column(Text(one_line(name)), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console(highlight=False).print(table)
