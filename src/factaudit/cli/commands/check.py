"""`factaudit check`: one draft or several, `--fix` and `--watch`."""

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
Watch = Annotated[bool, typer.Option("--watch", help="Check again each time that a draft is saved, until Ctrl+C.")]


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
        watch: Watch = False,
        title: options.Title = None,
        question: options.Question = None,
        date: options.Date = None,
        language: options.Language = None,
        format: options.Format = None,
        json: options.Json = False,
        output: options.Output = None,
        everything: options.All = False,
    ) -> None:
        from factaudit.cli.checking import Checking, Fixing, read_drafts
        from factaudit.cli.reporting import Destination
        from factaudit.cli.watching import watch as watch_drafts

        if (in_place or fix_to) and not fix:
            raise typer.BadParameter("--in-place and --fix-to need --fix.")
        if fix_to and (in_place or len(given or ()) > 1):
            raise typer.BadParameter("--fix-to takes one draft, and does not go with --in-place.")
        cases = read_drafts(given or [], file, settings, title=title, question=question, date=date, language=language)
        destination = Destination.choose(format, json, output, len(cases), everything=everything)
        if watch and (in_place or not all(case.file for case in cases)):
            raise typer.BadParameter("--watch needs files as INPUT, and does not go with --in-place.")
        if destination.format == "docx" and in_place:
            raise typer.BadParameter("--in-place writes the Word file itself. Choose another format for the report.")
        checking = Checking(cases, settings, destination, Fixing(in_place, fix_to) if fix else None)
        if watch:
            watch_drafts(cases, checking.run)
        raise typer.Exit(checking.run())
