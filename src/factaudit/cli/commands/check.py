"""`factaudit check`: one draft or several, and `--fix`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings

Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT...", help="A path, a URL, - for standard input, or the text itself. Or several files."
    ),
]
Fix = Annotated[bool, typer.Option("--fix", help="Make the proven edits, and write NAME.fixed.EXT beside the draft.")]
InPlace = Annotated[bool, typer.Option("--in-place", help="With --fix: replace the draft itself.")]
FixTo = Annotated[
    Path | None, typer.Option("--fix-to", metavar="PATH", help="With --fix: write the mended draft there.")
]


def register(app: typer.Typer) -> None:
    @app.command("check", help="May this draft be published?")
    @options.takes_settings(*options.RESEARCH, *options.POLICY, *options.RUNNING)
    def check(
        settings: "Settings",
        given: Inputs = None,
        file: options.File = None,
        fix: Fix = False,
        in_place: InPlace = False,
        fix_to: FixTo = None,
        title: options.Title = None,
        question: options.Question = None,
        date: options.Date = None,
        language: options.Language = None,
        format: options.Format = None,
        json: options.Json = False,
        output: options.Output = None,
        everything: options.All = False,
    ) -> None:
        from factaudit.cli.checking import Fixing, check_and_write, read_drafts
        from factaudit.cli.running import Destination

        if (in_place or fix_to) and not fix:
            raise typer.BadParameter("--in-place and --fix-to need --fix.")
        if fix_to and (in_place or len(given or ()) > 1):
            raise typer.BadParameter("--fix-to takes one draft, and does not go with --in-place.")
        cases = read_drafts(given or [], file, settings, title=title, question=question, date=date, language=language)
        destination = Destination.choose(format, json, output, len(cases), everything=everything)
        raise typer.Exit(check_and_write(cases, settings, destination, Fixing(in_place, fix_to) if fix else None))
